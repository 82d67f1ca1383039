import pytest
import time_machine
from django.db import IntegrityError
from django.utils import timezone

from courses.models import Enrolment, Person, Site
from learners.models import AlertAction, RiskAlert, RiskEstimate, Submission
from learners.profile.switches import set_switches
from learners.records import forget_records
from learners.risk import alerts
from learners.risk.weekly import score_course
from tests.console.staff import signed_in
from tests.risk.support import days, hand_in, on_day_56, set_dates

LIST = "/admin/learners/riskalert/"


@pytest.fixture
def alert(course, student, classmate, teacher):
    """Ana is behind, and Ben is doing well."""
    on_day_56(course)
    hand_in(student, 0.5)
    hand_in(classmate, 0.9, 0.9, 0.9)
    hand_in(teacher)
    score_course(course)
    return RiskAlert.objects.get()


def states():
    return list(RiskAlert.objects.order_by("pk").values_list("state", flat=True))


def test_each_week_is_kept_and_the_one_alert_follows_it_until_the_risk_falls(alert, course, student):
    assert (alert.enrolment, RiskEstimate.objects.count()) == (student, 2)
    assert alert.reasons.startswith("2 of 3 pieces of due work are missing: Essay <2>, Essay <3>.")

    with time_machine.travel(timezone.now() + days(7)):
        hand_in(student, 0.5, 0.5)
        score_course(course)
        score_course(course)
    assert RiskAlert.objects.get().reasons.startswith("1 of 3")

    with time_machine.travel(timezone.now() + days(14)):
        hand_in(student, 0.5, 0.9, 0.9)
        score_course(course)
    risks = list(student.risk_estimates.order_by("week").values_list("risk", flat=True))
    assert (states(), len(risks), risks) == (["recovered"], 3, sorted(risks, reverse=True))


def test_the_database_refuses_a_second_open_alert(alert, student):
    with pytest.raises(IntegrityError):
        RiskAlert.objects.create(enrolment=student, risk=0.9, reasons="")


def test_with_nothing_due_it_says_so_and_raises_nothing(course, student):
    set_dates(course, timezone.now() - days(3))
    hand_in(student)

    assert score_course(course) == "Students scored: 0, too little evidence: 1, open alerts: 0."
    assert RiskEstimate.objects.get().reasons.startswith("Too little evidence")


def test_work_marked_on_paper_is_not_missing_but_a_zero_for_nothing_is(alert, course, student):
    hand_in(student, 0.9, 0.9, 0)
    student.submissions.update(submitted_at=None)
    score_course(course)

    assert student.risk_estimates.get().reasons == "1 of 3 pieces of due work is missing: Essay <3>."


def test_a_course_without_dates_is_scored(alert, course):
    type(course).objects.update(starts_at=None, ends_at=None)
    course.refresh_from_db()

    assert score_course(course) == "Students scored: 2, too little evidence: 0, open alerts: 1."


@pytest.mark.parametrize("start", [1, -141])
def test_nobody_is_scored_outside_the_course_and_alerts_close(alert, course, start):
    set_dates(course, timezone.now() + days(start))

    assert score_course(course).startswith("Nobody was scored")
    assert states() == ["ended"]


def test_the_alert_of_someone_who_left_closes(alert, course, student):
    Enrolment.objects.filter(pk=student.pk).update(active=False)
    score_course(course)

    assert states() == ["ended"]


def test_switching_off_deletes_estimates_and_alerts_and_stops_the_scoring(alert, course, student, classmate):
    set_switches(student.person_id, {"risk_scoring": False})
    assert (states(), student.risk_estimates.count()) == ([], 0)

    score_course(course)
    assert (states(), RiskEstimate.objects.get().enrolment) == ([], classmate)


def test_switching_off_during_the_scoring_leaves_nothing(alert, course, student):
    calls = iter([lambda: None, lambda: set_switches(student.person_id, {"risk_scoring": False}), lambda: None])

    score_course(course, lambda: next(calls)())

    assert (states(), student.risk_estimates.count()) == ([], 0)


def test_without_consent_nothing_is_shown_kept_or_scored(alert, course, classmate, teacher):
    Site.objects.update(consent_rule=Site.Consent.STUDENT)
    Person.objects.filter(pk=classmate.person_id).update(records_consent=True)
    assert ">ana<" not in signed_in(teacher).get(LIST).text

    score_course(course)
    assert (states(), RiskEstimate.objects.get().enrolment) == ([], classmate)

    forget_records(classmate.person)
    assert not RiskEstimate.objects.exists()


