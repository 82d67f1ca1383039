"""Reading results with Moodle's own functions. The gradebook's dates say whose attempts are worth asking for."""

import re
import time
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from courses.models import Enrolment, Site
from learners.quiz_results.keeping import Answer, Keeper, Question, digest_of, fingerprint_of
from learners.quiz_results.visibility import (
    JUST_AFTER_SECONDS,
    View,
    closing_for,
    is_hidden,
    view_by_review,
    view_by_settings,
)
from moodle_client.client import MoodleClient
from moodle_client.each_user import read_each
from moodle_client.grades import GradeItem, grade_items_by_user, grade_items_of
from moodle_client.quiz_results import ReviewedQuestion, ReviewOptions, review_of, review_options_of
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

    def read(user_id: int) -> None:
        grades = reports[user_id] if user_id in reports else grade_items_of(client, course_id, user_id)
        reader.read(students[user_id], user_id, grades)

    list(read_each(students, read))


@dataclass(frozen=True)
class _Standing:
    """One student's place in one quiz, before any of their attempts is asked for."""

    quiz: Quiz
    user_id: int
    grade: GradeItem | None
    closes: int
    now: float

    @property
    def hidden(self) -> bool:
        return is_hidden(self.quiz, self.grade)

    @property
    def grade_stamp(self) -> str:
        """Empty where a new attempt could come without the gradebook telling."""
        is_closed = 0 < self.closes <= self.now
        dates = self.grade and (self.grade.gradedatesubmitted, self.grade.gradedategraded)
        return digest_of(dates, self.hidden, is_closed, self.view()) if dates or is_closed else ""

    def view(self, finished: int = 0) -> View | None:
        return view_by_settings(self.quiz, self.hidden, self.closes, self.now, finished)


class _Reader:
    def __init__(self, keeper: Keeper, client: MoodleClient, quizzes: list[Quiz]) -> None:
        self._keeper, self._client = keeper, client
        self._quizzes = [quiz for quiz in quizzes if quiz.visible]
        self._overrides = {quiz.id: overrides_of(client, quiz.id) for quiz in self._quizzes}

    def read(self, student: Enrolment, user_id: int, grades: list[GradeItem]) -> None:
        groups = {group.moodle_id for group in student.groups.all() if group.moodle_id}
        by_module = {item.cmid: item for item in grades}
        standings = [
            _Standing(
                quiz,
                user_id,
                by_module.get(quiz.coursemodule),
                closing_for(quiz, self._overrides[quiz.id], user_id, groups),
                time.time(),
            )
            for quiz in self._quizzes
        ]
        shown = [standing for standing in standings if standing.view() != View()]
        self._keeper.keep_only(student, [standing.quiz.coursemodule for standing in shown])
        for standing in shown:
            self._read_quiz(student, standing)

    def _read_quiz(self, student: Enrolment, standing: _Standing) -> None:
        quiz, grade_stamp = standing.quiz, standing.grade_stamp
        last = next((each for each in student.quiz_readings.all() if each.module_id == quiz.coursemodule), None)
        is_recent = last and timezone.now() - last.read_at < ASK_ANYWAY_AFTER
        if last and is_recent and grade_stamp and last.grade_stamp == grade_stamp:
            return
        listed = attempts_of(self._client, quiz.id, standing.user_id, "finished")
        attempts = [attempt for attempt in listed if attempt.state == "finished" and not attempt.preview]
        if any(standing.now < attempt.timefinish + JUST_AFTER_SECONDS for attempt in attempts):
            if standing.view() is None:
                return  # Moodle's options would be those that last two minutes
            grade_stamp = ""  # more may be shown soon, with no change to the grade
        options = review_options_of(self._client, quiz.id, standing.user_id) if attempts else None
        seen = [(attempt.id, attempt.timemodified, standing.view(attempt.timefinish)) for attempt in attempts]
        stamp = digest_of(seen, options, standing.hidden)
        answers = None
        if not (last and last.stamp == stamp):
            answers = [each for attempt in attempts if options for each in self._answers(standing, attempt, options)]
        self._keeper.keep(student, quiz.coursemodule, answers, stamp, grade_stamp)

    def _answers(self, standing: _Standing, attempt: Attempt, options: ReviewOptions) -> list[Answer]:
        view = standing.view(attempt.timefinish)
        if view is not None and (view == View() or (view.marks and not options.marks)):
            return []
        review = review_of(self._client, attempt.id)
        marks, correctness = view or view_by_review(review, options, standing.hidden)
        return [
            Answer(attempt.id, reviewed.slot, self._question(standing.quiz, reviewed), score, attempt.timefinish)
            for reviewed in review
            if (score := reviewed.score(marks=marks, correctness=correctness)) is not None
        ]

    def _question(self, quiz: Quiz, reviewed: ReviewedQuestion) -> Question:
        language = self._keeper.course.language
        name, stem = plain_name(quiz.name, language), plain_text(reviewed.stem_html, language)
        if not stem:
            return Question(f"{name}, question {reviewed.slot}", "", digest_of(quiz.id, reviewed.slot))
        is_calculated = reviewed.type.startswith("calculated")  # each student gets other numbers
        return Question(name, stem, fingerprint_of(re.sub(r"[\d.,-]", "", stem) if is_calculated else stem))
