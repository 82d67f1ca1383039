"""Adding, changing and withdrawing a correction. Each takes effect with the next question."""

from contextlib import suppress
from uuid import uuid4

from django.db import transaction
from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from courses.access import EVERYONE
from courses.models import Course
from domain.authority import Authority
from inference.embedding import Embedder
from inference.errors import ModelError
from inference.models import embedder_if_ready
from knowledge.ingest import ingest_sections
from knowledge.models import Document
from knowledge.readers.markdown import markdown_sections
from knowledge.sections import Block, Section
from orchestrator.models import Correction, Job
from orchestrator.tasks import request_job

MAX_QUESTION_CHARACTERS = 300
_KEY_PREFIX = "correction:"  # a sync touches only Moodle's keys


def blocks_of(answer: str) -> tuple[Block, ...]:
    return tuple(block for section in markdown_sections(answer) for block in section.blocks)


def publish(course: Course, question: str, answer: str, replacing: Correction | None = None) -> None:
    """A question has one correction, so a new answer to it replaces the old."""
    namesakes = course.corrections.filter(question__iexact=question)
    earlier = replacing or namesakes.first()
    document = None
    with suppress(ModelError):
        document = _index(course, question, answer, earlier, embedder_if_ready())
    document = document or _index(course, question, answer, earlier, None)  # found by its words until it is embedded
    with transaction.atomic():
        fields = {"question": question, "answer": answer, "changed_on": timezone.localdate()}
        course.corrections.update_or_create(document=document, defaults=fields)
        course.documents.filter(correction__in=namesakes.exclude(document=document)).delete()
        request_job(Job.Kind.STUDY, course)  # finds what it contradicts


@transaction.atomic
def withdraw(correction: Correction) -> None:
    correction.document.delete()
    request_job(Job.Kind.STUDY, correction.course)


def _index(
    course: Course, question: str, answer: str, earlier: Correction | None, embedder: Embedder | None
) -> Document:
    with translation.override(course.language):
        title = _("Your teacher’s answer")
    return ingest_sections(
        course,
        [Section(blocks_of(answer), headings=(question,), locator=question)],
        embedder,
        key=earlier.document.key if earlier else f"{_KEY_PREFIX}{uuid4()}",
        name=f"{title}: {Truncator(question).chars(60)}",
        title=title,
        audience=earlier.document.audience if earlier else EVERYONE,
        facts={"authority": Authority.CORRECTION, "in_outline": False},
    ).document
