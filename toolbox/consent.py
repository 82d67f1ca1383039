"""A student's consent to each outside server of learner data. The site's rule never stands in for it."""

from django.db import transaction
from django.db.models import QuerySet

from courses.access import may_use_records
from courses.models import Enrolment
from toolbox import audit
from toolbox.models import ToolServer
from toolbox.trust import Trust


def servers_asking(enrolment: Enrolment) -> QuerySet[ToolServer]:
    """Those of the course that would like to be asked about this student."""
    servers = enrolment.course.tool_servers.filter(active=True, trust=Trust.LEARNER).order_by("name")
    return servers if enrolment.role == Enrolment.Role.STUDENT and not enrolment.previewer_id else servers.none()


def servers_agreed(enrolment: Enrolment) -> set[int]:
    """Those that may be asked right now."""
    if not may_use_records(enrolment):
        return set()
    return set(servers_asking(enrolment).filter(consents__enrolment=enrolment).values_list("pk", flat=True))


@transaction.atomic
def set_consent(enrolment: Enrolment, server: ToolServer, *, agrees: bool) -> None:
    if agrees and enrolment.tool_consents.get_or_create(server=server)[1]:
        audit.record(enrolment, server.name, audit.Action.CONSENTED)
    if not agrees and enrolment.tool_consents.filter(server=server).delete()[0]:
        audit.record(enrolment, server.name, audit.Action.WITHDREW)


@transaction.atomic
def start_afresh(server: ToolServer) -> None:
    """Approvals and consents were for the address and the level of trust that it had."""
    server.tools.update(approved_digest="")
    for consent in server.consents.select_related("enrolment"):
        set_consent(consent.enrolment, server, agrees=False)
