"""The subcommands of `ela evaluate`. To add one, write a module like these and list it here."""

from argparse import ArgumentParser
from typing import Any, Protocol

from ela.management.base import ElaCommand
from ela.management.evaluations import answers, paths, policy, retrieval, risk, tracing


class Evaluation(Protocol):
    HELP: str
    NEEDS_DATABASE: bool

    def add_arguments(self, parser: ArgumentParser) -> None: ...
    def run(self, command: ElaCommand, options: dict[str, Any]) -> None: ...


EVALUATIONS: dict[str, Evaluation] = {
    "retrieval": retrieval,
    "answers": answers,
    "tracing": tracing,
    "risk": risk,
    "policy": policy,
    "paths": paths,
}
