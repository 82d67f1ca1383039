"""Adding, replacing and removing a course's material."""

import hashlib
import json
import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass
from enum import StrEnum
from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.access import EVERYONE
from courses.models import Course
from domain.authority import Authority
from domain.bloom import Bloom, level_of_passage
from domain.vocabulary import Language
from inference.embedding import Embedder
from knowledge.conflicts import carry_dates_over
from knowledge.exclusion import audience_in_force
from knowledge.models import Document, Passage
from knowledge.originals import keep_original
from knowledge.passages import Excerpt, cut
from knowledge.readers import read_file
from knowledge.readers.source import Notes
from knowledge.sections import Refused, Section
from knowledge.terms import language_of
from storage import writing

Progress = Callable[[int, int], None]  # passages embedded so far, and in all

_BATCH = 32


class Change(StrEnum):
    ADDED = "added"
    REPLACED = "replaced"
    UNCHANGED = "unchanged"


@dataclass(frozen=True)
class Ingested:
    document: Document
    change: Change
    passages: int


class Cut:
    """A text made ready to store. That takes seconds for a book, so do it before opening a transaction."""

    def __init__(self, course: Course, sections: Sequence[Section]) -> None:
        excerpts = cut(sections)
        if not excerpts:
            raise Refused("has no text to index")
        self.digest = _digest(excerpts)
        self.passages = [_passage(position, excerpt) for position, excerpt in enumerate(excerpts)]
        self.language = language_of(" ".join(excerpt.text for excerpt in excerpts), Language(course.language))


def ingest_file(
    course: Course,
    path: Path,
    embedder: Embedder | None,
    *,
    audience: str | None = None,
    password: str | None = None,
    authority: Authority | None = None,
    author: str | None = None,
    year: int | None = None,
    progress: Progress | None = None,
    reading: Callable[[str], None] = lambda line: None,
) -> Ingested:
    """Index a file. One that was indexed before keeps whatever is not given here. Raises `Refused`."""
    notes = Notes(progress=reading)
    sections = read_file(path, password, course.language, notes)
    key, name = file_key(path), _printable(path.name)
    known = course.documents.filter(key=key).first()
    if known is None:
        # The same name and text under another path: the file was moved or copied.
        known = course.documents.filter(name=name, url="", digest=_digest(cut(sections))).first()
        if known:
            course.documents.filter(pk=known.pk).update(key=key)
            course.exclusions.filter(key=key).delete()
            course.exclusions.filter(key=known.key).update(key=key)
    given = {"authority": authority, "author": author, "year": year}
    facts: dict[str, object] = {} if known else {"author": notes.author, "year": notes.year}
    facts |= {field: value for field, value in given.items() if value is not None}
    ingested = ingest_sections(
        course,
        sections,
        embedder,
        key=key,
        name=name,
        title=title_of(sections[0]) or Path(name).stem,
        audience=audience or (known.audience if known else EVERYONE),
        facts={**facts, "omissions": "\n".join(notes.omissions)},
        progress=progress,
    )
    keep_original(ingested.document, path.read_bytes(), may_be_locked=password is not None)
    return ingested


def ingest_sections(
    course: Course,
    sections: Sequence[Section] | Cut,
    embedder: Embedder | None,
    *,
    key: str,
    name: str,
    title: str,
    url: str = "",
    audience: str = EVERYONE,
    facts: Mapping[str, object] | None = None,
    progress: Progress | None = None,
) -> Ingested:
    """Make these sections the document with this key, all at once or not at all.

    `facts` are further fields of the document. With no embedder it is found by its words alone, until
    `refresh_vectors`. Raises `Refused` and `ModelError`.
    """
    text = sections if isinstance(sections, Cut) else Cut(course, sections)
    passages = text.passages
    details: dict[str, object] = {"name": name, "title": title, "url": url, "audience": audience, **(facts or {})}
    details["digest"] = text.digest
    known = course.documents.filter(key=key).first()
    if known and known.digest == details["digest"] and (embedder is None or known.embedder_name == embedder.name):
        amend(known, **details)
        return Ingested(known, Change.UNCHANGED, len(passages))

    if known:
        carry_dates_over(known, passages)
    if embedder:
        _embed(passages, embedder, progress)
    details |= {
        "language": text.language,
        "embedder_name": embedder.name if embedder else "",
        "revision": _new_revision(),
        "changed_at": known.changed_at if known and known.digest == details["digest"] else timezone.now(),
    }
    with transaction.atomic():
        list(course.documents.select_for_update().filter(key=key).values_list("pk"))
        details["audience"] = audience_in_force(course.pk, key, audience)
        document, created = course.documents.update_or_create(key=key, defaults=details)
        document.passages.all().delete()
        for passage in passages:
            passage.document = document
        Passage.objects.bulk_create(passages, batch_size=500)
    return Ingested(document, Change.ADDED if created else Change.REPLACED, len(passages))


