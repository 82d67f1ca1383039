import json
from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest

from console.frame.admins import CourseScopedAdmin, OwnCourseFilter
from orchestrator.models import Run
from rl.models import Reward


@admin.register(Run)
class RunAdmin(CourseScopedAdmin[Run]):
    course_path = "turn__enrolment__course"
    list_display = [
        *("started_at", "course", "state", "strategy", "basis", "outcome", "reward"),
        *("status", "duration_ms", "model_calls"),
    ]
    list_filter = [
        ("turn__enrolment__course", OwnCourseFilter),
        "status",
        "turn__intent",
        "turn__basis",
        "turn__outcome",
    ]
    ordering = ["-pk"]
    fields = ["course", "started_at", "status", "attempt", "state", "strategy", "basis", "reason", "outcome", "reward"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Run]:
        reward = Subquery(Reward.objects.filter(turn_id=OuterRef("turn_id")).values("value"))
        personal = [
            "contents",
            *(f"turn__{name}" for name in ("message", "page", "topic", "query", "reply", "citations")),
        ]
        runs = super().get_queryset(request).select_related("turn__enrolment__course").defer(*personal)
        return runs.annotate(reward_value=reward)

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        run: Run = context["original"]
        context["steps"] = run.steps
        if run.contents and request.user.has_perm("orchestrator.view_run_contents"):
            context["steps"] = _with_contents(run)
        return super().render_change_form(request, context, *args, **kwargs)

    def course(self, run: Run) -> str:
        return run.turn.enrolment.course.code

    def state(self, run: Run) -> str:
        return ", ".join(filter(None, [run.turn.intent, run.turn.level, run.turn.sentiment]))

    def strategy(self, run: Run) -> str:
        return run.turn.strategy

    def basis(self, run: Run) -> str:
        return run.turn.basis

    def reason(self, run: Run) -> str:
        return run.turn.reason

    def outcome(self, run: Run) -> str:
        return run.turn.get_outcome_display()

    def reward(self, run: Any) -> str:
        return {1: "+1", 0: "0", -1: "−1"}.get(run.reward_value, "none yet")


def _with_contents(run: Run) -> list[dict[str, Any]]:
    contents = json.loads(run.contents)

    def readable(step: dict[str, Any]) -> dict[str, str]:
        inputs = {
            name: contents[giver]["output"] if giver else contents[0]["output"][name]  # step 0 holds the flow's inputs
            for name, giver in step["inputs"].items()
        }
        parts = {"Input": inputs, "Output": step["output"], "Error": step["error"]}
        return {label: json.dumps(part, indent=2, ensure_ascii=False) for label, part in parts.items() if part}

    return [{**step, "contents": readable(content)} for step, content in zip(run.steps, contents, strict=True)]
