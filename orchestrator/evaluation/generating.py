"""Generated questions: the stored ones where a passage has any, and new ones for the rest."""

from contextlib import ExitStack
from functools import cached_property

from agents import examiner
from agents.examiner import WrittenQuestion
from courses.models import Course
from inference.chat import ChatModel, Usage
from inference.errors import ContentFiltered, EmptyAnswer, MalformedAnswer, ModelUnavailable
from inference.models import chat_model, has_chat_endpoint, is_local_chat_model, using_chat_model
from knowledge.models import PassageQuestions
from orchestrator.evaluation.cases import Case, Cases, CaseSet, shuffled
from orchestrator.evaluation.material import CourseMaterial, KnownPassage
from orchestrator.evaluation.report import SetKind
from orchestrator.evaluation.request import Origin, Progress, Request
from storage.connections import release_connection

_FEWEST_WORDS = 15  # less is a caption or a lead-in, unless it is a glossary's entry
_STAGE = "Writing questions"


class _Writer:
    """Loads the chat model only when a passage needs it, and goes on by code once it is unavailable."""

    def __init__(self, model_name: str, material: CourseMaterial, models: ExitStack) -> None:
        self._model_name = model_name
        self._material = material
        self._models = models
        self.outage = ""
        self.rejected = 0

    def write(self, passage: KnownPassage) -> PassageQuestions:
        """A row with no writer leaves the passage to code."""
        writer, questions = self._by_model(passage)
        written = [question.model_dump() for question in questions]
        return PassageQuestions(
            document_id=passage.document_id, digest=passage.digest, writer=writer, questions=written
        )

    def cases(self, passage: KnownPassage, row: PassageQuestions) -> list[Case]:
        """Code's questions cost nothing and follow the concept graph, so they are written anew each time."""
        targets = (self._material.target_of(passage),)
        if row.writer:
            return [Case(stored["text"], targets, stored["answer"], passage.document_id) for stored in row.questions]
        return [
            Case(question.text, targets, document_id=passage.document_id, is_weak=question.is_weak)
            for question in examiner.questions_by_code(passage.excerpt, self._counts)
        ]

    def _by_model(self, passage: KnownPassage) -> tuple[str, list[WrittenQuestion]]:
        try:
            if self.outage or self._model is None:
                return "", []
            release_connection()
            if questions := examiner.questions_by_model(passage.excerpt, self._model, Usage()):
                return self._model.name, questions
        except ModelUnavailable as error:
            self.outage = str(error)
            return "", []
        except (ContentFiltered, EmptyAnswer, MalformedAnswer):
            pass  # counted with those whose questions fail the checks
        self.rejected += 1
        return "", []

    @cached_property
    def _model(self) -> ChatModel | None:
        return chat_model("examiner") if self._models.enter_context(using_chat_model(self._model_name)) else None

    @cached_property
    def _counts(self) -> examiner.PhraseCounts:
        return examiner.PhraseCounts([passage.excerpt for passage in self._material.passages])


def generated_cases(course: Course, request: Request, material: CourseMaterial, progress: Progress, size: int) -> Cases:
    if Origin.GENERATED not in request.origins:
        return Cases()
    rows = PassageQuestions.objects.filter(document__course=course)
    stored = {} if request.rewrite else {(row.document_id, row.digest): row for row in rows}
    by_text = {passage.digest: passage for passage in material.passages if _is_worth_asking_about(passage)}
    total = min(size, len(by_text) * examiner.QUESTIONS_PER_PASSAGE)
    written: list[tuple[str, Case]] = []
    with ExitStack() as models:
        writer = _Writer(request.examiner, material, models)
        for digest in shuffled(by_text, request.seed, str):
            if len(written) >= total:
                break
            progress(_STAGE, len(written), total)
            passage = by_text[digest]
            if (row := stored.get((passage.document_id, digest))) is None:
                row = writer.write(passage)
                if not writer.outage:  # or the stand-ins would stay for good
                    _store(row, course)
            written += [(row.writer, case) for case in writer.cases(passage, row)]
    progress(_STAGE, total, total)
    notes = _notes(writer)
    could_write = (has_chat_endpoint() or is_local_chat_model(request.examiner)) and request.examiner.lower() != "none"
    if could_write and not notes and written and not any(name for name, _ in written):
        notes.append("Code wrote the generated questions in an earlier run. With --rewrite, the chat model does.")
    return Cases(_by_kind(written[:total]), notes)


def _is_worth_asking_about(passage: KnownPassage) -> bool:
    return bool(passage.excerpt.term) or len(passage.excerpt.text.split()) >= _FEWEST_WORDS


def _store(row: PassageQuestions, course: Course) -> None:
    """One short write for each passage, so that an interrupted run keeps its work and no turn waits for a lock."""
    if course.documents.filter(pk=row.document_id).exists():  # a sync may have removed it meanwhile
        PassageQuestions.objects.update_or_create(
            document_id=row.document_id, digest=row.digest, defaults={"writer": row.writer, "questions": row.questions}
        )


def _by_kind(written: list[tuple[str, Case]]) -> list[CaseSet]:
    writers = ", ".join(sorted({writer for writer, _ in written if writer}))
    sets = [
        CaseSet(SetKind.BY_MODEL, writers, [case for writer, case in written if writer]),
        CaseSet(SetKind.BY_CODE, "", [case for writer, case in written if not writer]),
    ]
    return [case_set for case_set in sets if case_set.cases]


def _notes(writer: _Writer) -> list[str]:
    notes = []
    if writer.outage:
        notes.append(f"The chat model could not write questions, so code stood in for this run. {writer.outage}")
    if writer.rejected:
        notes.append(f"Passages on which the chat model wrote no usable question, so that code did: {writer.rejected}.")
    return notes
