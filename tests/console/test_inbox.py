from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses.models import Course, Enrolment, InboxItem, StaffRead
from courses.roster import enrol
from learners.risk.alerts import follow
from orchestrator.models import Conversation, TeacherReply, Turn
from tests.console.staff import signed_in
from tests.handoffs.conftest import Asker, answer, page_of

INBOX = "/admin/courses/inboxitem/"
Kind = InboxItem.Kind


def flagged(student, kind, message="Is <b>rent</b> fixed?"):
    conversation = Conversation.objects.create(enrolment=student, turn_count=1)
    turn = Turn.objects.create(enrolment=student, conversation=conversation, number=1, message=message)
    InboxItem.raise_for(student, turn.pk, kind, message if kind == Kind.WELLBEING else "It was rude")
    return turn


def page_for(kind):
    return f"{INBOX}{InboxItem.objects.get(kind=kind).pk}/change/"


def one_of_each(student):
    InboxItem.objects.create(course=student.course, kind=Kind.POLICY, note="It did worse")
    flagged(student, Kind.WITHHELD)
    follow(student.pk, 0.9, "No activity")
    Asker(student).hand_over("marmalade")
    flagged(student, Kind.WELLBEING, "I want to die")


def test_the_most_urgent_comes_first_without_anyones_words_and_what_is_closed_moves_to_done(student, teacher):
    helen = signed_in(teacher)
    assert "Nothing is waiting" in helen.get(INBOX).text
    one_of_each(student)

    table = helen.get(f"{INBOX}?csv=1").text
    assert (len(table.splitlines()), "marmalade" in table, "want to die" in table) == (6, False, False)

    page = helen.get(INBOX)
    assert [group["kind"] for group in page.context["groups"]] == ["wellbeing", "handoff", "risk", "withheld", "policy"]
    assert [item["count"] for item in page.context["sidebar_navigation"][0]["items"] if item["count"]].count(5) == 1
    assert not any(words in page.text for words in ("marmalade", "want to die", "It was rude"))
    assert not StaffRead.objects.exists()

    assert "It did worse" in helen.get(page_for(Kind.POLICY)).text
    helen.post(page_for(Kind.POLICY), {"action": "close"})
    assert page_for(Kind.POLICY) not in helen.get(INBOX).text
    assert [group["kind"] for group in helen.get(f"{INBOX}?done").context["groups"]] == ["policy"]


def test_a_flag_names_the_student_a_withheld_reply_does_not_and_each_read_is_logged(student, teacher):
    helen = signed_in(teacher)
    flagged(student, Kind.WITHHELD)
    flagged(student, Kind.WELLBEING, "I want to die")
    handoff = Asker(student).hand_over().json()

    withheld, wellbeing = helen.get(page_for(Kind.WITHHELD)).text, helen.get(page_for(Kind.WELLBEING)).text
    helen.get(page_of(handoff))

    assert all(part in withheld for part in ("A student wrote", "&lt;b&gt;rent", "It was rude"))
    assert ">ana<" not in withheld + helen.get(f"{INBOX}?kind__exact=withheld").text
    assert all(part in wellbeing for part in (">ana<", "I want to die"))
    reads = StaffRead.objects.order_by("pk").values_list("what", "student")
    assert list(reads) == [(what, student.pk) for what in ("flag", "flag", "handoff")]


def test_a_non_editing_teacher_answers_their_own_group_and_is_named_only_to_it(course, student, classmate, teacher):
    Course.objects.update(separate_groups=True)
    tom = enrol("tom", course, Enrolment.Role.ASSISTANT)
    course.groups.create(moodle_id=1, name="A").members.add(tom, student)
    ana, ben, console = Asker(student), Asker(classmate), signed_in(tom)
    own = ana.hand_over().json()
    one_of_each(classmate)
    other = ben.hand_over().json()

    assert (ana.teacher["names"], ben.teacher["names"]) == (["helen", "tom"], ["helen"])
    groups = console.get(INBOX).context["groups"]
    assert {group["kind"]: group["count"] for group in groups} == {"handoff": 1, "policy": 1}
    assert {console.get(page).status_code for page in (page_of(other), page_for(Kind.WELLBEING))} == {404}
    assert console.post(page_for(Kind.POLICY), {"action": "close"}).status_code == 403
    answer(console, other)
    console.post(page_of(own), {"action": "reply", "text": "Yes.", "as_correction": "on", "question": "Is it?"})
    assert TeacherReply.objects.get().handoff_id == own["id"]
    assert not course.corrections.exists()


def test_a_preview_raises_nothing(course, teacher):
    preview = enrol("stand-in", course, Enrolment.Role.PREVIEW)

    InboxItem.raise_for(preview, uuid4(), Kind.WITHHELD, "")

    assert Asker(preview).hand_over("I want to kill myself").status_code == 409
    assert not InboxItem.objects.exists()


@pytest.mark.parametrize("query", ["", "?kind__exact=withheld&page=junk"])
def test_the_queries_do_not_grow_with_the_inbox(course, student, teacher, query):
    helen, counts = signed_in(teacher), []
    helen.get(INBOX)
    for students in ([student], [enrol(f"s{number}", course) for number in range(6)]):
        for each in students:
            one_of_each(each)
        with CaptureQueriesContext(connection) as queries:
            assert helen.get(INBOX + query).status_code == 200
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_flag_in_another_of_ones_courses_shows_above_every_page(course, teacher, other_course, outsider):
    flagged(outsider, Kind.WELLBEING)
    helen, warning = signed_in(teacher), f"A student in {other_course.code} needs your attention."
    assert warning not in helen.get(f"/admin/course/{course.pk}/").text

    enrol(teacher.person.username, other_course, Enrolment.Role.TEACHER)

    assert warning in helen.get(INBOX).text
