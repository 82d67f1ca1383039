"""Writing and sending an e-mail to a member of staff. It holds counts and links only."""

from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone, translation
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courses.models import Course, Enrolment, Person
from courses.spending import budget_of
from courses.staff import STAFF_ROLES
from orchestrator.inbox import HEADINGS, Inbox
from orchestrator.models import OutboxItem, StaffEmail, Turn
from orchestrator.notices.links import console_link
from orchestrator.outbox.errors import NotNeeded, TryLater, Undeliverable
from storage.connections import release_connection


def email_is_set_up() -> bool:
    return bool(settings.EMAIL_HOST and settings.DEFAULT_FROM_EMAIL and settings.PUBLIC_URL)


def address_of(person: Person) -> str:
    choice = getattr(person, "email_choice", None)
    return (choice.address if choice else "") or person.email


def send_email(item: OutboxItem) -> None:
    emails = StaffEmail.objects.filter(outbox=item, post__active=True, post__role__in=STAFF_ROLES)
    email = emails.select_related("post__course", "post__person__email_choice").first()
    if email is None or not (address := address_of(email.post.person)):
        raise NotNeeded("The recipient has left the staff, or has no address.")
    if not email_is_set_up():
        raise Undeliverable("E-mail is no longer set up.")
    with translation.override(email.post.course.language):
        subject, body = _written(email)
    release_connection()
    try:
        EmailMessage(subject, body, to=[address], headers={"Auto-Submitted": "auto-generated"}).send()
    except SMTPRecipientsRefused as error:
        is_final = all(code >= 500 for code, _reason in error.recipients.values())
        raise (Undeliverable if is_final else TryLater)("The mail server refused the address.") from None
    except OSError as error:  # its text may hold the address
        raise TryLater(f"The mail server did not take it ({type(error).__name__}).") from None


def digest_of(post: Enrolment) -> list[str]:
    """Its paragraphs: none after a week with nothing to tell."""
    inbox = Inbox.of(post)
    paragraphs = [
        f"{HEADINGS[kind]}: {count}\n{console_link('console:inbox', post.course_id, kind=kind)}"
        for kind, count in inbox.counts().items()
    ]
    if paragraphs:
        paragraphs.insert(0, _("Waiting in your inbox:"))
    week = Turn.objects.filter(enrolment__in=inbox.students, created_at__gt=timezone.now() - timedelta(weeks=1))
    if count := week.count():
        used = _("Messages to the tutor in the last 7 days: %(count)d") % {"count": count}
        paragraphs.append(f"{used}\n{console_link('console:overview', post.course_id)}")
    return paragraphs


def _written(email: StaffEmail) -> tuple[str, str]:
    course = email.post.course
    if email.kind == StaffEmail.Kind.DIGEST:
        headline, paragraphs = _("Your week with the tutor"), digest_of(email.post)
    elif email.kind == StaffEmail.Kind.SPENDING:
        headline, paragraphs = _spending(course)
    else:
        count = Inbox.of(email.post).rows(email.kind).count()
        headline = _headline(email.kind, count)
        paragraphs = [console_link("console:inbox", course.pk, kind=email.kind)] if count else []
    if not paragraphs:
        raise NotNeeded("It had already been dealt with.")
    footer = [
        _("If a link asks you to sign in, open the tutor’s console from your Moodle course first."),
        _("Your e-mail settings: %(link)s") % {"link": console_link("console:notifications", course.pk)},
    ]
    subject = " ".join(f"[{course.code}] {headline}".split())
    return subject, "\n\n".join([f"{course.title}\n{headline}", *paragraphs, "\n".join(footer)])


def _spending(course: Course) -> tuple[str, list[str]]:
    budget = budget_of(course)
    if budget is None or not budget.is_low:
        raise NotNeeded("The cap has been raised.")
    figures = {
        "spent": number_format(round(budget.spent, 2)),
        "cap": number_format(round(budget.cap, 2)),
        "currency": course.site.currency,
    }
    text = _(
        "This month: %(spent)s of %(cap)s %(currency)s. At the cap, the tutor only quotes the material until the "
        "month ends. You can raise the cap in the course’s settings."
    )
    headline = (
        _("This month’s spending cap is used up") if budget.is_used_up else _("This month’s spending cap is near")
    )
    return headline, [f"{text % figures}\n{console_link('console:settings', course.pk)}"]


def _headline(kind: str, count: int) -> str:
    if kind == StaffEmail.Kind.WELLBEING:
        text = ngettext("Urgent: %(count)d wellbeing flag is open", "Urgent: %(count)d wellbeing flags are open", count)
    else:
        text = ngettext("%(count)d question awaits your reply", "%(count)d questions await your reply", count)
    return text % {"count": count}
