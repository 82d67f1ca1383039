"""What a student may see of a finished attempt. Moodle tells the token more, and does not say all that it withholds."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from moodle_client.grades import GradeItem
from moodle_client.quiz_results import Phase
from moodle_client.quizzes import Override, Quiz

JUST_AFTER_SECONDS = 120


class View(NamedTuple):
    marks: bool = False
    correctness: bool = False


def closing_for(quiz: Quiz, overrides: Sequence[Override], user_id: int, group_ids: Collection[int]) -> int:
    """A student's own override comes first, then the most lenient of their groups'. 0 means never."""
    closings = [(each, each.timeclose) for each in overrides if each.timeclose is not None]
    own = [time for each, time in closings if each.userid == user_id]
    times = own or [time for each, time in closings if each.groupid in group_ids] or [quiz.timeclose]
    return max(times) if all(times) else 0


def view_of(quiz: Quiz, grade: GradeItem | None, closes: int, now: float, finished: int = 0) -> View:
    """What is shown only just after an attempt does not count. A hidden grade is absent from the report, or marked."""
    phases: int = Phase.AFTER_CLOSE if 0 < closes <= now else Phase.WHILE_OPEN
    if phases == Phase.WHILE_OPEN and now < finished + JUST_AFTER_SECONDS:
        phases |= Phase.JUST_AFTER
    marks = quiz.reviewmarks & quiz.reviewmaxmarks
    view = View(marks & phases == phases, quiz.reviewcorrectness & phases == phases)
    is_hidden = quiz.grade > 0 and (grade is None or grade.gradeishidden)
    # A quiz that withholds marks hides its own column in the gradebook, and may still say what was right.
    hidden_by_teacher = is_hidden and (view.marks or marks & Phase.WHILE_OPEN)
    return View() if hidden_by_teacher or quiz.reviewattempt & phases != phases else view
