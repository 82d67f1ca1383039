"""What the page of one run shows."""

from typing import Any

from django.http import HttpRequest

from console.frame.access import is_operator
from console.policy import words
from console.runs import contents, summary
from console.runs.drawing import stages_of
from orchestrator.models import Run
from orchestrator.turns.retrying import obstacle_to_retrying
from rl.models import Reward


def describe(request: HttpRequest, run: Run, chosen: int | None = None) -> dict[str, Any]:
    turn, stages = run.turn, stages_of(run.steps)
    boxes = [box for stage in stages for box in stage.every_box]
    if chosen is None and boxes:  # the first that failed, or else the choice of a way of teaching
        chosen = max(boxes, key=lambda box: (bool(box.problem), box.step["node"] == "meta_agent")).number
    answered = run.status == Run.Status.DONE  # otherwise the turn may describe a later attempt
    reward = Reward.objects.filter(turn_id=turn.pk).first() if answered else None
    offers_retry = run.status == Run.Status.FAILED and is_operator(request)
    return {
        "title": str(run),
        "run": run,
        "course": turn.enrolment.course,
        "summary": summary.what_happened(run),
        "why": summary.why(turn) if answered else "",
        "student": words.student_in(turn.level, turn.sentiment),
        "reaction": words.REACTIONS[reward.value] if reward else "",
        "is_own_preview": contents.is_own_preview(request, run),
        "links_conversation": turn.enrolment.role == turn.enrolment.Role.STUDENT and not turn.conversation.deleted_at,
        "attempts": list(turn.runs.order_by("attempt").only("turn", "attempt", "status")),
        "stages": stages,
        "boxes": boxes,
        "chosen": chosen,
        "may_open": contents.may_open(request, run),
        "is_erased": not run.contents,
        "offers_retry": offers_retry,
        "obstacle": obstacle_to_retrying(run) if offers_retry else "",
    }
