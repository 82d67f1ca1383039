"""What a student may see of a finished attempt. Moodle tells the token more, and does not say all that it withholds."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from moodle_client.grades import GradeItem
from moodle_client.quiz_results import Phase, ReviewedQuestion, ReviewOptions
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


def is_hidden(quiz: Quiz, grade: GradeItem | None) -> bool:
    """A hidden grade is absent from the report, or marked."""
    return quiz.grade > 0 and (grade is None or grade.gradeishidden)


def view_by_settings(quiz: Quiz, hidden: bool, closes: int, now: float, finished: int = 0) -> View | None:
    """None where Moodle withholds the settings, as for a closed quiz. What shows only just after does not count."""
    if quiz.reviewattempt is None:
        return None
    phases: int = Phase.AFTER_CLOSE if 0 < closes <= now else Phase.WHILE_OPEN
    if phases == Phase.WHILE_OPEN and now < finished + JUST_AFTER_SECONDS:
        phases |= Phase.JUST_AFTER
    marks = quiz.reviewmarks & quiz.reviewmaxmarks
    view = View(marks & phases == phases, quiz.reviewcorrectness & phases == phases)
    # A quiz that withholds marks hides its own column in the gradebook, and may still say what was right.
    hidden_by_teacher = hidden and (view.marks or marks & Phase.WHILE_OPEN)
    return View() if hidden_by_teacher or quiz.reviewattempt & phases != phases else view


def view_by_review(review: Sequence[ReviewedQuestion], options: ReviewOptions, hidden: bool) -> View:
    """Moodle's form allows verdicts and explanations only with a review of the attempt, so either proves one.

    Marks alone do not: the student may be shown nothing but the total.
    """
    token_sees_more = not options.marks and any(question.mark for question in review)
    verdicts = any(question.has_verdict for question in review)
    if token_sees_more or (hidden and options.marks) or not (verdicts or options.explanations):
        return View()
    return View(options.marks, verdicts)
