import pytest
from django.core.exceptions import FieldError
from django.db import connection
from hypothesis import given, settings
from hypothesis import strategies as st

from courses.models import Site
from storage.cipher import CannotDecrypt, KeyRing, new_key


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.text())
def test_any_text_comes_back(text):
    ring = KeyRing(new_key())

    assert ring.open(ring.seal(text)) == text


def test_a_new_key_in_front_still_opens_old_values():
    old, new = new_key(), new_key()
    sealed = KeyRing(old).seal("hola")

    ring = KeyRing(f"{new}, {old}")

    assert ring.open(sealed) == "hola"
    assert ring.seal("hola").startswith(new.partition(":")[0])


def test_a_missing_key_is_named():
    key = new_key()

    with pytest.raises(CannotDecrypt, match=key.partition(":")[0]):
        KeyRing(new_key()).open(KeyRing(key).seal("hola"))


def test_another_key_under_the_same_id_is_noticed():
    first, second = (f"k:{new_key().partition(':')[2]}" for _ in range(2))

    with pytest.raises(CannotDecrypt, match="does not match"):
        KeyRing(second).open(KeyRing(first).seal("hola"))


def test_a_short_key_is_refused():
    with pytest.raises(ValueError, match="32 bytes"):
        KeyRing("k:c2hvcnQ=")


def test_an_encrypted_field_cannot_be_filtered_by_mistake(db):
    with pytest.raises(FieldError):
        Site.objects.filter(webhook_secret="whsec_x")


def test_the_database_holds_no_personal_text_or_secret(ana, model):
    model.script = lambda request: "Overhead includes the xylophone."
    ana.post({"message": "I want to kill myself, says the quokka"}, {"Idempotency-Key": "zebra"})
    ana.ask("What is overhead in my marmalade factory?", page={"title": "Wombat notes"})

    connection.ensure_connection()
    dump = "\n".join(connection.connection.iterdump()).lower()

    assert "orchestrator_run" in dump
    for secret in ("xylophone", "quokka", "zebra", "marmalade", "wombat", "whsec_", ana.token.lower()):
        assert secret not in dump
