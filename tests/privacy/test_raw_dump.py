"""What someone who has the database and the data folder, but no keys, can read."""

import re

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.core.exceptions import FieldError
from django.db import IntegrityError, connection

from courses.models import Person
from learners.models import Submission
from storage.rotation import encrypted_columns
from tests.moodle.replay import RECORDS_TOKEN
from tests.moodle.synced import sync, sync_recorded_course
from tests.privacy.busy_course import KEPT, NOT_KEPT, TEACHER, use_everything
from tests.support import Chat


def tables_holding(word):
    with connection.cursor() as cursor:
        return {
            table
            for table in connection.introspection.table_names()
            if re.search(word, str(cursor.execute(f'SELECT * FROM "{table}"').fetchall()), re.IGNORECASE)
        }


def decrypted():
    tables = encrypted_columns().items()
    return str([list(model._base_manager.values_list(*(f.name for f in fields))) for model, fields in tables]).lower()


def test_nothing_that_a_student_wrote_or_was_told_can_be_read(transactional_db, course, material, model, settings):
    chat = use_everything(course, model)

    with_keys = decrypted()
    assert [what for what, word in KEPT.items() if word not in with_keys] == []
    assert (LogEntry.objects.count(), Session.objects.count()) == (2, 2)
    words = KEPT | NOT_KEPT | {"token": chat.token.lower()}
    assert {what: tables for what, word in words.items() if (tables := tables_holding(word))} == {}
    # The files also hold what was deleted or replaced, and sessions are only packed, not encrypted.
    files = b"".join(path.read_bytes() for path in settings.DATA_DIR.rglob("*") if path.is_file())
    readable = (files + str([each.get_decoded() for each in Session.objects.all()]).encode()).lower()
    assert b"cost accounting" in readable
    assert [what for what, word in words.items() if word.encode() in readable] == []
    assert tables_holding(TEACHER) == {"auth_user", "courses_staffread"}  # an account, and what it read


def test_names_and_records_from_moodle_cannot_be_read(moodle):
    course = sync_recorded_course("ACC201")
    Person.objects.update(records_consent=True)
    sync(course)
    reply = Chat(course.enrolments.get(person__username="ana")).ask("What are my grades?")["reply"]

    people = Person.objects.all()
    names = {person.full_name for person in people} | {person.email for person in people if person.email}
    assert len(names) > len(people) > 3
    assert Submission.objects.exists()
    secrets = [*names, "'chloe'", max(reply.splitlines(), key=len), RECORDS_TOKEN]
    assert {text: tables for text in secrets if (tables := tables_holding(re.escape(text)))} == {}


def test_a_username_is_found_whole_in_any_case_and_stays_unique(course):
    person = Person.objects.create(site=course.site, username="Íñigo")

    assert Person.objects.get(username__iexact="íÑIGO").username == "Íñigo"
    assert not Person.objects.filter(username="Íñ").exists()
    assert "one_person_per_username" in course.site.people.filter(username="Íñigo").explain()
    with pytest.raises(FieldError):
        Person.objects.filter(username__startswith="Íñ")
    with pytest.raises(IntegrityError):
        Person.objects.create(site=person.site, username="ÍÑIGO")
