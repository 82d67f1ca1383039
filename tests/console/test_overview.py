from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from bench.console_fill import add_students
from console.frame.simulated import UNFINISHED_TITLE
from courses.models import Charge, Course, Enrolment, Group, InboxItem, Site, StaffRead
from courses.roster import enrol
from knowledge.models import Concept
from orchestrator.models import Conversation, Outcome, Turn
from rl.cells import Source
from rl.models import Reward
from tests.console.staff import signed_in


def said(student, message="Why?", days_ago=0, reaction=None, conversation=None, **fields):
    conversation = conversation or Conversation.objects.create(enrolment=student)
    at, number = timezone.now() - timedelta(days_ago), conversation.turns.count() + 1
    turn = Turn.objects.create(
        enrolment=student, conversation=conversation, number=number, message=message, created_at=at, **fields
    )
    whose = {"turn_id": turn.pk, "course": student.course}
    used = {"model_calls": 1, "input_tokens": 90, "output_tokens": 10, "cost": Decimal("0.25")}
    Charge.objects.create(**whose, **used, person=student.person, created_at=at)
    if reaction:
        Reward.objects.create(**whose, student=student.person, value=reaction, source=Source.THUMBS, answered_at=at)
    return turn


def concept(course, name):
    return Concept.objects.create(course=course, key=name, name=name, language="en")


@pytest.fixture
def overview(teacher):
    client = signed_in(teacher)
    return lambda tail="": client.get(f"/admin/course/{teacher.course_id}/{tail}")


def test_a_new_course_is_told_what_to_do_first(overview):
    assert "Give the tutor your material" in overview().text


def test_figures_count_the_students_of_the_period(overview, course, student, classmate, teacher, outsider):
    said(student, reaction=1)
    said(student, days_ago=2, reaction=-1, complaint="too_long")
    said(classmate, days_ago=9, reaction=1)
    said(classmate, days_ago=100)
    for uncounted in (teacher, outsider, enrol("stand-in", course, Enrolment.Role.PREVIEW)):
        said(uncounted, reaction=-1, complaint="wrong")

    week = overview().context

    assert [bar.messages for bar in week["use"].bars] == [0, 0, 0, 0, 1, 0, 1]
    assert (week["use"].students, week["use"].enrolled, week["use"].messages_before) == (1, 2, 1)
    assert (week["reactions"].good, week["reactions"].bad, week["reactions"].percent) == (1, 1, None)
    assert (week["cost"].tokens, week["cost"].money) == (200, Decimal("0.5"))
    assert week["asked"].complaints == [("Too long", 1)]
    assert [overview(f"?period={key}").context["use"].messages for key in ("30", "all", "junk")] == [3, 4, 2]


def test_days_are_the_sites(student, teacher):
    Site.objects.update(time_zone="America/Lima")
    with time_machine.travel(datetime(2026, 3, 10, 2, tzinfo=UTC)):
        said(student)
        table = signed_in(teacher).get(f"/admin/course/{teacher.course_id}/overview/use.csv").text

    assert table.splitlines()[-1] == '"2026-03-09","1","1"'


def test_concepts_are_ranked_only_on_enough_students(overview, course, student):
    easy, hard, private = (concept(course, name) for name in ("easy", "hard", "private"))
    for name in ("x", "y", "z"):
        each = enrol(name, course)
        for reaction in (-1, 1, 1, 1, 1):
            said(each, concept=easy, reaction=reaction)
        for reaction in (-1, -1, -1, 1):
            said(each, concept=hard, reaction=reaction)
    for _ in range(20):
        said(student, concept=private, reaction=-1)

    asked = overview().context["asked"]

    assert [topic.name for topic in asked.popular] == ["easy", "hard"]
    assert [(topic.name, topic.percent) for topic in asked.confusing] == [("hard", 75), ("easy", 20)]


