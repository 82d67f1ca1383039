from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from domain.bloom import Bloom
from domain.scaffolding import Scaffold, bloom_for, level_for, scaffold_for
from knowledge.graph import build_graph
from learners.mastery import Observation, Source, Standing, record_evidence
from orchestrator.models import Turn
from rl import cells
from rl.models import QValue, Reward
from tests.support import RememberingEmbedder, text_of

QUESTION = "How do I calculate the break-even point?"


@pytest.fixture
def concept(ana, course):
    build_graph(course, RememberingEmbedder(), lambda: None)
    return course.concepts.get(name__iexact="break-even point")


@pytest.fixture
def with_mastery(monkeypatch, concept):
    def set_to(probability, answers=5):
        standing = Standing(probability, answers, answers >= 3, 0, timezone.now())
        monkeypatch.setattr("orchestrator.tutor.adapting.standings", lambda *_: {concept.pk: standing})

    return set_to


def stored(turn):
    return Turn.objects.get(pk=turn["id"])


def answer(student, concept, score, **how):
    how = {"at": timezone.now(), **how}
    record_evidence(student, Observation(Source.PRACTICE, str(uuid4()), "item", [concept.pk], score, **how))


@pytest.mark.parametrize(
    ("mastery", "scaffold", "level"),
    [
        (0.39, "worked", "basic"),
        (0.4, "hints", "intermediate"),
        (0.6, "socratic", "intermediate"),
        (0.8, "challenge", "advanced"),
    ],
)
def test_the_thresholds(mastery, scaffold, level):
    assert (scaffold_for(mastery), level_for(mastery)) == (scaffold, level)


def test_a_student_who_is_stuck_or_discouraged_gets_more_help():
    assert scaffold_for(0.9, failures=1) == scaffold_for(0.9, is_discouraged=True) == Scaffold.SOCRATIC
    assert scaffold_for(0.9, failures=5) == scaffold_for(None, failures=2) == Scaffold.WORKED
    assert [bloom_for(Bloom.APPLY, mastery) for mastery in (None, 0.8, 0.81)] == [3, 3, 4]


def test_help_fades_as_mastery_rises_and_is_direct_until_there_is_evidence(ana, model, with_mastery):
    expected = [
        (0.9, 1, "direct", "intermediate", "with a worked example"),
        (0.2, 5, "worked", "basic", "worked out in full"),
        (0.5, 5, "hints", "intermediate", "leave its last step"),
        (0.7, 5, "socratic", "intermediate", "Do not give the answer"),
        (0.9, 5, "challenge", "advanced", "Compare: say what is alike"),
    ]
    for mastery, answers, scaffold, level, instruction in expected:
        with_mastery(mastery, answers)

        turn = ana.ask_afresh(QUESTION)

        assert stored(turn).scaffold == scaffold
        assert answers < 3 or stored(turn).level == level
        assert instruction in text_of(model.requests[-1])
        assert turn["reply"].startswith("This builds on: **") == (scaffold == "worked")


@pytest.mark.parametrize("demand", ["Just explain it", "no more questions, just tell me", "Solo explícamelo"])
def test_just_explain_it_always_works(ana, with_mastery, demand):
    with_mastery(0.7)
    asked_back = ana.ask(QUESTION)

    turn = ana.ask(demand)

    assert (stored(asked_back).scaffold, asked_back["citations"]) == ("socratic", [])
    assert stored(turn).scaffold == "direct"
    assert "break-even" in turn["citations"][0]["source"]


def test_an_attempt_at_a_guiding_question_gets_feedback_and_not_another_question(ana, model, with_mastery):
    with_mastery(0.7)
    ana.ask(QUESTION)

    turn = ana.ask("fixed costs divided by the margin on each unit")

    assert (turn["intent"], stored(turn).scaffold) == ("review", "")
    assert QUESTION in text_of(model.requests[-1])


def test_the_next_unaided_answer_is_the_one_reward_of_the_explanation_before_it(ana, model, student, concept):
    ana.ask(QUESTION)
    turn = ana.ask_afresh(QUESTION)
    ana.rate(turn, helpful=True)

    answer(student, concept, 1, aided=True)
    answer(student, concept, 1, at=timezone.now() - timedelta(hours=1))
    assert Reward.objects.get().source == cells.Source.THUMBS
    answer(student, concept, 0)
    answer(student, concept, 1)
    ana.rate(turn, helpful=True)

    reward = Reward.objects.get()
    assert (str(reward.turn_id), reward.value, reward.source) == (turn["id"], -1, cells.Source.PRACTICE)
    assert list(QValue.objects.values_list("positive", "negative")) == [(0, 1)]
