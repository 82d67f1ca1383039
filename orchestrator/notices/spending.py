"""Warning a course's teachers by e-mail, once a month, that its spending cap is near."""

from django.db import transaction

from courses.models import Course, Enrolment
from courses.spending import budget_now, month_began
from orchestrator.models import OutboxItem, StaffEmail
from orchestrator.notices.emails import address_of, email_is_set_up


def warn_if_low(course: Course) -> None:
    from orchestrator.tasks import send_later  # the tasks run what is charged for

    if course.simulated or not email_is_set_up() or not ((budget := budget_now(course)) and budget.is_low):
        return
    teachers = course.enrolments.filter(role=Enrolment.Role.TEACHER, active=True).order_by("pk")
    with transaction.atomic():
        for post in teachers.select_for_update(no_key=True):  # two turns may end at once
            warned = post.emails.filter(kind=StaffEmail.Kind.SPENDING, send_at__gte=month_began(course))
            if address_of(post.person) and not warned.exists():
                outbox = send_later(OutboxItem.Kind.STAFF_EMAIL, course.site)
                post.emails.create(kind=StaffEmail.Kind.SPENDING, outbox=outbox)
