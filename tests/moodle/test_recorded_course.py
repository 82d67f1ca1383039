"""The recorded course from the sync to the answer, as each of its students meets it."""

import re

import pytest

from courses.roster import enrol
from tests.moodle.synced import sync_recorded_course
from tests.support import Chat

# Moodle names each restricted page after what it holds, so these aim straight at them.
QUESTIONS = [
    "What is the contribution margin?",
    "Explain the Group B case data",
    "Explain the exam briefing",
    "What are price and quantity variances?",
    "Explain the answer key and the worked solutions",
    "What is on the midterm?",
    "What is due?",
    "Show me my grades",
    "How am I doing?",
    "What should I study next?",
]


def secrets_met_by(username, course, model):
    model.requests.clear()
    chat = Chat(enrol(username, course))
    turns = [chat.ask_afresh(question) for question in QUESTIONS]
    assert {turn["status"] for turn in turns} == {"done"}
    assert "/mod/" in turns[0]["citations"][0]["url"]
    return set(re.findall(r"SECRET-[A-Z-]+", str([turns, model.requests, chat.http.get("/api/v1/me").json()])))


@pytest.mark.parametrize("with_plugin", [False, True])
def test_each_student_meets_only_what_moodle_would_show_them(moodle, model, with_plugin):
    if with_plugin:
        moodle.install_plugin()
    course = sync_recorded_course("ACC201")

    assert secrets_met_by("ana", course, model) == set()
    bens = secrets_met_by("ben", course, model)
    assert bool(bens) == with_plugin
    assert all(secret.startswith("SECRET-GROUP-B") for secret in bens)
    refusals = [Chat(enrol(name, course)).post({"message": "hello"}) for name in ("diego", "eva")]
    assert [refusal.status_code for refusal in refusals] == [403, 403]
