"""Keeping each work's profile up to date, and reading it back."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np
from django.db.models import QuerySet
from pydantic import BaseModel

from courses.access import module_audience
from courses.models import Course
from inference.embedding import Embedder
from knowledge.models import Document, Passage
from knowledge.models.material import EXCLUDED
from learners.graded.problems import problems_in
from learners.graded.profiles import Background, Profile, profile_of
from learners.graded.storing import new_revision, texts_of
from learners.models import GradedWork

_WORKS_IN_MEMORY = 512


class _Notes(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    basis: str = ""  # a digest of what they were made from
    particulars: frozenset[str] = frozenset()
    identifiers: frozenset[str] = frozenset()
    vectors: bytes = b""  # little-endian 16-bit floats
    material: bytes = b""
    rows: int = 0


def study_work(course: Course, embedder: Embedder | None, checkpoint: Callable[[], None] = lambda: None) -> int:
    """Returns how many works needed it. Raises `ModelError`."""
    name = embedder.name if embedder else ""
    material = sorted(course.documents.values_list("digest", flat=True))
    works = list(course.graded_work.all())
    background = cache(lambda: _background(course, works))
    studied = 0
    for work in works:
        basis = hashlib.sha256(ascii((name, work.title, material)).encode()).hexdigest()
        if _notes_of(work).basis == basis:
            continue
        profile = profile_of(work.title, texts_of(work), background(), embedder)
        notes = _Notes(basis=basis, particulars=profile.particulars, identifiers=profile.identifiers)
        if profile.vectors is not None:
            notes.vectors, notes.rows = profile.vectors.astype("<f2").tobytes(), len(profile.vectors)
        if profile.material is not None:
            notes.material = profile.material.astype("<f2").tobytes()
        checkpoint()
        # Its text may have been replaced in the meantime.
        studied += GradedWork.objects.filter(pk=work.pk, revision=work.revision).update(
            notes=notes.model_dump_json(), embedder_name=name, revision=new_revision()
        )
    return studied


def own_documents(work: GradedWork) -> QuerySet[Document]:
    audiences = [module_audience(work.module_id, restricted=each) for each in (False, True)] if work.module_id else []
    audiences += [EXCLUDED + audience for audience in audiences]
    return Document.objects.filter(course=work.course_id, audience__in=audiences)


def stored_profile(work: GradedWork, embedder_name: str) -> Profile:
    """With vectors only if that embedder made them."""
    return _read_profile(work.pk, work.revision, embedder_name)


@lru_cache(maxsize=_WORKS_IN_MEMORY)
def _read_profile(pk: int, revision: str, embedder_name: str) -> Profile:
    work = GradedWork.objects.filter(pk=pk).first() or GradedWork()
    notes = _notes_of(work)
    profile = Profile(work.title, problems_in(texts_of(work)), notes.particulars, identifiers=notes.identifiers)
    if work.embedder_name != embedder_name or notes.rows != len(profile.phrases()):
        return profile
    vectors = np.frombuffer(notes.vectors, "<f2").astype(np.float32).reshape(notes.rows, -1)
    material = np.frombuffer(notes.material, "<f2").astype(np.float32).reshape(-1, vectors.shape[1])
    return replace(profile, vectors=vectors, material=material if len(material) else None)


def _background(course: Course, works: list[GradedWork]) -> Background:
    own = [pk for work in works for pk in own_documents(work).values_list("pk", flat=True)]
    passages = Passage.objects.filter(document__course=course).exclude(document__in=own).order_by("pk")
    return Background([" ".join([*above, text]) for above, text in passages.values_list("headings", "text")])


def _notes_of(work: GradedWork) -> _Notes:
    return _Notes.model_validate_json(work.notes or "{}")
