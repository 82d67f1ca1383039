"""`ela`, made to kill itself just after a stage of a turn once a file with that stage's name is in a folder.

Usage: python -m bench.faults.mortal FOLDER ARGUMENT...
"""

import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import django

from ela import cli

STAGES = {  # a node of the flow, or a function of orchestrator.turns.running
    "recall": "the claim",
    "reward": "rewarding the previous answer",
    "search": "the search",
    "pedagogical": "the model's answer",
    "mark": "marking an answer",
    "deliver": "the last node",
    "charge_turn": "the charge, before its commit",
    "_commit": "the commit",
}


def main() -> None:
    folder = Path(sys.argv.pop(1))
    os.environ["DJANGO_SETTINGS_MODULE"] = "ela.settings"
    django.setup()
    from orchestrator.engine import Runner
    from orchestrator.turns import running

    def watch(owner: object, name: str, stage_of: Callable[..., str]) -> None:
        function = getattr(owner, name)

        def call_then_maybe_die(*arguments: Any, **options: Any) -> Any:
            result = function(*arguments, **options)
            if (folder / stage_of(result)).exists():
                os.kill(os.getpid(), signal.SIGKILL)
            return result

        setattr(owner, name, call_then_maybe_die)

    watch(Runner, "_run_with_retries", lambda step: "-" if step.node == "reward" and not step.output else step.node)
    watch(running, "charge_turn", lambda _: "charge_turn")
    watch(running, "_commit", lambda _: "_commit")
    cli.main()


if __name__ == "__main__":
    main()
