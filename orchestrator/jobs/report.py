"""What a job has to tell."""

import logging
from collections import Counter
from collections.abc import Callable

from moodle_client.errors import MoodleError
from orchestrator.engine import NodeTimeout

logger = logging.getLogger(__name__)


class JobFailed(Exception):
    """Its message is one line for an operator."""


def reason_for(error: Exception) -> str:
    if isinstance(error, JobFailed | MoodleError | NodeTimeout):
        return " ".join(str(error).split())
    logger.error("A job went wrong", exc_info=error)
    return f"Something unexpected went wrong ({type(error).__name__}). The log has the details."


class Report:
    def __init__(self, progress: Callable[[str], None] | None = None) -> None:
        self.progress = progress or (lambda line: None)
        self.is_awaited = progress is not None
        self.counts: Counter[str] = Counter()
        self.gaps: list[str] = []  # what could not be read this time
        self.notes: list[str] = []  # what was left out, and would be again
        self._results: list[str] = []

    def gap(self, line: str) -> None:
        if line not in self.gaps:
            self.gaps.append(line)
            self.progress(line)

    def note(self, line: str) -> None:
        self.notes.append(line)
        self.progress(line)

    def result(self, line: str) -> None:
        self._results.append(line)
        self.progress(line)

    @property
    def summary(self) -> str:
        return " ".join(self._results) or ", ".join(f"{what}: {count}" for what, count in self.counts.items())
