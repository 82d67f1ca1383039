from unittest.mock import patch

import pytest

from courses.roster import enrol
from moodle_client.paging import every_page
from moodle_client.people import Member
from tests.moodle.course_states import answering
from tests.moodle.replay import recording
from tests.moodle.synced import sync, sync_recorded_course

EVERYONE_ACTIVE = {"teacher", "ana", "ben", "chloe"}


@pytest.fixture
def acc201(moodle, settings):
    settings.MOODLE_CONTENT_TOKEN = ""
    return sync_recorded_course("ACC201")


def active_in(course):
    return set(course.enrolments.filter(active=True).values_list("person__username", flat=True))


def rosters(keep=lambda member: True, **changes):
    for name in ("enrolled_c2.service", "enrolled_c2_onlyactive.service"):
        roster = recording(name)
        roster["body"] = [member | changes.get(member["username"], {}) for member in roster["body"] if keep(member)]
        yield roster


def test_people_come_with_roles_groups_and_zones_and_the_suspended_are_inactive(acc201):
    rows = acc201.enrolments.values_list("person__username", "role", "active", "groups__name", "person__time_zone")

    assert set(rows) >= {
        ("teacher", "teacher", True, None, ""),
        ("ana", "student", True, "Group A", "America/Bogota"),
        ("ben", "student", True, "Group B", ""),
    }
    assert active_in(acc201) == EVERYONE_ACTIVE
    assert not enrol("diego", acc201).active
    assert not enrol("eva", acc201).active
    assert not acc201.documents.exists()
    assert "needs a content token" in acc201.sync_problems


def test_names_come_for_all_and_addresses_for_staff_who_have_none(acc201):
    people = {person.username: person for person in acc201.site.people.all()}
    assert (people["ana"].display_name, people["ana"].email) == ("Ana María Núñez", "")
    assert people["teacher"].email == "teacher@example.edu"

    acc201.site.people.filter(username="teacher").update(email="typed@example.org")
    sync(acc201)

    assert acc201.site.people.get(username="teacher").email == "typed@example.org"


def test_groups_are_separate_if_moodle_says_so_or_says_nothing(moodle, acc201):
    for mode, separate in [(1, True), (2, False), (None, True), (0, False)]:
        courses = recording("courses_by_field.service")
        for course in courses["body"]["courses"]:
            course["groupmode"] = mode
        moodle.prefer(courses)

        sync(acc201)

        acc201.refresh_from_db()
        assert acc201.separate_groups is separate


def test_changes_reach_moodles_people_but_not_local_ones_or_an_exemption(moodle, acc201):
    enrol("auditor", acc201)
    acc201.quizzes.filter(moodle_id=1).update(exempt=True, name="Old name")
    moodle.prefer(*rosters(lambda member: member["id"] != 5, chloe={"roles": [{"shortname": "teacher"}]}))

    sync(acc201)

    assert active_in(acc201) == {"teacher", "ana", "chloe", "auditor"}
    assert acc201.enrolments.filter(person__username="ben").exists()
    assert acc201.enrolments.get(person__username="chloe").role == "assistant"
    assert set(acc201.quizzes.values_list("name", "exempt")) == {
        ("Quiz 1: cost concepts", True),
        ("Midterm test", False),
    }


def test_a_roster_cut_short_by_a_missing_permission_removes_and_readmits_nobody(moodle, acc201):
    faults = [
        ["error_separategroups_enrolled"],
        list(rosters(lambda member: member["id"] in (4, 6))),
        [answering("user_by_id.service", "user_by_id.bare")],
        [answering("enrolled_c2.service", "error_missing_capability")],
    ]
    for fault in faults:
        with patch.object(moodle, "_preferred", []):
            moodle.prefer(*fault)

            assert "roster" in sync(acc201).result
            assert active_in(acc201) == EVERYONE_ACTIVE


@pytest.mark.parametrize("token_sees_it", [False, True])
def test_a_hidden_course_admits_no_students_until_it_is_shown(moodle, acc201, token_sees_it):
    courses = recording("courses_by_field.service")
    courses["body"]["courses"] = [courses["body"]["courses"][0] | {"visible": 0}] if token_sees_it else []
    moodle.prefer(courses)

    sync(acc201)

    assert active_in(acc201) == {"teacher"}
    moodle.prefer("courses_by_field.service")
    sync(acc201)
    assert active_in(acc201) == EVERYONE_ACTIVE


def test_a_course_that_the_token_may_not_enter_is_not_taken_for_a_hidden_one(moodle, acc201):
    courses = recording("courses_by_field.service")
    del courses["body"]["courses"][0]["visible"]
    moodle.prefer(courses)

    assert "moodle/course:view" in sync(acc201).result
    assert active_in(acc201) == EVERYONE_ACTIVE


def test_paging_goes_on_after_a_short_page_and_ends_when_one_repeats():
    pages = [[1, 2], [3], [4, 5], [4, 5]]

    assert [row.id for row in every_page(lambda number: [Member(id=id_) for id_ in pages[number]])] == [1, 2, 3, 4, 5]
