from datetime import UTC, datetime, timedelta
from smtplib import SMTPServerDisconnected
from uuid import uuid4

import pytest
import time_machine
from django.core.mail import EmailMessage

from courses.models import Course, Enrolment, InboxItem, Person
from courses.roster import enrol
from orchestrator.models import OutboxItem
from orchestrator.notices.digests import queue_due_digests
from orchestrator.outbox.sending import send_item
from tests.console.staff import signed_in
from tests.handoffs.conftest import Asker

MONDAY = datetime(2027, 3, 1, 9, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock(transactional_db, settings, teacher):
    settings.EMAIL_HOST, settings.DEFAULT_FROM_EMAIL = "localhost", "tutor@example.edu"
    settings.PUBLIC_URL = "https://tutor.example.edu"
    Person.objects.filter(pk=teacher.person_id).update(email="helen@example.edu")
    with time_machine.travel(MONDAY) as clock:
        yield clock


def work():
    for item in OutboxItem.objects.all():
        send_item(item.pk)


def flag(student):
    InboxItem.raise_for(student, uuid4(), InboxItem.Kind.WELLBEING, "marmalade")


def test_the_first_goes_at_once_the_next_share_one_and_none_tells_who_or_what(student, teacher, mailoutbox, clock):
    for note in ("marmalade", "more marmalade", "yet more marmalade"):
        Asker(student).hand_over(note)
        work()
    flag(student)
    work()
    assert len(mailoutbox) == 2

    clock.shift(timedelta(minutes=31))
    work()

    assert [mail.subject.removeprefix("[ACC101] ") for mail in mailoutbox] == [
        "1 question awaits your reply",
        "Urgent: 1 wellbeing flag is open",
        "3 questions await your reply",
    ]
    assert not any(word in mail.body for mail in mailoutbox for word in ("marmalade", "ana"))
    link = next(line for line in mailoutbox[1].body.splitlines() if line.startswith("https://tutor.example.edu/"))
    page = signed_in(teacher).get(link.removeprefix("https://tutor.example.edu"), follow=True)
    assert [group["kind"] for group in page.context["groups"]] == ["wellbeing"]


def test_it_goes_to_those_who_see_the_student_at_their_own_address_in_the_courses_language(course, student, mailoutbox):
    Course.objects.update(separate_groups=True, language="es")
    student.refresh_from_db()
    page = f"/admin/course/{course.pk}/notifications/"
    for name in ("tom", "una"):
        console = signed_in(assistant := enrol(name, course, Enrolment.Role.ASSISTANT))
        assert "valid email" in console.post(page, {"address": "x\nBcc: y"}).text
        assert f"go to {name}@" in console.post(page, {"address": f"{name}@example.edu"}, follow=True).text
    course.groups.create(moodle_id=1, name="A").members.add(assistant, student)

    flag(student)
    work()

    assert sorted(mail.to for mail in mailoutbox) == [["helen@example.edu"], ["una@example.edu"]]
    assert "Urgente" in mailoutbox[0].subject


def test_a_mail_server_that_is_down_is_tried_again(student, mailoutbox, clock, monkeypatch):
    def hang_up(message):
        raise SMTPServerDisconnected("helen@example.edu")

    flag(student)
    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", hang_up)
        work()
    assert "helen" not in OutboxItem.objects.get(status="queued").problem

    clock.shift(timedelta(minutes=1))
    work()
    assert len(mailoutbox) == 1


def test_the_digest_comes_once_a_week_unless_it_is_empty_unwanted_or_the_course_is_over(
    course, teacher, mailoutbox, clock
):
    def a_week_later():
        clock.shift(timedelta(weeks=1))
        return len(queue_due_digests() + queue_due_digests())

    assert a_week_later() == 0
    InboxItem.objects.create(course=course, kind=InboxItem.Kind.WITHHELD, note="marmalade")
    assert (a_week_later(), a_week_later()) == (1, 1)
    work()
    assert f"Withheld replies: 1\nhttps://tutor.example.edu/admin/course/{course.pk}/inbox/" in mailoutbox[0].body

    Course.objects.update(ends_at=MONDAY)
    assert a_week_later() == 0
    Course.objects.update(ends_at=None)
    signed_in(teacher).post(f"/admin/course/{course.pk}/notifications/", {"address": ""})
    assert a_week_later() == 0


@pytest.mark.parametrize("lack", ["EMAIL_HOST", "PUBLIC_URL", "a real class"])
def test_nothing_is_queued_without_the_settings_or_for_a_simulation_and_the_tab_says_so(
    course, student, teacher, settings, lack
):
    if lack.isupper():
        setattr(settings, lack, "")
    else:
        Course.objects.update(simulated=True)

    flag(student)

    assert (queue_due_digests(), OutboxItem.objects.count()) == ([], 0)
    page = signed_in(teacher).get(f"/admin/course/{course.pk}/notifications/").text
    assert ("E-mail is not set up" if lack.isupper() else "No e-mail is sent") in page
