import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from courses.models import Enrolment, InboxItem, StaffRead
from courses.roster import enrol
from orchestrator.models import Handoff, TeacherReply, Turn
from orchestrator.turns.running import run_turn
from tests.console.staff import signed_in
from tests.handoffs.conftest import answer, page_of

INBOX = "/admin/courses/inboxitem/"


def waiting(console):
    return [group["count"] for group in console.get(INBOX).context["groups"]]


def attach(student, name):
    file = student.http.post("/api/v1/attachments", {"file": SimpleUploadedFile(name, b"Rent is 900.")}).json()
    student.ask("Is this right?", attachments=[file["id"]])
    return file["id"]


def test_a_teacher_sees_the_conversation_only_as_it_stood_and_as_text(ana, helen):
    ana.ask("What is <b>marmalade</b>?")
    unanswered = ana.send("And overhead?")
    first = ana.hand_over("Help <i>please</i>").json()
    run_turn(unanswered.pk)
    Turn.objects.filter(pk=unanswered.pk).update(reply="A **late** answer")
    ana.ask("A private afterthought")

    page = helen.get(page_of(first)).text

    for shown in ("Question from ana", "&lt;b&gt;marmalade", "Help &lt;i&gt;please", "It had not answered"):
        assert shown in page
    assert "afterthought" not in page
    assert "<strong>late" not in page

    answer(helen, first, "Which part?")
    page = helen.get(page_of(ana.hand_over("The second part").json())).text

    places = [page.index(text) for text in ("<strong>late", "Which part?", "afterthought", "The second part")]
    assert places == sorted(places)
    assert "afterthought" not in helen.get(page_of(first)).text


def test_the_inbox_counts_questions_until_they_are_answered_or_closed(ana, helen):
    first, second = ana.hand_over("One").json(), ana.hand_over("Two").json()
    assert waiting(helen) == [2]

    helen.post(page_of(first), {"action": "close"})
    assert waiting(helen) == [1]
    assert [handoff["closed"] for handoff in ana.state["handoffs"]] == [True, False]

    helen.post(page_of(first), {"action": "reopen"})
    answer(helen, second)
    assert waiting(helen) == []


def test_a_blank_or_overlong_reply_is_refused_and_a_double_click_sends_one(ana, helen):
    handoff = ana.hand_over().json()

    assert "Write a reply first" in answer(helen, handoff, " ").text
    assert "y" * 20_001 in answer(helen, handoff, "y" * 20_001).text
    answer(helen, handoff)
    page = answer(helen, handoff).text

    assert TeacherReply.objects.count() == 1
    assert "Not read yet" in page
    assert "Not notified in Moodle, which needs the plugin" in page


def test_only_the_courses_teachers_reach_the_page_and_only_the_shared_files(ana, helen, other_course, admin_client):
    shared = attach(ana, "costs.txt")
    page = page_of(ana.hand_over("marmalade").json())
    private = attach(ana, "diary.txt")
    files = page.replace("change/", "files/")

    assert f"{files}{shared}" in helen.get(page).text
    assert helen.get(f"{files}{shared}").getvalue() == b"Rent is 900."
    assert helen.get(f"{files}{private}").status_code == 404
    assert StaffRead.objects.filter(what=StaffRead.What.FILE).count() == 1
    for stranger in (signed_in(enrol("olga", other_course, Enrolment.Role.TEACHER)), admin_client):
        assert "marmalade" not in stranger.get(page, follow=True).text
        assert page not in stranger.get(INBOX).text
        assert stranger.get(f"{files}{shared}").status_code == 404
        stranger.post(page, {"action": "reply", "text": "Hello"})
    assert not TeacherReply.objects.exists()


@pytest.mark.parametrize("how", ["withdrawn", "deleted", "student erased"])
def test_what_is_taken_back_is_gone_at_once_with_what_was_sent_after_it(ana, helen, student, how):
    first, second = ana.hand_over("marmalade").json(), ana.hand_over("More marmalade").json()
    answer(helen, first)
    pages = [page_of(first), page_of(second)]

    if how == "withdrawn":
        assert ana.withdraw(first).status_code == ana.withdraw(first).status_code == 204
        assert len(ana.state["handoffs"][0]["replies"]) == 1
    elif how == "deleted":
        ana.http.delete(f"/api/v1/conversations/{ana.conversation}")
    else:
        student.person.delete()

    assert not InboxItem.objects.exists()
    assert not Handoff.objects.filter(withdrawn_at=None).exists()
    for page in pages:
        assert "marmalade" not in helen.get(page, follow=True).text
        assert "Your reply was not sent" in helen.post(page, {"action": "reply", "text": "Hi"}, follow=True).text


def test_a_withdrawn_note_is_not_shared_by_a_later_hand_off(ana, helen):
    ana.withdraw(ana.hand_over("marmalade").json())

    assert "marmalade" not in helen.get(page_of(ana.hand_over("Toast").json())).text
