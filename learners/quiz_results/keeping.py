"""Making a student's quiz evidence match what they may see in Moodle."""

import hashlib
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.access import may_use_records
from courses.models import Course, Enrolment, Erasure
from inference.embedding import Embedder
from learners.consenting import may_still_keep
from learners.mastery import Observation, Source, record_evidence, withdraw_evidence
from learners.models import QuizQuestion, QuizReading
from learners.quiz_results.mapping import map_questions


@dataclass(frozen=True)
class Question:
    quiz: str
    stem: str
    fingerprint: str
    moodle_id: int | None = None


@dataclass(frozen=True)
class Answer:
    attempt: int
    slot: int
    question: Question
    score: float
    finished: int  # Unix time

    @property
    def key(self) -> str:
        return f"{self.attempt}:{self.slot}"


def digest_of(*facts: object) -> str:
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def fingerprint_of(stem: str) -> str:
    """Without gaps and spaces, which differ between a review and the bank."""
    return digest_of(re.sub(r"[\s_…]", "", stem.casefold()))


@transaction.atomic
def forget_quiz_results(enrolments: QuerySet[Enrolment]) -> None:
    withdraw_evidence(enrolments, Source.QUIZ)
    QuizReading.objects.filter(enrolment__in=enrolments).delete()


class Keeper:
    """One course's results during one sync. `guard` runs before each write, and raises if it may not happen."""

    def __init__(self, course: Course, embedder: Callable[[], Embedder | None], guard: Callable[[], None]) -> None:
        self.course, self._embedder, self._guard = course, embedder, guard
        self.new = 0
        self._rows: dict[Question, QuizQuestion] = {}

    def students(self) -> dict[int, Enrolment]:
        """Those whose results may be read, by Moodle's id. What is kept of those who have not agreed is forgotten."""
        enrolments = self.course.enrolments.select_related("person").prefetch_related("quiz_readings", "groups")
        enrolments = enrolments.exclude(person__moodle_id__in=Erasure.moodle_ids_in(self.course))
        students = {}
        for enrolment in enrolments.order_by("person__moodle_id"):
            if not may_use_records(enrolment):
                if enrolment.quiz_readings.all():
                    forget_quiz_results(Enrolment.objects.filter(pk=enrolment.pk))
            elif enrolment.active and enrolment.role == Enrolment.Role.STUDENT and enrolment.person.moodle_id:
                students[enrolment.person.moodle_id] = enrolment
        return students

    def keep(
        self, enrolment: Enrolment, module_id: int, answers: Sequence[Answer] | None, stamp: str, grade_stamp: str = ""
    ) -> None:
        """Replace the evidence from one quiz, or with None confirm it."""
        self._learn([answer.question for answer in answers or []])
        with transaction.atomic():
            self._guard()
            if not may_still_keep(enrolment):
                return
            readings = QuizReading.objects.filter(enrolment=enrolment, module_id=module_id)
            fields = {"stamp": stamp, "grade_stamp": grade_stamp, "read_at": timezone.now()}
            if answers is None:
                readings.update(**fields)
                return
            items = self._replace(enrolment, readings.values_list("items", flat=True).first() or {}, answers)
            readings.update_or_create(enrolment=enrolment, module_id=module_id, defaults={**fields, "items": items})

    def keep_only(self, enrolment: Enrolment, module_ids: Collection[int]) -> None:
        """Withdraw the evidence from every other quiz."""
        for reading in enrolment.quiz_readings.all():
            if reading.module_id not in module_ids:
                with transaction.atomic():
                    self._guard()
                    _withdraw(enrolment, list(reading.items))
                    reading.delete()

    def _replace(self, enrolment: Enrolment, before: dict[str, str], answers: Sequence[Answer]) -> dict[str, str]:
        rows = {answer.key: self._rows[answer.question] for answer in answers}
        # Locked, so that a teacher's correction comes wholly before or after this.
        locked = QuizQuestion.objects.filter(pk__in=[row.pk for row in rows.values()]).select_for_update()
        concepts = {row.pk: [c.pk for c in row.concepts.all()] for row in locked.prefetch_related("concepts")}
        items = {key: row.evidence_key for key, row in rows.items()}
        _withdraw(enrolment, [key for key, item in before.items() if items.get(key) != item])
        first_attempts: dict[int, int] = {}
        for answer in sorted(answers, key=lambda answer: (answer.finished, answer.attempt, answer.slot)):
            row, at = rows[answer.key], datetime.fromtimestamp(answer.finished, UTC)
            is_retake = first_attempts.setdefault(row.pk, answer.attempt) != answer.attempt  # a review may have told
            seen = Observation(Source.QUIZ, answer.key, row.evidence_key, concepts[row.pk], answer.score, at, is_retake)
            self.new += record_evidence(enrolment, seen)
        return items

    def _learn(self, questions: list[Question]) -> None:
        """Mapped before their first evidence, which then counts from the moment that it is recorded."""
        if unknown := [question for question in dict.fromkeys(questions) if question not in self._rows]:
            with transaction.atomic():
                self._guard()
                self._rows |= {question: self._row_for(question) for question in unknown}
            map_questions(self.course, self._embedder(), self._guard)

    def _row_for(self, question: Question) -> QuizQuestion:
        """A question keeps its row, and so a teacher's correction, when the plugin comes or goes."""
        rows = self.course.quiz_questions.order_by("pk")
        alike = rows.filter(fingerprint=question.fingerprint)
        if question.moodle_id is None:
            row = alike.first()
        else:
            row = rows.filter(moodle_id=question.moodle_id).first() or alike.filter(moodle_id=None).first()
        if row is None:
            return rows.create(course=self.course, **{**vars(question), "quiz": question.quiz[:255]})
        if row.fingerprint != question.fingerprint:
            rows.filter(pk=row.pk).update(stem=question.stem, fingerprint=question.fingerprint, mapped_with="")
        if row.moodle_id is None and question.moodle_id:
            rows.filter(pk=row.pk).update(moodle_id=question.moodle_id)
        return row


def _withdraw(enrolment: Enrolment, keys: list[str]) -> None:
    if keys:
        withdraw_evidence(Enrolment.objects.filter(pk=enrolment.pk), Source.QUIZ, keys)
