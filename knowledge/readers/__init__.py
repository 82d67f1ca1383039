"""Turning a file into sections."""

from pathlib import Path

from knowledge.readers import ocr
from knowledge.readers.backup import read_backup
from knowledge.readers.formats import DOCUMENTS, PICTURES, choose_reader, read_source, suffix_of
from knowledge.readers.scorm import read_scorm
from knowledge.readers.source import Notes, Reader, SourceFile
from knowledge.sections import Refused, Section

_EDITION = 2  # raise it when a reader improves enough for synced files to be fetched again

_ATTACHMENTS = {**DOCUMENTS, ".zip": read_scorm}
READERS = {**_ATTACHMENTS, ".mbz": read_backup}
_MAY_HOLD_SCANS = {".pdf", ".pptx", ".ppsx", ".zip", *PICTURES}


def reader_for(name: str, size: int) -> Reader:
    """For a file attached to a course, where a backup would be last year's, solutions and all. Raises `Refused`."""
    return choose_reader(_ATTACHMENTS, name, size)


def abilities(name: str) -> str:
    """Changes when a file of this name that was read, or refused, might now give more."""
    return " ".join([str(_EDITION), *(ocr.languages() if suffix_of(name) in _MAY_HOLD_SCANS else ())])


def read_file(path: Path, password: str | None = None, language: str = "", notes: Notes | None = None) -> list[Section]:
    """The sections of a file, at least one of which has text. Raises `Refused`."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise Refused("is not a file")
        reader = choose_reader(READERS, path.name, size)
        data = path.read_bytes()
    except OSError as error:
        raise Refused(f"cannot be read: {error.strerror}") from error
    return read_source(reader, SourceFile(data, password, language, notes or Notes()))
