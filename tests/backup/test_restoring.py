import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError
from django.db import connection

from courses.models import Course, Enrolment, Person, Site
from courses.roster import enrol
from storage.backup import tables
from storage.backup.archive import MANIFEST
from storage.cipher import new_key
from tests.backup.support import contents, ela, empty_the_database
from tests.console.staff import signed_in
from tests.term.test_ending import fill
from toolbox import audit


@pytest.fixture
def file(transactional_db, tmp_path):
    return tmp_path / "tutor.zip"


def rewritten(file, member, change):
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(copy := file.with_name("changed.zip"), "w") as archive:
        for name, data in (members | {member: change(members[member])}).items():
            archive.writestr(name, data)
    return copy.read_bytes()


def test_every_table_comes_back_and_the_tutor_goes_on(ana, student, outsider, teacher, course, file, settings):
    earlier = ana.ask("What is overhead in my marmalade factory?")
    audit.record(student, "grades")
    fill(outsider, {Course: outsider.course, Site: course.site})
    sign_in = signed_in(teacher).session.session_key
    erased = enrol("gone", course)
    Person.objects.filter(pk=erased.person_id).delete()
    before, head = contents(), ela("audit", "verify")

    ela("backup", file)
    empty_the_database()
    ela("restore", file)

    assert contents() == before
    assert ela("audit", "verify", head) == head
    assert ana.http.get(f"/api/v1/turns/{earlier['id']}").json()["reply"] == earlier["reply"]
    assert ana.ask("What is a fixed cost?")["citations"]
    assert enrol("new", course).pk > erased.pk
    with zipfile.ZipFile(file) as archive:
        text = b"".join(map(archive.read, archive.namelist())).decode()
    for secret in "marmalade", settings.ENCRYPTION_KEYS.partition(":")[2], settings.SECRET_KEY, sign_in:
        assert secret not in text
    assert file.stat().st_mode & 0o077 == 0


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(file, course, student, monkeypatch):
    read, written = tables.read, []

    def write():
        written.append(enrol(f"late{len(written)}", course))
        connection.close()

    def read_after_a_write(model):
        if model.__name__ in {"Person", "Enrolment"}:
            with ThreadPoolExecutor(1) as pool:
                pool.submit(write).result()
        return read(model)

    monkeypatch.setattr(tables, "read", read_after_a_write)
    ela("backup", file)
    empty_the_database()
    ela("restore", file)

    assert (len(written), Person.objects.count(), Enrolment.objects.count()) == (2, 1, 1)


def test_a_backup_from_before_some_migrations_is_brought_up_to_date(file, student):
    User.objects.create_superuser("root")
    try:
        ela("migrate", "contenttypes", "0001", "--skip-checks")  # it had a column more, and later ones depend on it
        ela("backup", file)
    finally:
        ela("migrate", "--skip-checks")
    empty_the_database()

    ela("restore", file)

    ela("migrate", "--check", "--skip-checks")
    assert b'"name"' in zipfile.ZipFile(file).read(MANIFEST)
    assert (User.objects.get().username, Person.objects.get().username) == ("root", "ana")


def test_a_refused_restore_says_why_and_changes_nothing(file, student, settings):
    ela("backup", file)
    whole, keys, bad = file.read_bytes(), settings.ENCRYPTION_KEYS, file.with_name("bad.zip")
    key_id = keys.partition(":")[0]
    people = zipfile.ZipFile(file).getinfo("tables/courses_person.jsonl")
    inside = people.header_offset + 100

    def with_manifest(**changes):
        return rewritten(file, MANIFEST, lambda text: json.dumps(json.loads(text) | changes))

    def refused(data, says, keys=keys):
        settings.ENCRYPTION_KEYS, before = keys, contents()
        bad.write_bytes(data)
        with pytest.raises(CommandError, match=says):
            ela("restore", bad)
        assert contents() == before

    refused(whole, "not empty")
    empty_the_database()
    for damaged in b"", b"hello", whole[: len(whole) // 2], whole[:-5], whole[:inside] + b"xx" + whole[inside + 2 :]:
        refused(damaged, "damaged, cut off or not a backup")
    refused(rewritten(file, people.filename, lambda rows: b""), "damaged")
    refused(with_manifest(format=2), "later release")
    refused(with_manifest(migrations=[["courses", "9999_future"]]), "later release")
    refused(whole, f"missing or different here: {key_id}", new_key())
    refused(whole, f"missing or different here: {key_id}", f"{key_id}:{new_key().partition(':')[2]}")
    refused(rewritten(file, people.filename, lambda row: row.replace(b'""', b"null")), "refused a row of courses_per")
    with pytest.raises(CommandError, match="Cannot read"):
        ela("restore", file.with_name("absent.zip"))

    ela("restore", file)
    assert Person.objects.get().username == "ana"


def test_a_failed_backup_leaves_no_file_and_replaces_none(file, student, monkeypatch):
    def disk_full(model):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(tables, "read", disk_full)
    for path, says in (file, "No space left"), (file / "deeper.zip", "Cannot write"):
        with pytest.raises(CommandError, match=says):
            ela("backup", path)
    assert list(file.parent.iterdir()) == []

    file.write_text("mine")
    with pytest.raises(CommandError, match="exists already"):
        ela("backup", file)
    assert file.read_text() == "mine"
