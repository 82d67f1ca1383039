from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from courses.models import Enrolment, Person, Site
from courses.roster import enrol
from learners.models import LearningPath, Mastery, RiskAlert, RiskEstimate
from tests.console.staff import signed_in
from tests.console.walking import offered_by

LISTS = [f"/admin/learners/{model}/" for model in ("riskalert", "riskestimate", "learningpath")]


@pytest.fixture
def concept(course):
    return course.concepts.create(key="margin", name="Margin", core=True)


def known(course, concept, username, name, mastery=None, weight=3):
    student = enrol(username, course)
    Person.objects.filter(pk=student.person_id).update(full_name=name)
    if mastery is not None:
        Mastery.objects.create(
            enrolment=student, concept=concept, probability=mastery, weight=weight, last_at=timezone.now()
        )
    RiskEstimate.objects.create(enrolment=student, week="2026-03-02", risk=0.7, reasons="Essay is missing.")
    RiskAlert.objects.create(enrolment=student, risk=0.7, reasons="Essay is missing.")
    LearningPath.objects.create(enrolment=student, origin="offered", goal="my resit", reason="For my resit")
    return student


def test_the_map_sorts_searches_and_exports_and_no_evidence_is_not_low(course, concept, teacher):
    for row in [("u1", "Zoe", 0.2), ("u2", "Álvaro", 0.9, 1), ("u3", "=Bea")]:
        known(course, concept, *row)
    helen, url = signed_in(teacher), f"/admin/course/{course.pk}/students/"

    def rows(query=""):
        return [(student.name, *cells[1]) for student, cells in helen.get(url + query).context["rows"]]

    assert rows() == [("=Bea", "–", "none"), ("Álvaro", "90?", "early"), ("Zoe", "20", "low")]
    assert [row[0] for row in rows(f"?sort={concept.pk}")] == ["Zoe", "Álvaro", "=Bea"]
    assert [row[0] for row in rows("?sort=average&reverse=1")] == ["Álvaro", "Zoe", "=Bea"]
    assert [row[0] for row in rows("?q=ALVARO&page=x&group=x")] == ["Álvaro"]
    assert helen.get(url).context["columns"][0]["cell"].text == "55"
    exported = helen.get(f"{url}?format=csv").text.splitlines()
    assert exported[1::2] == ['"\'=Bea","u3","",""', '"Zoe","u1","0.2","0.2"']
    assert [helen.get(f"{each}?q=alvaro").context["cl"].result_count for each in LISTS] == [1, 1, 1]


def test_a_students_page_quotes_no_goal_and_shows_no_risk_without_consent(course, concept, teacher):
    zoe, helen = known(course, concept, "u1", "Zoe", 0.2), signed_in(teacher)
    url = f"/admin/course/{course.pk}/students/"

    def shown():
        page = helen.get(f"{url}{zoe.pk}/").text
        return [words in page for words in ("Margin", "Essay is missing.", "Offered after", "my resit")]

    assert shown() == [True, True, True, False]
    Site.objects.update(consent_rule=Site.Consent.STUDENT)
    assert shown() == [True, False, False, False]
    assert not any("Zoe" in helen.get(each).text for each in [*LISTS, f"{url}risk.csv"])


def test_an_assistant_sees_only_their_group_on_every_page(course, concept):
    type(course).objects.update(separate_groups=True)
    assistant = enrol("tom", course, Enrolment.Role.ASSISTANT)
    zoe, bea = known(course, concept, "u1", "Zoe", 0.2), known(course, concept, "u2", "Beatriz", 0.8)
    course.groups.create(moodle_id=1, name="A").members.set([assistant, zoe])
    tom, url = signed_in(assistant), f"/admin/course/{course.pk}/students/"

    for page in (tom.get(each).text for each in [*LISTS, url, f"{url}?format=csv", f"{url}risk.csv"]):
        assert ("Zoe" in page, "Beatriz" in page) == (True, False)
    assert tom.get(url).context["columns"][0]["cell"].text == "20"
    hers = [
        f"{url}{bea.pk}/",
        f"{LISTS[0]}{bea.risk_alerts.get().pk}/change/",
        f"{LISTS[2]}{bea.paths.get().pk}/change/",
    ]
    assert [tom.get(each).status_code for each in hers] == [404, 404, 404]


def test_queries_do_not_grow_with_the_class(course, concept, teacher):
    helen, url = signed_in(teacher), f"/admin/course/{course.pk}/students/"

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert {helen.get(each).status_code for each in [*LISTS, url, f"{url}risk.csv"]} == {200}
        return len(captured)

    known(course, concept, "first", "First", 0.5)
    queries()
    few = queries()
    for number in range(4):
        known(course, concept, f"u{number}", "Another", 0.5)

    assert queries() == few


def test_the_map_leaves_out_empty_columns_and_one_student_makes_no_concept_the_hardest(course, concept, teacher):
    rare, _untried = (course.concepts.create(key=name, name=name, core=True) for name in ("rare", "untried"))
    known(course, rare, "alone", "Alone", 0.1)
    for name in ("x", "y", "z"):
        known(course, concept, name, name, 0.398)

    shown = signed_in(teacher).get(f"/admin/course/{course.pk}/students/").context

    assert [(each["name"], *each["cell"]) for each in shown["columns"]] == [
        ("Margin", "40", "middle"),
        ("rare", "10", "low"),
    ]
    assert (shown["hardest"], shown["unpractised"]) == (["Margin"], ["untried"])


@pytest.mark.parametrize("pressed", [{"now": ""}, {"last_day": timezone.localdate() - timedelta(2)}])
def test_ending_a_course_closes_no_alert_until_it_is_confirmed(course, concept, teacher, pressed):
    known(course, concept, "u1", "Zoe")
    helen, url = signed_in(teacher), f"/admin/course/{course.pk}/term/report/"

    _links, posts = offered_by(url, helen.post(url, pressed).text)
    assert RiskAlert.objects.open().count() == 1

    [confirmation] = posts.values()
    helen.post(*confirmation)
    assert RiskAlert.objects.open().count() == 0
