"""The student's notice is the contract."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from console.frame.reads import pseudonym
from courses.models import Enrolment, Person, StaffRead
from courses.roster import enrol
from orchestrator.models import Attachment, Conversation, Handoff, Run, Turn
from rl.cells import Source
from rl.models import Reward
from tests.console.staff import signed_in

TAUGHT = {
    "reply": "Costs differ.",
    "intent": "conceptual",
    "outcome": "taught",
    "strategy": "technical",
    "basis": "trial",
}
LOG = "/admin/courses/staffread/"


@pytest.fixture
def helen(teacher, student):
    Person.objects.filter(pk=student.person_id).update(full_name="Ana Núñez")
    return signed_in(teacher)


def talk(student, *turns):
    conversation = Conversation.objects.create(enrolment=student, turn_count=len(turns))
    for number, turn in enumerate(turns, start=1):
        fields = {"message": f"Question {number}", "finished_at": timezone.now(), **TAUGHT, **turn}
        Turn.objects.create(enrolment=student, conversation=conversation, number=number, **fields)
    return conversation


def at(course, address=""):
    return f"/admin/course/{course.pk}/conversations/{address}{'/' if address else ''}"


def listed(client, course, query=""):
    return re.findall(r'href="([^"]*/conversations/[0-9a-f-]{36}/)"', client.get(at(course) + query).text)


def test_a_transcript_has_a_pseudonym_masks_the_name_and_is_logged(helen, course, student):
    asked = {
        "message": "I am ANA nunez (an@x.edu): <b>why</b> banana?",
        "complaint": "unclear",
        "comment": "Núñez is lost",
    }
    conversation = talk(student, asked | {"reply": "Hello Ana."})
    Reward.objects.create(
        turn_id=conversation.turns.get().pk, course=course, student=student.person, value=-1, source=Source.THUMBS
    )
    talk(student, {"outcome": "not_covered"})

    assert listed(helen, course, "?showing=unhelpful") == [at(course, conversation.pk)]
    assert [len(listed(helen, course, q)) for q in ("?showing=not_covered", "?concept=9", "?concept=x")] == [1, 0, 2]
    assert not StaffRead.objects.exists()
    page = helen.get(at(course, conversation.pk)).text

    assert "I am ▒▒▒ ▒▒▒ (▒▒▒): &lt;b&gt;why&lt;/b&gt; banana?" in page
    for words in ("Hello ▒▒▒.", "▒▒▒ is lost", "Thumbs down · Hard to follow", "drawn by lot"):
        assert words in page
    assert "Núñez" not in page
    assert pseudonym(conversation.pk) in helen.get(LOG).text
    assert helen.get(f"{LOG}?student={student.pk}").status_code == 400


def test_replies_that_could_give_the_student_away_are_left_out(helen, course, student):
    kinds = [{"intent": intent, "outcome": "rule"} for intent in ("administrative", "plan", "practice", "social")]
    kinds += [{"intent": "review"}, {"strategy": "empathetic+analytical"}, {"model": "m"}, {}]
    conversation = talk(student, *(kind | {"reply": "Telltale"} for kind in kinds), {})
    turns = list(conversation.turns.order_by("number"))
    Run.objects.create(turn=turns[6], attempt=1, steps=[{"node": "profile", "decision": "notes recalled: 2"}])
    Attachment.objects.create(enrolment=student, turn=turns[7], name="Telltale.pdf")

    page = helen.get(at(course, conversation.pk)).text

    assert ("Telltale" in page, page.count("This reply is left out"), "Costs differ." in page) == (False, 8, True)


def test_nothing_leads_from_a_hand_off_to_later_turns_and_a_withdrawal_takes_the_name_back(helen, course, student):
    conversation = talk(student, {}, {})
    Run.objects.create(turn=conversation.turns.get(number=2), attempt=1)
    Handoff.objects.create(conversation=conversation, last_turn=1)

    (shared,), (later,) = listed(helen, course, "?showing=shared"), listed(helen, course)
    pages = [helen.get(shared).text, helen.get(later).text]

    seen = [[words in page for words in ("Ana Núñez", "Question 1", "Question 2")] for page in pages]
    assert seen == [[True, True, False], [False, False, True]]
    everything = "".join([*pages, helen.get(at(course)).text, helen.get(LOG).text])
    for link in (str(conversation.pk), pseudonym(conversation.pk), "How it was made"):
        assert link not in everything
    assert helen.get(at(course, conversation.pk)).status_code == 404

    Handoff.objects.update(withdrawn_at=timezone.now())
    assert (helen.get(shared).status_code, listed(helen, course, "?showing=shared")) == (404, [])
    assert "Question 1" not in helen.get(later).text


def test_a_flag_names_that_conversation_alone_and_a_deleted_one_is_gone(helen, course, student):
    flagged, other = talk(student, {}, {"wellbeing": True}), talk(student, {})

    assert helen.get(at(course)).text.count("Ana Núñez") == 1
    assert "Ana Núñez" in helen.get(at(course, flagged.pk)).text
    Conversation.objects.filter(pk=other.pk).update(deleted_at=timezone.now())
    assert (helen.get(at(course, other.pk)).status_code, len(listed(helen, course))) == (404, 1)


def test_an_assistant_reads_only_their_group_and_not_the_log(course, student, classmate, other_course):
    type(course).objects.update(separate_groups=True)
    assistant = enrol("tom", course, Enrolment.Role.ASSISTANT)
    course.groups.create(moodle_id=1, name="A").members.set([assistant, student])
    own, other, tom = talk(student, {}), talk(classmate, {}), signed_in(assistant)
    stranger = signed_in(enrol("olga", other_course, Enrolment.Role.TEACHER))

    assert listed(tom, course) == [at(course, own.pk)]
    assert "Correct this answer" not in tom.get(at(course, own.pk)).text
    assert (tom.get(at(course, other.pk)).status_code, tom.get(LOG).status_code) == (404, 403)
    assert [stranger.get(at(each, own.pk)).status_code for each in (course, other_course)] == [404, 404]


def test_queries_do_not_grow_with_the_rows(helen, course, student):
    def queries(conversation):
        with CaptureQueriesContext(connection) as captured:
            for url in (at(course), at(course, conversation.pk), LOG):
                helen.get(url)
        return len(captured)

    short = talk(student, {})
    queries(short)
    few = queries(short)

    longer = [talk(student, {}, {}, {}) for _ in range(4)]

    assert queries(longer[0]) == few
