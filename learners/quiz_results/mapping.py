"""Which concepts a question bears on. Code maps it from its stem, until a teacher corrects it."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from django.db import transaction

from courses.access import EVERYONE, Clearance
from courses.models import Course
from domain.vocabulary import Language
from inference.embedding import Embedder, Vectors
from inference.errors import ModelError
from knowledge.graph import explore, visible_concepts
from knowledge.models import ConceptGraph
from knowledge.terms import language_of
from learners.mastery import remap_item
from learners.models import QuizQuestion

MOST_CONCEPTS = 3


def map_questions(course: Course, embedder: Embedder | None, guard: Callable[[], None] = lambda: None) -> int:
    """Map those that are new, edited or older than the graph, and say how many. `guard` runs before each write."""
    revision = ConceptGraph.objects.filter(course=course).values_list("revision", flat=True).first()
    if revision is None:
        return 0
    waiting = course.quiz_questions.filter(corrected=False)
    # Without the embedder, a map that was made with it is better than a new one.
    done = {"mapped_with": f"{revision} {embedder.name}"} if embedder else {"mapped_with__startswith": revision}
    questions = list(waiting.exclude(**done))
    if not questions:
        return 0
    vectors, embedder_name = _embed(questions, embedder)
    clearance = _of_any_student(course)
    core = {concept.id for concept in visible_concepts(clearance) if concept.core}
    for question, vector in zip(questions, vectors, strict=True):
        language = language_of(question.stem, Language(course.language))
        found = explore(clearance, question.stem, language, vector, embedder_name).concepts if question.stem else []
        with transaction.atomic():
            guard()
            # A teacher or a sync may have come first.
            same = waiting.filter(pk=question.pk, fingerprint=question.fingerprint)
            if same.update(mapped_with=f"{revision} {embedder_name}"):
                _assign(question, ([concept for concept in found if concept in core] or found)[:MOST_CONCEPTS])
    return len(questions)


@transaction.atomic
def correct_question(question: QuizQuestion, concept_ids: Sequence[int]) -> None:
    """No sync or new graph undoes this. With no concepts, its answers count for nothing."""
    QuizQuestion.objects.filter(pk=question.pk).update(corrected=True)
    _assign(question, list(question.course.concepts.filter(pk__in=concept_ids).values_list("pk", flat=True)))


def restore_question(question: QuizQuestion) -> None:
    """Hand it back to `map_questions`."""
    QuizQuestion.objects.filter(pk=question.pk).update(corrected=False, mapped_with="")


def _assign(question: QuizQuestion, concept_ids: list[int]) -> None:
    question.concepts.set(concept_ids)
    remap_item(question.course, question.evidence_key, concept_ids)


def _embed(questions: list[QuizQuestion], embedder: Embedder | None) -> tuple[Sequence[Vectors | None], str]:
    if embedder:
        with suppress(ModelError):
            return list(embedder.embed([question.stem or question.quiz for question in questions])), embedder.name
    return [None] * len(questions), ""


def _of_any_student(course: Course) -> Clearance:
    """The map is the same for everyone. Each student's own clearance decides which concepts they are shown."""
    audiences = course.documents.values_list("audience", flat=True).distinct()
    modules = frozenset(int(module) for audience in audiences if (module := audience.partition(":")[2]).isdigit())
    return Clearance(course.pk, frozenset({EVERYONE}), modules)
