"""Files that teachers upload. They wait in the database, so that any worker can index them."""

from collections.abc import Callable
from pathlib import PurePath

from django.db import transaction
from django.db.models import F

from courses.models import Course
from domain.authority import Authority
from knowledge.ingest import Cut, ingest_sections, title_of
from knowledge.models import Document, Upload
from knowledge.originals import keep_original
from knowledge.readers import READERS
from knowledge.readers.formats import choose_reader, read_source
from knowledge.readers.source import Locked, Notes, SourceFile
from knowledge.sections import Refused, Section

KEY_PREFIX = "upload:"
MOST_TRIES = 2


def check_upload(name: str, size: int) -> None:
    """What can be told without opening it. Raises `Refused`."""
    choose_reader(READERS, name, size)
    if not size:
        raise Refused("is empty")


@transaction.atomic
def store_upload(course: Course, name: str, data: bytes, audience: str, authority: Authority) -> Upload:
    """In place of the upload with this name, or of the one such file that `ela ingest` read."""
    Course.objects.select_for_update().get(pk=course.pk)
    earlier = course.uploads.filter(name=name)
    ingested = course.documents.filter(name=name, key__startswith="/")
    keys = list(earlier.values_list("key", flat=True)) or list(ingested.values_list("key", flat=True))
    earlier.delete()
    key = keys[0] if len(keys) == 1 else KEY_PREFIX + name
    return course.uploads.create(key=key, name=name, data=data, audience=audience, authority=authority)


@transaction.atomic
def delete_upload(upload: Upload) -> None:
    """With its document, which may be that of an earlier version."""
    course, key = upload.course, upload.key
    upload.delete()
    course.documents.filter(key=key).delete()
    course.exclusions.filter(key=key).delete()


def index_next_upload(course: Course, checkpoint: Callable[[], None]) -> Upload.State | None:
    """What became of it, or None if none waits. It is found by its words alone until `refresh_vectors`."""
    upload = course.uploads.filter(state__in=Upload.UNFINISHED).order_by("pk").first()
    if upload is None:
        return None
    row = Upload.objects.filter(pk=upload.pk)
    row.update(state=Upload.State.READING, tries=F("tries") + 1)
    notes = Notes(progress=lambda line: checkpoint())
    try:
        sections = _read(upload, notes)
        text, title = Cut(course, sections), title_of(sections[0]) or PurePath(upload.name).stem
        with transaction.atomic():
            checkpoint()
            if row.update(state=Upload.State.READY):  # unless it was replaced or deleted meanwhile
                keep_original(_ingest(upload, text, title, notes), bytes(upload.data))
    except Refused as cause:
        checkpoint()
        row.update(state=Upload.State.FAILED, problem=str(cause), data=b"")
        return Upload.State.FAILED
    return Upload.State.READY


def _read(upload: Upload, notes: Notes) -> list[Section]:
    if upload.tries >= MOST_TRIES:  # it may be what stops the workers, and must not keep the others out
        raise Refused("could not be read to the end; split it")
    source = SourceFile(bytes(upload.data), None, upload.course.language, notes)
    try:
        return read_source(choose_reader(READERS, upload.name), source)
    except Locked:
        raise Refused("is locked; upload a copy without a password") from None


def _ingest(upload: Upload, text: Cut, title: str, notes: Notes) -> Document:
    facts: dict[str, object] = {"authority": upload.authority, "omissions": "\n".join(notes.omissions)}
    if not upload.course.documents.filter(key=upload.key).exists():
        facts |= {"author": notes.author, "year": notes.year}
    return ingest_sections(
        upload.course,
        text,
        None,
        key=upload.key,
        name=upload.name,
        title=title,
        audience=upload.audience,
        facts=facts,
    ).document
