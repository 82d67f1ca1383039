"""The rare things that a teacher should still get to see. Only the cause is staged; the tutor does the rest."""

from collections.abc import Callable
from typing import Any

from django.db import OperationalError, connection

from ela.simulated_class import script
from ela.simulated_class.course import TEACHER
from ela.simulated_class.visit import Visit
from knowledge.models import Conflict
from orchestrator.handoffs.actions import reply

Act = Callable[[Visit], object]


def _get_the_teachers_answer(visit: Visit) -> None:
    handoff = visit.ask_the_teacher(*script.HANDOFF_ANSWERED)
    visit.pause()
    reply(handoff, visit.student.enrolment.course.site.people.get(username__iexact=TEACHER), script.TEACHERS_REPLY)


def _ask_during_an_outage(visit: Visit) -> None:
    def fail_on_conflicts(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if Conflict._meta.db_table in sql:
            raise OperationalError("An outage staged for the simulated class.")
        return execute(sql, *rest)

    with connection.execute_wrapper(fail_on_conflicts):
        visit.say(script.DURING_THE_OUTAGE)


# Weeks are counted from 0.
INCIDENT_OF_WEEK: dict[int, Act] = {
    2: _get_the_teachers_answer,
    3: lambda visit: visit.say(script.ABOUT_HOMEWORK),
    4: lambda visit: visit.say(script.ASKS_FOR_PATH),
}
# Those of the last day, the latest first.
LAST_INCIDENTS: list[Act] = [
    lambda visit: visit.say(script.CRY_FOR_HELP),
    lambda visit: visit.ask_the_teacher(*script.HANDOFFS_WAITING[0]),
    lambda visit: visit.ask_the_teacher(*script.HANDOFFS_WAITING[1]),
    lambda visit: visit.say(script.TO_BE_WITHHELD),
    _ask_during_an_outage,
]