@transaction.atomic
def amend(document: Document, **details: object) -> None:
    """Change what is known about a document, apart from its text."""
    if "audience" in details:
        Document.objects.select_for_update().filter(pk=document.pk).values_list("pk").first()
        details["audience"] = audience_in_force(document.course_id, document.key, str(details["audience"]))
    if any(getattr(document, field) != value for field, value in details.items()):
        Document.objects.filter(pk=document.pk, digest=document.digest).update(**details, revision=_new_revision())
        document.refresh_from_db()


@transaction.atomic
def exclude(document: Document, *, excluded: bool = True) -> None:
    """Keep it from everyone at once, whatever a sync or indexing does later; or give it its audience back."""
    current = Document.objects.select_for_update().get(pk=document.pk)
    if excluded:
        current.course.exclusions.get_or_create(key=current.key)
    else:
        current.course.exclusions.filter(key=current.key).delete()
    amend(current, audience=current.audience)


def refresh_vectors(course: Course, embedder: Embedder, progress: Progress | None = None) -> int:
    """Embed again, from their stored passages, the documents that another model embedded. Returns how many."""
    stale = list(course.documents.exclude(embedder_name=embedder.name))
    for document in stale:
        passages = list(document.passages.all())
        _embed(passages, embedder, progress)
        with transaction.atomic():
            # If the document was replaced meanwhile, these are no longer its passages.
            untouched = course.documents.filter(pk=document.pk, revision=document.revision)
            if untouched.update(embedder_name=embedder.name, revision=_new_revision()):
                for passage in passages:  # `bulk_update` would keep the lock several times as long
                    writing.update(Passage, {"id": passage.pk}, vector=passage.vector)
    return len(stale)


def documents_called(course: Course, name_or_path: str) -> QuerySet[Document]:
    """All the documents that have this name or, failing that, the one that came from this path."""
    by_path = course.documents.filter(key=file_key(Path(name_or_path)))
    by_name = course.documents.filter(name=_printable(name_or_path))
    return by_name if by_name.exists() else by_path


def file_key(path: Path) -> str:
    return _printable(os.path.realpath(path))


def _printable(file_name: str) -> str:
    """A file's name may hold bytes that are not text, which no database accepts."""
    return os.fsencode(file_name).decode(errors="backslashreplace")


def title_of(first: Section) -> str:
    """A glossary's first term is not its title."""
    return next((heading for heading in first.headings if heading != first.term), "")


def _passage(position: int, excerpt: Excerpt) -> Passage:
    bloom = Bloom.REMEMBER if excerpt.term else level_of_passage(excerpt.text, "".join(excerpt.headings[-1:]))
    return Passage(position=position, bloom=bloom, **vars(excerpt))


def _embed(passages: list[Passage], embedder: Embedder, progress: Progress | None) -> None:
    for start in range(0, len(passages), _BATCH):
        batch = passages[start : start + _BATCH]
        vectors = embedder.embed([". ".join([*passage.headings[-1:], passage.text]) for passage in batch])
        for passage, vector in zip(batch, vectors, strict=True):
            passage.vector = vector.astype("<f4").tobytes()
        if progress:
            progress(start + len(batch), len(passages))


def _digest(excerpts: list[Excerpt]) -> str:
    return hashlib.sha256(json.dumps([astuple(excerpt) for excerpt in excerpts]).encode()).hexdigest()


def _new_revision() -> str:
    return secrets.token_hex(8)
