import csv
from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from bs4 import BeautifulSoup
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from chat.term.pages import link_to
from courses.access import STAFF
from courses.models import Course, Enrolment, Group
from courses.roster import enrol
from courses.tokens import issue_token
from domain.exercises import Answer, Exercise, Kind, Response, choice, matching
from knowledge.models import Passage
from learners.checks import setting, taking
from learners.checks.gain import gain_of
from learners.checks.results import unit_results
from learners.checks.units import units_of
from learners.models import Evidence, Item, Phase, SatisfactionSurvey, Sitting
from learners.survey import answering
from learners.survey.statements import STATEMENTS
from orchestrator.turns.accepting import Submission, accept_message
from tests.console.staff import signed_in
from tests.learners.items.support import teach

EXERCISES = [
    choice("Which cost is fixed?", [Answer(value="Rent <b>"), Answer(value="Flour", credit=0)]),
    Exercise(kind=Kind.NUMERICAL, stem="What is 6 times 7?", answers=[Answer(value="42")]),
    matching("Match them.", [("Rent", "fixed"), ("Flour", "variable")]),
    Exercise(kind=Kind.SHORT, stem="A spare question?", answers=[Answer(value="yes")]),
]
RIGHT = [
    {"option": EXERCISES[0].answers[0].value},
    {"text": "42"},
    {f"pair-{prompt}": option for prompt, option in EXERCISES[2].pairs.items()},
]
RATINGS = dict.fromkeys(STATEMENTS, 4)


@pytest.fixture
def check(course):
    for number, each in enumerate(EXERCISES):
        course.items.create(source="bank", state="approved", fingerprint=number, content=each.model_dump(mode="json"))
    check = setting.set_check(course, units_of(course)[-1], 3)
    setting.open_now(check, Phase.BEFORE)
    return check


def invitation(student):
    return Client().get("/api/v1/me", headers={"Authorization": f"Bearer {issue_token(student)}"}).json()["invitation"]


def send(link, question, data):
    return Client().post(f"{link}?question={question.pk}", data, follow=True)


def sit_both(check, students):
    """Nobody knows anything before, and every second student gets the number right afterwards."""
    for phase in Phase:
        setting.open_now(check, phase)
        for number, student in enumerate(students):
            paper = taking.open_paper(student, check.pk, phase)
            for question in paper.questions:
                taking.answer(paper, question, Response(text="42" if phase == Phase.AFTER and number % 2 else ""))
            taking.finish(paper)


def table(response):
    return list(csv.reader(StringIO(response.content.decode("utf-8-sig"))))


def test_the_gain_agrees_with_the_paired_t_test_of_students_sleep_data():
    first = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    second = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]

    gain = gain_of([((a + 2) / 10, (b + 2) / 10) for a, b in zip(first, second, strict=True)])

    assert (gain.points, *gain.interval) == pytest.approx((0.158, 0.0700114, 0.2459886), abs=1e-5)
    assert (gain.normalised, gain.effect_size) == pytest.approx((0.158 / 0.725, 0.8322 * 0.9139), abs=1e-3)
    assert gain_of([(0, 1)] * 4) is None
    perfect = gain_of([(1, 1)] * 5)
    assert (perfect.interval, perfect.normalised, perfect.effect_size) == (None, None, None)


def test_a_student_is_invited_resumes_and_sees_scores_only_after_the_second_check(check, student):
    link, questions = invitation(student)["url"], list(check.questions.all())
    assert "Rent &lt;b&gt;" in Client().get(f"{link}?question={questions[0].pk}").text
    assert send(link, questions[0], {"option": "no such"}).status_code == 400
    assert "Question 2 of 3" in send(link, questions[0], RIGHT[0]).text
    assert invitation(student)["action"] == "Continue"
    assert BeautifulSoup(Client().get(link).text, "html.parser").button["value"] == str(questions[1].pk)
    assert "checked" in Client().get(f"{link}?question={questions[0].pk}").text

    assert "Question 2 of 3" in send(link, questions[2], {"pass": ""}).text
    send(link, questions[1], {"text": "41"})
    assert "You see both scores then" in send(link, questions[2], {"pass": ""}).text
    send(link, questions[1], RIGHT[1])  # too late to count
    assert invitation(student) is None

    setting.open_now(check, Phase.AFTER)
    assert Client().get(link).status_code == 404
    link = invitation(student)["url"]
    *_, last = (send(link, question, data) for question, data in zip(questions, RIGHT, strict=True))
    assert [score.text for score in BeautifulSoup(last.text, "html.parser")("dd")] == ["33%", "100%"]
    assert not Evidence.objects.exists()


