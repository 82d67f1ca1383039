"""Quizzes, their overrides and their attempts. Times of 0 mean none."""

from collections.abc import Sequence

from moodle_client.client import MoodleClient, Reply


class Quiz(Reply):
    id: int
    coursemodule: int
    course: int
    name: str  # raw
    timeopen: int = 0
    timeclose: int = 0
    timelimit: int = 0
    visible: bool = True
    grade: float = 0  # the most that it gives; with 0 it is not in the gradebook
    # A bit for each phase in which students are shown the thing. Absent unless the token could sit the quiz now.
    reviewattempt: int | None = None
    reviewcorrectness: int = 0
    reviewmarks: int = 0
    reviewmaxmarks: int = -1  # absent before Moodle 4.3


class Override(Reply):
    userid: int | None = None
    groupid: int | None = None
    timeopen: int | None = None
    timeclose: int | None = None
    timelimit: int | None = None


class Attempt(Reply):
    """Its score is left out on purpose: the token gets it even where the student may not."""

    id: int
    quiz: int
    state: str
    preview: bool
    timemodified: int
    timefinish: int = 0
    timecheckstate: int | None = None  # when Moodle will end it


class _Quizzes(Reply):
    quizzes: list[Quiz]


class _Overrides(Reply):
    overrides: list[Override]


class _Attempts(Reply):
    attempts: list[Attempt]


def quizzes_of(client: MoodleClient, course_ids: Sequence[int]) -> list[Quiz]:
    function = "mod_quiz_get_quizzes_by_courses"
    quizzes = client.call(function, _Quizzes, courseids=list(course_ids), moodlewssettingraw=True).quizzes
    return [quiz for quiz in quizzes if quiz.course in course_ids]


def overrides_of(client: MoodleClient, quiz_id: int) -> list[Override]:
    return client.call("mod_quiz_get_overrides", _Overrides, quizid=quiz_id).overrides


def attempts_of(client: MoodleClient, quiz_id: int, user_id: int, status: str) -> list[Attempt]:
    """`status` is `all`, `finished` or `unfinished`. Moodle's default would hide an attempt in progress."""
    return client.call("mod_quiz_get_user_attempts", _Attempts, quizid=quiz_id, userid=user_id, status=status).attempts
