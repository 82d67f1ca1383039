"""How students did on each question. Moodle's review also holds answers and feedback, which end here."""

import re
from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import NamedTuple

from moodle_client.client import MoodleClient, Reply
from moodle_client.graded_work import Stem
from moodle_client.text import parse_fragment

PLUGIN_FUNCTION = "local_elatutor_get_quiz_results"
CORE_FUNCTIONS = frozenset({"mod_quiz_get_attempt_review", "mod_quiz_get_combined_review_options"})
MAX_USERS = 50  # in one call to the plugin

_VERDICTS = {"correct": 1.0, "partiallycorrect": 0.5, "incorrect": 0.0}
_MARK = re.compile(r"(-?\d{1,12})(?:\D(\d{1,12}))?")  # with the decimal sign of the account's language
_MARK_AND_MAX = 2
_GAPS = ".subquestion, .control, .drop, select, input:not([type=hidden])"
_NOT_ASKED = ".ablock, .answer, .outcome, .feedback, .specificfeedback, .accesshide, .sr-only, .visually-hidden, label"


class Phase(IntEnum):
    """The bits of a quiz's review settings."""

    JUST_AFTER = 0x1000
    WHILE_OPEN = 0x100
    AFTER_CLOSE = 0x10


class ReviewOptions(NamedTuple):
    """As the student has them, for at least one of their attempts."""

    marks: bool
    explanations: bool  # feedback on a question, or its right answer


class ReviewedQuestion(Reply):
    slot: int
    type: str = ""
    html: str = ""  # empty for most pages of a quiz with sequential navigation
    stateclass: str = ""
    mark: str | None = None
    maxmark: float | None = None

    def score(self, *, marks: bool, correctness: bool) -> float | None:
        """From 0 to 1, by what may be used. None for a blank, and for an answer that waits for a teacher."""
        mark = _MARK.fullmatch(self.mark or "")
        if marks and mark and self.maxmark and self.stateclass != "notanswered":
            return max(0.0, min(1.0, float(f"{mark[1]}.{mark[2] or 0}") / self.maxmark))
        return _VERDICTS.get(self.stateclass) if correctness else None

    @property
    def has_verdict(self) -> bool:
        return self.stateclass in _VERDICTS

    @property
    def stem_html(self) -> str:
        """Some kinds of question have the student's answer, the options and feedback inside their text."""
        soup = parse_fragment(self.html)
        stem = soup.select_one(".formulation" if self.type == "multianswer" else ".qtext")
        if stem is None:
            return ""
        for part in stem.select(_NOT_ASKED):
            part.extract()
        for gap in stem.select(_GAPS):
            gap.replace_with("…")
        return str(stem)


class ExportedAnswer(Reply):
    attempt: int
    slot: int
    question: int
    score: float
    finished: int


class ExportedResult(Reply):
    user: int
    module: int
    name: str  # raw
    digest: str
    answers: list[ExportedAnswer]  # empty if its digest was known


class ExportedResults(Reply):
    results: list[ExportedResult]
    questions: list[Stem]


class _Review(Reply):
    questions: list[ReviewedQuestion]


class _Option(Reply):
    name: str
    value: int


class _Options(Reply):
    someoptions: list[_Option]


def review_of(client: MoodleClient, attempt_id: int) -> list[ReviewedQuestion]:
    """The token gets it even where the student may not."""
    return client.call("mod_quiz_get_attempt_review", _Review, attemptid=attempt_id).questions


def review_options_of(client: MoodleClient, quiz_id: int, user_id: int) -> ReviewOptions:
    reply = client.call("mod_quiz_get_combined_review_options", _Options, quizid=quiz_id, userid=user_id)
    values = {option.name: option.value for option in reply.someoptions}
    explains = any(values.get(name) for name in ("feedback", "generalfeedback", "rightanswer"))
    return ReviewOptions(values.get("marks", 0) >= _MARK_AND_MAX, explains)


def exported_results(
    client: MoodleClient, course_id: int, user_ids: Sequence[int], known: Collection[str]
) -> ExportedResults:
    parameters = {"courseid": course_id, "userids": list(user_ids), "known": ",".join(sorted(known))}
    return client.call(PLUGIN_FUNCTION, ExportedResults, **parameters)