def test_unanswered_questions_are_nameless_logged_and_never_flagged_or_deleted(overview, student):
    shown = said(student, "=SUM(<b>1</b>)", outcome=Outcome.NOT_COVERED)
    flagged = said(student, "secret one", outcome=Outcome.NOT_COVERED)
    said(student, wellbeing=True, conversation=flagged.conversation)
    deleted = said(student, "secret two", outcome=Outcome.OUTSIDE)
    Conversation.objects.filter(pk=deleted.conversation_id).update(deleted_at=timezone.now())

    page, table = overview().text, overview("overview/questions.csv").text

    assert "=SUM(&lt;b&gt;" in page
    assert f"?turn={shown.pk}" in page
    assert "'=SUM(<b>" in table
    assert "secret" not in page + table
    assert ">ana<" not in page
    assert StaffRead.objects.filter(what="excerpts").count() == 2


def test_a_wellbeing_flag_comes_first_and_each_matter_opens(overview, course, student, teacher):
    for kind in ("withheld", "policy", "wellbeing"):
        InboxItem.raise_for(student, said(student).pk, kind, "")
    course.sync_problems, course.monthly_cap = "No access", Decimal("0.75")
    course.save()

    matters, client = overview().context["matters"], signed_in(teacher)

    assert matters[0].text == "1 wellbeing flag needs you now"
    assert [client.get(matter.link, follow=True).status_code for matter in matters] == [200] * 5


def test_a_non_editing_teacher_counts_only_their_group(course, student, classmate):
    course.separate_groups = True
    course.save()
    assistant = enrol("tom", course, Enrolment.Role.ASSISTANT)
    Group.objects.create(course=course, moodle_id=1, name="A").members.add(assistant, student)
    said(student, reaction=1)
    InboxItem.raise_for(classmate, said(classmate, reaction=-1).pk, "wellbeing", "")

    seen = signed_in(assistant).get(f"/admin/course/{course.pk}/").context

    assert (seen["use"].messages, seen["reactions"].total, seen["cost"].tokens, seen["matters"]) == (1, 1, 100, [])


def test_queries_do_not_grow_with_the_class(overview, course):
    concept(course, "overhead")
    counts = []
    for students in (4, 12):
        add_students(course, students, 40)
        overview()
        with CaptureQueriesContext(connection) as queries:
            overview("?period=all")
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_question_leaves_the_unanswered_list_once_it_is_answered(overview, course, student, teacher):
    answered, waiting = (said(student, text, outcome=Outcome.NOT_COVERED) for text in ("Is tea taxed?", "And jam?"))

    form = {"question": "Is tea taxed?", "answer": "Tea is taxed at the lower rate."}
    signed_in(teacher).post(reverse("console:correct", args=[course.pk], query={"turn": answered.pk}), form)

    shown = overview().context
    assert (shown["questions"], shown["asked"].unanswered) == ([[waiting]], 1)


def test_a_repeated_question_is_listed_once_and_one_answer_clears_it(overview, course, student, teacher, outsider):
    texts = ("Is tea taxed?", "is  TEA taxed", "¿Is tea taxed?", "And jam?")
    tea, *_rest, jam = (said(student, text, outcome=Outcome.NOT_COVERED) for text in texts)
    elsewhere = said(outsider, "Is tea taxed?", outcome=Outcome.NOT_COVERED)
    before = overview()
    assert ([len(same) for same in before.context["questions"]], "Asked 3 times" in before.text) == ([3, 1], True)

    form = {"question": "What is the tax on tea?", "answer": "Tea is taxed at the lower rate."}
    signed_in(teacher).post(reverse("console:correct", args=[course.pk], query={"turn": tea.pk}), form)

    assert set(Turn.objects.filter(corrected=False)) == {jam, elsewhere}


def test_the_simulated_class_says_that_it_is_filling_in_and_not_that_it_is_off(overview):
    def shown():
        return [words in overview().text for words in ("Reload to see more", "is switched off")]

    Course.objects.update(simulated=True, enabled=False)
    assert shown() == [False, True]
    Course.objects.update(title=UNFINISHED_TITLE)
    assert shown() == [True, False]
