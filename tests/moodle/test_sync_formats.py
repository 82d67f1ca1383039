from datetime import UTC, datetime

import pytest

from knowledge.models import Passage
from tests.knowledge.readers.files import mixed_pdf, needs_tesseract
from tests.moodle.course_states import downloads, module_in, text_of
from tests.moodle.replay import RECORDINGS, recording
from tests.moodle.synced import sync, sync_recorded_course


def attach(moodle, name, path, modified=1700000000):
    """In place of the course's PDF."""
    contents, download = recording("contents_c2.service"), recording("download_pdf.service")
    module_in(contents, 5)["contents"][0] |= {"filename": name, "timemodified": modified}
    download["body"]["_saved_as"] = str(path)
    moodle.prefer(contents, download)


def test_entries_are_terms_and_files_keep_moodles_date(moodle, tmp_path):
    (tmp_path / "talk").write_text("WEBVTT\n\n01:15.000 --> 01:17.000\nRent is fixed.")
    attach(moodle, "talk.vtt", tmp_path / "talk")

    talk = sync_recorded_course("ACC201").documents.get(name="talk.vtt")

    assert (talk.changed_at, talk.passages.get().anchor) == (datetime.fromtimestamp(1700000000, UTC), "t=75")
    assert Passage.objects.get(term="Sunk cost").locator == "Sunk cost"


def test_saving_the_same_text_again_keeps_its_date(moodle, tmp_path):
    (tmp_path / "notes").write_text("Rent is fixed.")
    attach(moodle, "notes.txt", tmp_path / "notes")
    course = sync_recorded_course("ACC201")
    before = course.documents.get(name="notes.txt")

    attach(moodle, "notes.txt", tmp_path / "notes", modified=1800000000)
    sync(course)

    after = course.documents.get(name="notes.txt")
    assert (after.changed_at, after.stamp == before.stamp) == (before.changed_at, False)


@pytest.mark.parametrize(
    ("name", "cause"), [("old.mbz", "is a course backup"), ("old.zip", "not a SCORM"), ("bank.txt", "question bank")]
)
def test_an_attached_backup_or_question_bank_is_not_indexed(moodle, tmp_path, name, cause):
    (tmp_path / "bank").write_text("Which is fixed? {=Rent ~Flour}")
    attach(moodle, name, tmp_path / "bank" if name == "bank.txt" else RECORDINGS / "backup_ACC201.mbz")

    course = sync_recorded_course("ACC201")

    assert not course.documents.filter(name=name).exists()
    assert cause in course.sync_problems


@needs_tesseract("eng")
def test_a_scanned_page_is_reported_until_tesseract_comes_and_is_then_read(moodle, tmp_path, monkeypatch):
    (tmp_path / "scan").write_bytes(mixed_pdf())
    attach(moodle, "scan.pdf", tmp_path / "scan")
    with monkeypatch.context() as without_tesseract:
        without_tesseract.setenv("PATH", "")
        course = sync_recorded_course("ACC201")
        sync(course)
    assert "Left out of scan.pdf in “Break-even notes (PDF)”: Page 3" in course.sync_problems
    moodle.calls.clear()

    sync(course)

    assert downloads(moodle) == ["Break-even%20notes.pdf"]
    assert "Flour is a variable cost of the bakery." in text_of(course)
    assert "scan.pdf" not in course.sync_problems
