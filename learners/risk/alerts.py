"""An alert's life: raised, kept up to date, acted on and closed."""

from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.models import Course, Enrolment
from courses.moodle import moodle_of
from learners.models.risk import AlertAction, AlertQuerySet, RiskAlert
from learners.risk.forgetting import lock_person
from learners.risk.gathering import permitted_students
from learners.risk.model import ALERT_ABOVE

# After a dismissal, the risk is clearly worse once it has gone this share of the way to certainty, and risen this much.
WORSE_SHARE, WORSE_POINTS = 1 / 3, 0.05
MAX_SNOOZE_DAYS = 365


class CannotAct(Exception):
    """Its message tells a teacher why."""


def alerts_in(courses: QuerySet[Course]) -> AlertQuerySet:
    """Asked at the time of use, as a site may have begun to require consent since the last scoring."""
    return RiskAlert.objects.filter(enrolment__in=permitted_students().filter(course__in=courses, active=True))


def follow(enrolment_id: int, risk: float | None, reasons: str) -> None:
    """Bring a student's alerts into line with a new estimate, under the person's lock."""
    alerts = RiskAlert.objects.filter(enrolment=enrolment_id)
    if risk is None:
        alerts.open().update(state=RiskAlert.State.ENDED)
    elif risk <= ALERT_ABOVE:
        alerts.open().update(state=RiskAlert.State.RECOVERED)
        alerts.exclude(mutes_below=None).update(mutes_below=None)  # a relapse is news
    elif not alerts.open().update(risk=risk, reasons=reasons) and not alerts.filter(mutes_below__gt=risk).exists():
        alerts.update(mutes_below=None)
        RiskAlert.objects.create(enrolment_id=enrolment_id, risk=risk, reasons=reasons)


def message_url(enrolment: Enrolment) -> str | None:
    """Moodle's page for writing to this student."""
    moodle, user_id = moodle_of(enrolment.course.site), enrolment.person.moodle_id
    return f"{moodle.url}/message/index.php?id={user_id}" if moodle and user_id else None


@transaction.atomic
def note_contact(alert: RiskAlert, by: int | None, through_moodle: bool) -> None:
    _log(alert, AlertAction.Kind.MESSAGE if through_moodle else AlertAction.Kind.CONTACT, by)


@transaction.atomic
def snooze(alert: RiskAlert, by: int | None, until: date) -> None:
    if not 0 < (until - timezone.localdate()).days <= MAX_SNOOZE_DAYS:
        raise CannotAct(_("Choose a date after today and within a year."))
    _log(alert, AlertAction.Kind.SNOOZE, by)
    _require_open(alert)
    alert.snoozed_until = until
    alert.save(update_fields=["snoozed_until"])


@transaction.atomic
def dismiss(alert: RiskAlert, by: int | None) -> None:
    _log(alert, AlertAction.Kind.DISMISS, by)
    _require_open(alert)
    alert.state = RiskAlert.State.DISMISSED
    alert.mutes_below = alert.risk + max((1 - alert.risk) * WORSE_SHARE, WORSE_POINTS)
    alert.save(update_fields=["state", "mutes_below"])


def can_restore(alert: RiskAlert) -> bool:
    """A dismissal can be undone until the student recovers or a newer alert is raised."""
    return alert.is_snoozed or alert.mutes_below is not None


@transaction.atomic
def restore(alert: RiskAlert, by: int | None) -> None:
    _log(alert, AlertAction.Kind.RESTORE, by)
    if not can_restore(alert):
        raise CannotAct(_("This alert is neither snoozed nor held back by a dismissal."))
    alert.state, alert.snoozed_until, alert.mutes_below = RiskAlert.State.OPEN, None, None
    alert.save(update_fields=["state", "snoozed_until", "mutes_below"])


def _log(alert: RiskAlert, kind: AlertAction.Kind, by: int | None) -> None:
    """Also locks the alert and reads it again. A refusal that follows rolls the entry back."""
    lock_person(alert.enrolment.person_id)
    try:
        alert.refresh_from_db()
    except RiskAlert.DoesNotExist:
        raise CannotAct(_("This student is no longer scored.")) from None
    alert.actions.create(kind=kind, by_id=by)


def _require_open(alert: RiskAlert) -> None:
    if not alert.is_open:
        raise CannotAct(_("This alert has already closed."))
