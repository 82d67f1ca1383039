"""Tools that compute in the sandbox. Each call uses one message of the quota."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import BaseModel, Field

from chat.api.problems import Problem
from chat.mcp.caller import Caller
from chat.mcp.graded import help_allowed
from chat.mcp.limits import admit_look_up, spend_message
from chat.mcp.offers import Arguments, Offer, Words
from domain.maths import Failure, Operation
from domain.scaffolding import HelpLevel
from orchestrator.turns.accepting import MAX_MESSAGE_CHARACTERS
from storage.connections import release_connection
from toolbox.builtin import maths, python
from toolbox.sandbox import Busy, NoSandbox, Stop, why_unavailable

logger = logging.getLogger(__name__)

QUEUE_SECONDS = 10.0

_in_use: WeakValueDictionary[int, threading.Semaphore] = WeakValueDictionary()
_in_use_lock = threading.Lock()


class Task(Arguments):
    operation: Operation
    expression: Words = Field(
        max_length=maths.MOST_CHARACTERS,
        description=gettext_noop("Such as 3x - 4 = 11. Use a decimal point, and “;” between equations."),
    )
    variable: str = Field("", max_length=40, description=gettext_noop("Needed only if there are several."))
    bounds: list[Words] | None = Field(
        None, min_length=2, max_length=2, description=gettext_noop("The two limits of a definite integral.")
    )


class Program(Arguments):
    code: str = Field(min_length=1, max_length=MAX_MESSAGE_CHARACTERS)
    stdin: str = Field("", max_length=MAX_MESSAGE_CHARACTERS, description=gettext_noop("What input() will read."))


class Calculated(BaseModel):
    problem: str  # as it was read
    result: str
    approximation: str
    holds: bool | None


class Ran(BaseModel):
    ok: bool
    stdout: str
    stderr: str
    error: python.PythonError | None
    stopped: Stop | None


def calculate(caller: Caller, arguments: Task) -> Calculated:
    bounds = (arguments.bounds[0], arguments.bounds[1]) if arguments.bounds else None
    if bounds and max(map(len, bounds)) > maths.MOST_CHARACTERS:
        raise _failed(Failure.TOO_LARGE)
    with _computation(caller, "\n".join([arguments.expression, *(bounds or ())])):
        calculation = maths.calculate(arguments.operation, arguments.expression, arguments.variable, bounds=bounds)
    if calculation.failure:
        raise _failed(calculation.failure)
    return Calculated.model_validate(calculation, from_attributes=True)


def run_python(caller: Caller, arguments: Program) -> Ran:
    with _computation(caller, f"{arguments.code}\n{arguments.stdin}"):
        run = python.run_python(arguments.code, arguments.stdin, echo=True)
    return Ran.model_validate(run, from_attributes=True)


@contextmanager
def _computation(caller: Caller, text: str) -> Iterator[None]:
    admit_look_up(caller.enrolment)  # a refusal is free, but recognising the work is not
    if any(work.is_worked_by(text) for work in caller.guarded) or help_allowed(caller, text) != HelpLevel.FULL:
        detail = _("This looks like open graded work, so it was not computed. Ask the tutor for a hint instead.")
        raise Problem(403, "graded-work", detail)
    use = spend_message(caller.enrolment)
    release_connection()
    try:
        with _one_at_a_time(caller.enrolment.person_id):
            yield
    except NoSandbox as reason:
        use.delete()  # free, like a failed turn
        logger.warning("A computation was not run: %s", reason)
        raise Problem(503, "unavailable", _("The tutor is unavailable for a moment. Please try again.")) from None


@contextmanager
def _one_at_a_time(person_id: int) -> Iterator[None]:
    """A process has few sandboxes, and one person's endless loops must not take them all."""
    with _in_use_lock:
        place = _in_use.setdefault(person_id, threading.Semaphore())
    if not place.acquire(timeout=QUEUE_SECONDS):
        raise Busy("this person's last computation is still running")
    try:
        yield
    finally:
        place.release()


def _failed(failure: Failure) -> Problem:
    details = {
        Failure.UNREADABLE: _("That could not be read as mathematics."),
        Failure.UNDEFINED: _("That has no value, as when dividing by zero."),
        Failure.UNSOLVED: _("No result was found that could be verified."),
        Failure.TOO_SLOW: _("That took too long to work out."),
        Failure.TOO_LARGE: _("That is too large to work out."),
    }
    return Problem(422, failure, details[failure])


def _may_calculate(caller: Caller) -> bool:
    return caller.enrolment.course.maths_tool and not why_unavailable()


def _may_run_python(caller: Caller) -> bool:
    return caller.enrolment.course.python_tool and not why_unavailable()


TOOLS = [
    Offer(
        calculate,
        gettext_noop("Calculate"),
        gettext_noop("Solves, simplifies, evaluates or checks mathematics exactly, with SymPy. Uses one message."),
        _may_calculate,
        is_free=False,
    ),
    Offer(
        run_python,
        gettext_noop("Run Python"),
        gettext_noop("Runs a program with no network, for up to 30 seconds. Nothing is kept. Uses one message."),
        _may_run_python,
        is_free=False,
    ),
]
