"""Keeping a course's graded work."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction

from courses.models import Course
from domain.text import fold
from learners.models import GradedWork


@dataclass(frozen=True)
class Work:
    """Its dates are the widest that any student may have, with late work, overrides and extensions. None: no limit."""

    module_id: int
    kind: str  # "assignment" or "quiz"
    title: str
    texts: list[str]  # plain text with its line breaks: a description and attachments, or the stems in their order
    audience: str
    opens_at: datetime | None
    closes_at: datetime | None


@transaction.atomic
def store_work(course: Course, works: Sequence[Work], kind: str) -> bool:
    """Replace the synced work of one kind, keeping the teacher's help levels. True if there is new text to embed."""
    synced = course.graded_work.filter(kind=kind, module_id__isnull=False)
    synced.exclude(module_id__in=[work.module_id for work in works]).delete()
    rows = {row.module_id: row for row in synced.select_for_update()}
    changed = False
    for work in works:
        row = rows.setdefault(work.module_id, GradedWork(course=course, module_id=work.module_id, kind=kind))
        row.title, row.audience, row.opens_at, row.closes_at = work.title, work.audience, work.opens_at, work.closes_at
        changed |= set_texts(row, work.texts)
        row.save()
    return changed


def texts_of(work: GradedWork) -> list[str]:
    return list(json.loads(work.texts or "[]"))


def set_texts(work: GradedWork, texts: Sequence[str]) -> bool:
    """Without saving. True if they are new."""
    if work.revision and texts_of(work) == list(texts):
        return False
    work.texts, work.notes, work.embedder_name, work.revision = json.dumps(list(texts)), "", "", new_revision()
    return True


def new_revision() -> str:
    return secrets.token_hex(8)


def declare_work(course: Course, title: str, text: str, **details: object) -> GradedWork:
    """Work that is not in Moodle. The same title replaces it, and keeps the details that are not given."""
    work = declared_as(course, title) or GradedWork(course=course)
    for field, value in {"title": title, **details}.items():
        setattr(work, field, value)
    set_texts(work, [text])
    work.full_clean()
    work.save()
    return work


def declared_as(course: Course, title: str) -> GradedWork | None:
    declared = course.graded_work.filter(module_id=None)
    return next((work for work in declared if fold(work.title) == fold(title)), None)
