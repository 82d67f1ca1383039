from courses.models import Person, Site
from courses.moodle_roster import moodle_course, moodle_person


def test_someone_added_by_an_operator_becomes_moodles_person_of_that_name(student, course):
    assert moodle_person(course.site, 4, "Ana") == student.person
    assert moodle_course(course.site, 2, "acc101", "Costs") == course


def test_a_username_that_changes_hands_takes_no_conversations_with_it(db):
    site = Site.default()
    first = moodle_person(site, 4, "ana")

    second = moodle_person(site, 5, "ana")

    assert first != second == Person.objects.get(username="ana")
    assert moodle_person(site, 4, "ana.old") == first


def test_a_short_name_that_changes_hands_takes_no_material_with_it(db):
    site = Site.default()
    last_year = moodle_course(site, 2, "ACC", "Costs")

    assert moodle_course(site, 3, "ACC", "Costs") not in (last_year, None)
    assert not site.courses.get(code="ACC").enabled


def test_the_same_ids_on_two_sites_are_different_people_and_courses(db):
    south, north = Site.default(), Site.objects.create(slug="north", name="North")

    assert moodle_person(south, 4, "ana") != moodle_person(north, 4, "ana")
    assert moodle_course(south, 2, "ACC", "Costs") != moodle_course(north, 2, "ACC", "Costs")