def test_a_link_obeys_the_gate_the_lock_and_its_age(check, course, student, teacher, tmp_path):
    link, (first, hidden, _) = invitation(student)["url"], check.questions.all()
    assert invitation(teacher) is None
    assert Client().get(link.replace("/check/", "/survey/")).status_code == Client().get(link + "x").status_code == 404
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert "expired" in Client().get(link).text

    teach(course, tmp_path, audience=STAFF)
    Item.objects.filter(pk=hidden.item_id).update(made_from={"digest": Passage.objects.first().pk})
    assert "It has 2 questions" in Client().get(f"{link}?question={hidden.pk}").text

    lock = course.blackouts.create(starts_at=timezone.now(), ends_at=timezone.now() + timedelta(hours=1), reason="Exam")
    assert (send(link, first, RIGHT[0]).status_code, invitation(student), Sitting.objects.count()) == (423, None, 0)
    lock.delete()

    Client().post(link, {"decline": ""})
    assert invitation(student) is None
    Enrolment.objects.filter(pk=student.pk).update(active=False)
    assert Client().get(link).status_code == 403


def test_a_teacher_sets_up_a_check_and_can_change_it_until_someone_answers(check, course, teacher, student):
    check.delete()
    client, address = signed_in(teacher), f"/admin/course/{course.pk}/checks/"
    assert "too few questions" in client.post(address, {"unit": "None", "size": 5}).text
    address = client.post(address, {"unit": "None", "size": 3}).url
    question = course.unit_checks.get().questions.first()
    assert "A spare question?" in client.post(address, {"do": f"swap:{question.pk}"}, follow=True).text
    dates = {"dates": "", "before_opens_at": "2099-01-02T09:00", "before_closes_at": "2099-01-01T09:00"}
    assert "It must close after it opens." in client.post(address, dates).text
    assert "Scheduled" in client.post(address, dates | {"before_closes_at": ""}, follow=True).text
    assert invitation(student) is None

    client.post(address, {"do": "open:before"})
    send(invitation(student)["url"], question, {"text": "yes"})
    for change in ({"delete": ""}, {"do": f"swap:{question.pk}"}):
        assert "can no longer be changed" in client.post(address, change, follow=True).text
    client.post(address, {"do": "close:before"})
    assert invitation(student) is None


def test_the_gain_counts_only_ones_own_students_in_a_fixed_number_of_queries(check, course, teacher):
    client, address = signed_in(teacher), f"/admin/course/{course.pk}/checks/"

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(address)
        return len(made)

    _first_visit, when_empty = queries(), queries()
    students = [enrol(f"student{number}", course) for number in range(6)]
    sit_both(check, students)

    assert queries() == when_empty
    assert "The 6 students who took both checks went from 0% to 17%." in client.get(address).text
    assert table(client.get(f"{address}export/"))[1][1:7] == ["6", "6", "6", "0.0", "16.6667", "16.6667"]
    Item.objects.filter(pk=check.questions.first().item_id).update(state="rejected")
    assert unit_results(course)[0].gain.after == 0.25

    Course.objects.filter(pk=course.pk).update(separate_groups=True)
    assistant = enrol("tom", course, Enrolment.Role.ASSISTANT)
    Group.objects.create(course=course, moodle_id=1, name="Morning").members.add(assistant, *students[:4])
    client = signed_in(assistant)
    assert table(client.get(f"{address}export/"))[1][1:] == ["4", "4", "4", *[""] * 7]
    assert client.post(f"{address}{check.pk}/", {"do": "close:after"}).status_code == 403


def test_the_survey_takes_one_answer_each_and_shows_nothing_below_five(course, teacher):
    client, address = signed_in(teacher), f"/admin/course/{course.pk}/survey/"
    links = [link_to("survey", enrol(f"student{number}", course)) for number in range(5)]
    assert Client().post(links[0], RATINGS).status_code == 404
    client.post(address, {"do": "open"})
    refused = Client().post(links[0], {"comment": "kept"})
    assert (refused.status_code, "kept</textarea>" in refused.text) == (400, True)

    for link in [*links[:4], links[0]]:
        Client().post(link, RATINGS | {"comment": "zebra <i>"})
    assert "zebra" not in client.get(address).text + client.get(f"{address}export/?comments").text
    assert table(client.get(f"{address}export/"))[1:] == []

    Client().post(links[4], RATINGS | {"trust": 1, "comment": "=1+1"})
    assert "zebra &lt;i&gt;" in client.get(address).text
    assert table(client.get(f"{address}export/?comments"))[1:3] == [["'=1+1"], ["zebra <i>"]]
    assert table(client.get(f"{address}export/"))[3][1:] == ["1", "0", "0", "4", "0", "3.4"]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {SatisfactionSurvey._meta.db_table}")
        assert "zebra" not in str(cursor.fetchall())

    Course.objects.filter(pk=course.pk).update(separate_groups=True)
    confined = signed_in(enrol("tom", course, Enrolment.Role.ASSISTANT))
    assert "zebra" not in confined.get(address).text
    assert confined.get(f"{address}export/?comments").status_code == 403


def test_the_survey_invites_those_who_have_used_the_tutor_until_they_decline(course, student):
    answering.set_open(course, True)
    assert invitation(student) is None
    accept_message(student, Submission("What is overhead?"))

    Client().post(invitation(student)["url"], {"decline": ""})

    assert invitation(student) is None