@pytest.mark.parametrize(
    ("dismissed_at", "then", "is_raised"),
    [(0.6, [0.6, 0.7], False), (0.6, [0.75], True), (0.6, [0.4, 0.55], True), (0.97, [0.999], False)],
)
def test_a_dismissed_alert_returns_only_if_clearly_worse_or_after_a_recovery(alert, dismissed_at, then, is_raised):
    alerts.follow(alert.enrolment_id, dismissed_at, "")
    alerts.dismiss(alert, None)

    for risk in then:
        alerts.follow(alert.enrolment_id, risk, "")

    assert states() == ["dismissed", "open"][: 1 + is_raised]
    assert alerts.can_restore(RiskAlert.objects.get(pk=alert.pk)) is not is_raised


def test_a_teacher_sees_the_ranked_list_the_weeks_and_the_model(alert, course, classmate, teacher):
    Submission.objects.filter(enrolment=classmate).update(submitted_at=None, score=None)
    score_course(course)
    client = signed_in(teacher)

    page = client.get(LIST).text

    assert page.index(">ben<") < page.index(">ana<")
    assert "are missing: Essay &lt;2&gt;" in page
    assert "trust its ranking" in page
    assert "Faltan 2 de 3 trabajos" in client.get(LIST, headers={"accept-language": "es"}).text
    assert alert.percent in client.get("/admin/learners/riskestimate/").text
    assert alert.percent in client.get(f"/admin/learners/riskestimate/{RiskEstimate.objects.first().pk}/change/").text


def test_another_courses_teacher_can_neither_see_nor_act(alert, outsider):
    Enrolment.objects.filter(pk=outsider.pk).update(role=Enrolment.Role.TEACHER)
    client = signed_in(Enrolment.objects.get(pk=outsider.pk))

    assert ">ana<" not in client.get(LIST).text + client.get("/admin/learners/riskestimate/").text
    assert client.post(f"{LIST}{alert.pk}/change/", {"action": "dismiss"}).status_code == 404


@pytest.mark.parametrize(("language", "greeting"), [("en", "Hello"), ("es", "Hola")])
def test_contact_suggests_kind_words_opens_moodle_and_is_logged(alert, teacher, settings, language, greeting):
    settings.MOODLE_URL, settings.MOODLE_TOKEN = "https://moodle.example", "token"
    Person.objects.filter(username="ana").update(moodle_id=7)
    type(teacher.course).objects.update(language=language)
    client, page = signed_in(teacher), f"{LIST}{alert.pk}/change/"

    suggestion = client.get(page).context["suggestion"]

    assert suggestion.startswith(greeting)
    assert not any(label in suggestion for label in ("risk", "riesgo", "%", "fail"))
    assert client.post(page, {"action": "message"}).url == "https://moodle.example/message/index.php?id=7"
    assert "Opened a Moodle message (helen)" in client.get(page).text
    assert "Contacted on" in client.get(LIST).text


def test_a_snoozed_alert_stays_off_the_list_until_its_date(alert, course, teacher):
    client, page, today = signed_in(teacher), f"{LIST}{alert.pk}/change/", timezone.localdate()
    for until in ("", "01/02/2030", today, today + days(400)):
        assert client.post(page, {"action": "snooze", "until": until}).url == page
    assert not AlertAction.objects.exists()

    client.post(page, {"action": "snooze", "until": today + days(10)}, follow=True)
    score_course(course)

    assert ">ana<" not in client.get(LIST).text
    assert "Snoozed until" in client.get(f"{LIST}?showing=snoozed").text
    with time_machine.travel(timezone.now() + days(10)):
        assert RiskAlert.objects.awake().get() == alert


def test_a_dismissal_holds_at_the_next_scoring_and_can_be_undone(alert, course, teacher):
    client, page = signed_in(teacher), f"{LIST}{alert.pk}/change/"

    client.post(page, {"action": "dismiss"})
    score_course(course)
    assert states() == ["dismissed"]
    assert "already closed" in client.post(page, {"action": "dismiss"}, follow=True).text

    client.post(page, {"action": "restore"})
    assert (states(), [action.kind for action in alert.actions.all()]) == (["open"], ["restore", "dismiss"])
