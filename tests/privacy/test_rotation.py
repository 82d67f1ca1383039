import sqlite3
import threading
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from courses.models import Person
from courses.roster import enrol
from orchestrator.models.attachments import AttachmentContent
from storage import rotation
from storage.cipher import KeyRing, new_key
from storage.fields import EncryptedNameField
from tests.attachments.files import ask_with
from tests.privacy.test_raw_dump import decrypted


def keys(action):
    call_command("keys", action, stdout=(output := StringIO()), stderr=StringIO())
    return output.getvalue().strip()


def key_named(name):
    return f"{name}:{new_key().partition(':')[2]}"


OLD, NEW = key_named("retiring"), key_named("fresh")


@pytest.fixture(autouse=True)
def _old_key(settings, transactional_db):
    settings.ENCRYPTION_KEYS = OLD


@pytest.fixture
def _without_zeroing():
    """As in some builds of SQLite."""
    connection.ensure_connection()
    database = connection.connection
    [(usual,)] = database.execute("PRAGMA secure_delete").fetchall()
    database.execute("PRAGMA secure_delete=OFF").fetchall()
    yield
    database.execute(f"PRAGMA secure_delete={usual}").fetchall()


@pytest.mark.usefixtures("_without_zeroing")
def test_after_a_rotation_the_old_key_can_go_and_opens_nothing_in_the_files(ana, course, settings, monkeypatch):
    monkeypatch.setattr(rotation, "BATCH_ROWS", 2)
    ask_with(ana)
    ana.ask("What is overhead?")
    before = decrypted()
    assert AttachmentContent.objects.exists()

    settings.ENCRYPTION_KEYS = f"{NEW},{OLD}"
    assert enrol("ANA", course).person.username == "ana"
    assert "Key retiring is still needed" in keys("status")
    assert "Key retiring can go" in keys("rotate")

    settings.ENCRYPTION_KEYS = NEW
    assert decrypted() == before
    assert not any(b"retiring:" in path.read_bytes() for path in settings.DATA_DIR.glob("*.sqlite3*"))
    assert Person.objects.get(username="ana")
    assert ana.ask("What is a fixed cost?")["citations"]


def test_an_interrupted_rotation_goes_on_where_it_stopped(student, classmate, teacher, settings):
    settings.ENCRYPTION_KEYS = f"{NEW},{OLD}"
    fields = rotation.encrypted_columns()[Person]

    next(rotation.re_encrypt(Person, fields))

    assert [pk for pk, _ in rotation.re_encrypt(Person, fields)] == [classmate.person_id, teacher.person_id]


def test_what_the_tutor_writes_meanwhile_is_not_overwritten(student, settings, monkeypatch):
    Person.objects.update(full_name="Before")
    settings.ENCRYPTION_KEYS = f"{NEW},{OLD}"
    read = EncryptedNameField.from_db_value

    def read_as_the_tutor_writes(*arguments):
        monkeypatch.undo()
        Person.objects.update(full_name="Meanwhile")
        return read(*arguments)

    monkeypatch.setattr(EncryptedNameField, "from_db_value", read_as_the_tutor_writes)
    keys("rotate")

    settings.ENCRYPTION_KEYS = NEW
    assert Person.objects.values_list("username", "full_name").get() == ("ana", "Meanwhile")


@pytest.mark.parametrize(
    ("ring", "says"),
    [(NEW, "lacks: retiring"), (f"{NEW},{key_named('retiring')}", "do not match their key")],
    ids=["missing", "wrong"],
)
def test_a_missing_or_wrong_key_is_reported_and_loses_nothing(student, settings, ring, says):
    settings.ENCRYPTION_KEYS = ring
    with pytest.raises(CommandError, match=says):
        keys("rotate")

    settings.ENCRYPTION_KEYS = OLD
    assert Person.objects.get().username == "ana"


def test_the_log_is_emptied_once_a_reader_lets_go(student):
    name = connection.settings_dict["NAME"]
    with closing(sqlite3.connect(name, check_same_thread=False)) as reader, connection.cursor() as cursor:
        reader.executescript("BEGIN; SELECT * FROM courses_person")
        cursor.execute("PRAGMA busy_timeout=0").fetchall()  # refused at once, as during another's checkpoint
        (letting_go := threading.Timer(1, reader.rollback)).start()
        try:
            assert rotation.drop_replaced_copies()
        finally:
            letting_go.join()
            cursor.execute("PRAGMA busy_timeout=30000")

    assert Path(f"{name}-wal").stat().st_size == 0


def test_a_new_key_fits_the_ring_but_a_repeated_id_does_not():
    assert len(KeyRing(f"{keys('new')},{OLD}").key_ids) == 2
    with pytest.raises(ValueError, match="two encryption keys"):
        KeyRing(f"{key_named('retiring')},{OLD}")
