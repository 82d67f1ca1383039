"""What Moodle's own functions tell of coursework and completion: no weights, and no outcome."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from courses.models import Enrolment
from courses.moodle import Moodle
from learners.models import Submission
from learners.quiz_results.visibility import closing_for
from moodle_client.assignments import last_attempt_of, participant_in
from moodle_client.completion import State, completion_of
from moodle_client.contents import modules_in, sections_of
from moodle_client.coursework import Completed, Coursework, Standing, StudentWork, Work
from moodle_client.each_user import read_each
from moodle_client.errors import MoodleError
from moodle_client.graded_work import Assignment, assignments_of
from moodle_client.grades import GradeItem, grade_items_of, shows_grades
from moodle_client.quizzes import Quiz, attempts_of, overrides_of, quizzes_of
from moodle_client.times import seconds_of

CORE_FUNCTIONS = {
    "core_completion_get_activities_completion_status",
    "gradereport_user_get_grade_items",
    "mod_assign_get_assignments",
    "mod_assign_get_participant",
    "mod_assign_get_submission_status",
    "mod_quiz_get_overrides",
    "mod_quiz_get_quizzes_by_courses",
    "mod_quiz_get_user_attempts",
}
ASK_FOR_SECONDS = 30 * 24 * 3600  # after missing work was due; later, only a sign in the gradebook brings a question


def coursework_without_plugin(
    moodle: Moodle, course_id: int, students: Mapping[int, Enrolment]
) -> Iterator[Coursework]:
    """A student at a time. Raises `MoodleError`."""
    active = {user_id: student for user_id, student in students.items() if student.active}
    if not active:
        return
    reader = _Reader(moodle, course_id)
    for student in read_each(active, lambda user_id: reader.read(user_id, active[user_id])):
        yield Coursework(assessments=reader.works, students=[student])


@dataclass(frozen=True)
class _Signs:
    """What is known of one student and one module before Moodle is asked about the two."""

    user_id: int
    grade: GradeItem | None
    kept: Submission | None

    @property
    def submitted(self) -> int:
        return seconds_of(self.kept.submitted_at) if self.kept else 0

    def are_worth_a_call(self, due: int) -> bool:
        if self.submitted:
            return False
        if self.grade and (self.grade.gradedatesubmitted or self.grade.gradedategraded):
            return True  # though the gradebook dates a draft too
        own_due = max(due, seconds_of(self.kept.due_at)) if self.kept else due
        return 0 < due < time.time() and (self.kept is None or time.time() < own_due + ASK_FOR_SECONDS)


class _Reader:
    def __init__(self, moodle: Moodle, course_id: int) -> None:
        client = self._client = moodle.records
        self._course_id = course_id
        sections = sections_of(moodle.content or client, course_id)
        self._open = {module.id for module, is_open in modules_in(sections) if is_open}
        self._shows_grades = shows_grades(client, course_id)
        # Moodle says nothing of whom a restricted module is for, and a token with too many rights lists hidden ones.
        self._assignments = [each for each in assignments_of(client, course_id) if each.cmid in self._open]
        self._quizzes = [each for each in quizzes_of(client, [course_id]) if each.coursemodule in self._open]
        self._overrides = {quiz.id: overrides_of(client, quiz.id) for quiz in self._quizzes}
        self.works = [
            *(Work(id=a.cmid, modname="assign", name=a.name, due=a.duedate or a.cutoffdate) for a in self._assignments),
            *(Work(id=q.coursemodule, modname="quiz", name=q.name, due=q.timeclose) for q in self._quizzes),
        ]

    def read(self, user_id: int, student: Enrolment) -> StudentWork:
        grades = {item.cmid: item for item in grade_items_of(self._client, self._course_id, user_id)}
        kept = {row.assessment.module_id: row for row in student.submissions.select_related("assessment")}
        signs = {work.id: _Signs(user_id, grades.get(work.id), kept.get(work.id)) for work in self.works}
        groups = set(student.groups.values_list("moodle_id", flat=True))
        standings = [
            *(self._in_assignment(assignment, signs[assignment.cmid]) for assignment in self._assignments),
            *(self._in_quiz(quiz, signs[quiz.coursemodule], groups) for quiz in self._quizzes),
        ]
        completed = [
            Completed(module=status.cmid, time=status.timecompleted)
            for status in completion_of(self._client, self._course_id, user_id)
            if status.state in (State.DONE, State.PASSED)
        ]
        return StudentWork(user=user_id, submissions=[each for each in standings if each], completed=completed)

    def _in_assignment(self, assignment: Assignment, signs: _Signs) -> Standing | None:
        due, submitted = assignment.duedate or assignment.cutoffdate, signs.submitted
        if not assignment.nosubmissions and signs.are_worth_a_call(due):
            try:
                dates = participant_in(self._client, assignment.id, signs.user_id)
            except MoodleError as error:
                if error.code in ("usernotincourse", "userisfilteredout"):
                    return None
                raise
            attempt = last_attempt_of(self._client, assignment.id, signs.user_id)
            due = attempt.extensionduedate or dates.duedate or dates.cutoffdate
            handed = attempt.teamsubmission or attempt.submission
            submitted = handed.timemodified if handed and handed.status == "submitted" else 0
        elif signs.kept and (submitted or 0 < due < time.time()):
            due = seconds_of(signs.kept.due_at)
        standing = self._standing(assignment.cmid, due, submitted, signs.grade)
        return None if assignment.nosubmissions and not standing.submitted else standing

    def _in_quiz(self, quiz: Quiz, signs: _Signs, groups: set[int]) -> Standing:
        due, submitted = closing_for(quiz, self._overrides[quiz.id], signs.user_id, groups), signs.submitted
        if signs.are_worth_a_call(due):
            attempts = attempts_of(self._client, quiz.id, signs.user_id, "finished")
            submitted = min((a.timefinish for a in attempts if a.state == "finished" and not a.preview), default=0)
        return self._standing(quiz.coursemodule, due, submitted, signs.grade)

    def _standing(self, module: int, due: int, submitted: int, grade: GradeItem | None) -> Standing:
        score = grade.score if grade and self._shows_grades else None
        graded = (grade.gradedategraded or 0) if grade and score is not None else 0
        if score and not submitted:  # it was handed in outside Moodle, and nothing says that it was late
            submitted = min(graded, due or graded)
        return Standing(module=module, due=due, submitted=submitted, score=score, graded=graded)
