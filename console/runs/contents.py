"""One node's full input and output, which hold the student's words and records."""

import json

from django.http import HttpRequest
from django.utils.translation import gettext as _

from orchestrator.models import Run


def is_own_preview(request: HttpRequest, run: Run) -> bool:
    previewer = run.turn.enrolment.previewer
    return previewer is not None and previewer.console_user_id == request.user.pk


def may_open(request: HttpRequest, run: Run) -> bool:
    return is_own_preview(request, run) or request.user.has_perm("orchestrator.view_run_contents")


def contents_of(run: Run, number: int) -> dict[str, str]:
    steps = json.loads(run.contents)
    step = steps[number]
    inputs = {
        name: steps[giver]["output"] if giver else steps[0]["output"][name]  # step 0 holds the flow's inputs
        for name, giver in step["inputs"].items()
    }
    parts = {_("Input"): inputs, _("Output"): step["output"]}
    shown = {label: json.dumps(part, indent=2, ensure_ascii=False) for label, part in parts.items()}
    return ({_("Error"): step["error"]} if step["error"] else {}) | shown
