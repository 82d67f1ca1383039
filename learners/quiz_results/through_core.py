"""Reading results with Moodle's own functions. The gradebook's dates say whose attempts are worth asking for."""

import re
import time
from datetime import timedelta

from django.utils import timezone

from courses.models import Enrolment, Site
from learners.quiz_results.keeping import Answer, Keeper, Question, digest_of, fingerprint_of
from learners.quiz_results.visibility import JUST_AFTER_SECONDS, View, closing_for, view_of
from moodle_client.client import MoodleClient
from moodle_client.errors import MoodleError, Unavailable
from moodle_client.grades import GradeItem, grade_items_by_user, grade_items_of
from moodle_client.quiz_results import ReviewedQuestion, review_of, sees_marks
from moodle_client.quizzes import Attempt, Quiz, attempts_of, overrides_of, quizzes_of
from moodle_client.text import plain_name, plain_text

MOST_IN_ONE_REPORT = 100  # students; Moodle is slow to write a larger class's grades
ASK_ANYWAY_AFTER = timedelta(days=1)  # regrading an attempt that is not the student's best leaves their grade alone


def read_through_core(keeper: Keeper, client: MoodleClient, course_id: int) -> None:
    """Raises `MoodleError`, and then leaves as it was whatever has not been read."""
    students = keeper.students()
    quizzes = quizzes_of(client, [course_id]) if students else []
    if not quizzes:  # which is also how a missing capability looks
        return
    reader = _Reader(keeper, client, quizzes)
    # The class's report would hold the grades of those who have not agreed.
    at_once = keeper.course.site.consent_rule == Site.Consent.INSTITUTION and len(students) <= MOST_IN_ONE_REPORT
    reports = grade_items_by_user(client, course_id) if at_once else {}
    failure = None
    for user_id, student in students.items():
        try:
            grades = reports[user_id] if user_id in reports else grade_items_of(client, course_id, user_id)
            reader.read(student, user_id, grades)
        except Unavailable:
            raise
        except MoodleError as error:  # one student's fault must not keep the others out
            failure = error
    if failure:
        raise failure


class _Reader:
    def __init__(self, keeper: Keeper, client: MoodleClient, quizzes: list[Quiz]) -> None:
        self._keeper, self._client = keeper, client
        self._quizzes = [quiz for quiz in quizzes if quiz.visible]
        self._overrides = {quiz.id: overrides_of(client, quiz.id) for quiz in self._quizzes}

    def read(self, student: Enrolment, user_id: int, grades: list[GradeItem]) -> None:
        groups = {group.moodle_id for group in student.groups.all() if group.moodle_id}
        shown = []
        for quiz in self._quizzes:
            grade = next((item for item in grades if item.cmid == quiz.coursemodule), None)
            closes = closing_for(quiz, self._overrides[quiz.id], user_id, groups)
            if any(view_of(quiz, grade, closes, time.time())):
                shown.append((quiz, grade, closes))
        self._keeper.keep_only(student, [quiz.coursemodule for quiz, _, _ in shown])
        for quiz, grade, closes in shown:
            self._read_quiz(student, user_id, quiz, grade, closes)

    def _read_quiz(self, student: Enrolment, user_id: int, quiz: Quiz, grade: GradeItem | None, closes: int) -> None:
        now = time.time()
        last = next((each for each in student.quiz_readings.all() if each.module_id == quiz.coursemodule), None)
        grade_stamp = _grade_stamp(grade, view_of(quiz, grade, closes, now))
        if (
            last
            and grade_stamp
            and last.grade_stamp == grade_stamp
            and timezone.now() - last.read_at < ASK_ANYWAY_AFTER
        ):
            return
        attempts = [
            (attempt, view_of(quiz, grade, closes, now, attempt.timefinish))
            for attempt in attempts_of(self._client, quiz.id, user_id, "finished")
            if attempt.state == "finished" and not attempt.preview
        ]
        if any(now < attempt.timefinish + JUST_AFTER_SECONDS for attempt, _ in attempts):
            grade_stamp = ""  # more may be shown soon, with no change to the grade
        stamp = digest_of([(attempt.id, attempt.timemodified, *view) for attempt, view in attempts])
        answers = None if last and last.stamp == stamp else self._answers(quiz, user_id, attempts)
        self._keeper.keep(student, quiz.coursemodule, answers, stamp, grade_stamp)

    def _answers(self, quiz: Quiz, user_id: int, attempts: list[tuple[Attempt, View]]) -> list[Answer]:
        moodle_agrees = any(view.marks for _, view in attempts) and sees_marks(self._client, quiz.id, user_id)
        return [
            Answer(attempt.id, reviewed.slot, self._question(quiz, reviewed), score, attempt.timefinish)
            for attempt, view in attempts
            if any(view) and (moodle_agrees or not view.marks)
            for reviewed in review_of(self._client, attempt.id)
            if (score := reviewed.score(marks=view.marks, correctness=view.correctness)) is not None
        ]

    def _question(self, quiz: Quiz, reviewed: ReviewedQuestion) -> Question:
        language = self._keeper.course.language
        name, stem = plain_name(quiz.name, language), plain_text(reviewed.stem_html, language)
        if not stem:
            return Question(f"{name}, question {reviewed.slot}", "", digest_of(quiz.id, reviewed.slot))
        is_calculated = reviewed.type.startswith("calculated")  # each student gets other numbers
        return Question(name, stem, fingerprint_of(re.sub(r"[\d.,-]", "", stem) if is_calculated else stem))


def _grade_stamp(grade: GradeItem | None, view: View) -> str:
    """Empty where the gradebook says nothing of the quiz."""
    return digest_of(grade.gradedatesubmitted, grade.gradedategraded, *view) if grade else ""
