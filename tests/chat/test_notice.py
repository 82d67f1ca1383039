import hashlib
import os
from datetime import timedelta

import pytest
import time_machine
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.html import strip_tags

from chat import notice
from chat.providers import report_providers
from courses.models import Site
from courses.roster import enrol
from tests.support import Chat

NOTICE = "/api/v1/me/notice"
# A digest of the words of every version. Add a line for new words; never change one.
WORDINGS = {1: "c04fb4dec292", 2: "24824f4c8bd3", 3: "b59a8d5f84cf"}

ENDPOINT = {"OPENAI_BASE_URL": "https://user:secret@llm.example.edu:8443/private/v1", "OPENAI_API_KEY": "secret"}


@pytest.fixture
def configure(monkeypatch):
    def configure(**environment):
        for name in list(os.environ):
            if name.startswith(("OPENAI_", "ELA_CHAT_", "ELA_VISION_", "ELA_EMBEDDING_")):
                monkeypatch.delenv(name)
        for name, value in environment.items():
            monkeypatch.setenv(name, value)

    configure(ELA_CHAT_MODEL="none")
    return configure


def state(chat):
    return chat.http.get(NOTICE).json()


def acknowledge(chat, version):
    return chat.http.put(NOTICE, {"version": version}, content_type="application/json")


def providers(chat):
    return [f"{each['use']} {each['host']}".strip() for each in state(chat)["providers"]]


def test_the_words_do_not_change_without_their_number():
    words = []
    for code, _ in settings.LANGUAGES:
        with translation.override(code):
            words += strip_tags(render_to_string("chat/notice.html")).split()

    assert hashlib.sha256(" ".join(words).encode()).hexdigest()[:12] == WORDINGS[notice.WORDING]


def test_it_is_acknowledged_once_for_all_of_a_persons_courses(student, classmate, other_course):
    chat = Chat(student)
    first = chat.http.get("/api/v1/me").json()["notice"]
    assert (first["acknowledged"], first["changed"]) == (False, False)

    assert acknowledge(chat, first["version"]).json() == {**first, "acknowledged": True}

    student.person.refresh_from_db()
    assert student.person.notice_read_at
    assert state(Chat(enrol("ana", other_course)))["acknowledged"]
    assert not state(Chat(classmate))["acknowledged"]


def test_new_words_a_new_provider_or_a_new_question_show_it_again(student, configure, monkeypatch):
    chat = Chat(student)
    for change in (
        lambda: monkeypatch.setattr(notice, "WORDING", notice.WORDING + 1),
        lambda: configure(**ENDPOINT),
        lambda: Site.objects.update(consent_rule=Site.Consent.STUDENT),
    ):
        old = acknowledge(chat, state(chat)["version"]).json()["version"]

        change()

        refusal = acknowledge(chat, old)
        assert (refusal.status_code, refusal.json()["type"]) == (409, "urn:ela:problem:stale-notice")
        assert (state(chat)["acknowledged"], state(chat)["changed"]) == (False, True)


def test_it_names_the_hosts_that_are_set_and_nothing_else_of_their_addresses(student, configure):
    embeddings = {"ELA_EMBEDDING_MODEL": "e", "ELA_EMBEDDING_BASE_URL": "http://vectors.example.edu/v1"}
    for environment, expected in [
        ({}, ["chat", "embeddings"]),
        ({**ENDPOINT, "ELA_CHAT_MODEL": "none", "ELA_VISION_MODEL": "v"}, ["embeddings"]),
        ({"OPENAI_API_KEY": "k", "ELA_EMBEDDING_MODEL": "e"}, ["chat api.openai.com", "embeddings api.openai.com"]),
        (
            {**ENDPOINT, **embeddings, "ELA_VISION_MODEL": "v"},
            ["chat llm.example.edu", "embeddings vectors.example.edu", "vision llm.example.edu"],
        ),
    ]:
        configure(**environment)
        assert providers(Chat(student)) == expected


def test_with_separate_workers_it_names_their_providers_for_as_long_as_they_use_them(student, configure, settings):
    settings.REDIS_URL, chat = "redis://unused", Chat(student)

    def a_worker_reports(**environment):
        configure(**environment)
        report_providers()
        configure()  # the web process was given no endpoint

    a_worker_reports(**ENDPOINT)
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        assert providers(chat) == ["chat llm.example.edu", "embeddings"]
        a_worker_reports(OPENAI_API_KEY="k")
        assert providers(chat) == ["chat api.openai.com", "embeddings"]
        a_worker_reports(**ENDPOINT)
        assert providers(chat) == ["chat api.openai.com", "chat llm.example.edu", "embeddings"]
