"""Starters that follow from how practice has gone."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from tests.moodle.test_starters import of_kind, press, starters


def test_a_quiz_is_offered_only_where_there_are_questions(ana, notes):
    assert of_kind("quiz", ana) is None

    notes.stock(notes.cost, 3)

    for language in ("en", "es"):
        *others, quiz = starters(ana, language)
        turn = press(ana, quiz)
        assert (len(others), turn["language"], bool(turn["exercise"])) == (3, language, True)


def test_the_weakest_concept_is_explained(ana, notes):
    notes.stock(notes.cost, 2)
    notes.stock(notes.margin, 2)
    ana.answer(ana.quiz(notes.cost))
    ana.answer(ana.quiz(notes.margin), right=False)

    for language, reason in {"en": "Worth another look", "es": "Vale la pena repasarlo"}.items():
        weak = starters(ana, language)[0]
        turn = press(ana, weak)
        assert ("contribution margin" in weak["label"], weak["reason"]) == (True, reason)
        assert (turn["language"], turn["intent"], bool(turn["citations"])) == (language, "conceptual", True)


def test_a_known_concept_comes_back_when_it_is_due_for_review(ana, notes):
    notes.stock(notes.cost, 4)
    for _ in range(4):
        ana.answer(ana.quiz(notes.cost))
    assert of_kind("review", ana) is None

    with time_machine.travel(timezone.now() + timedelta(days=10)):
        for language in ("en", "es"):
            turn = press(ana, of_kind("review", ana, language))
            assert (turn["language"], turn["exercise"]["concept"]["name"]) == (language, "variable cost")
