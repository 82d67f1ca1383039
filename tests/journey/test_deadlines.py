from courses.models import Enrolment, Site
from courses.moodle_roster import admit, moodle_course, moodle_person
from knowledge.graph import rename_concept
from tests.journey.conftest import Walker, stock


def test_deadlines_reach_the_dashboard_and_the_path_only_with_consent(moodle):
    course = moodle_course(Site.default(), 2, "ACC201", "Cost Accounting & Control")
    course.enabled = True
    course.save()
    ana = Walker(admit(moodle_person(course.site, 4, "ana"), course, Enrolment.Role.STUDENT))
    stock(course)
    rename_concept(course.concepts.get(name="break-even analysis"), "break-even")  # as the assignment calls it

    due, path = ana.http.get("/api/v1/me/due").json(), ana.plan()

    assert (due["state"], due["as_of"]) == ("ok", None)
    assert {deadline["overdue"] for deadline in due["deadlines"]} == {True, False}
    assert "Break-even case study" in str(path)

    Site.objects.update(consent_rule=Site.Consent.STUDENT)
    refused = ana.http.get("/api/v1/me/due").json()
    assert (refused["state"], refused["deadlines"]) == ("no_consent", [])
    assert "Break-even case study" not in str(ana.path())
