import pytest

from domain.strategies import DEFAULT_STRATEGIES
from domain.vocabulary import Intent
from rl.cells import Tally
from rl.choice import Gate
from rl.greedy import choose
from rl.heuristic import candidates, heuristic
from tests.rl.tables import STATE, cell

CONCEPTUAL = DEFAULT_STRATEGIES[Intent.CONCEPTUAL]


@pytest.mark.parametrize(
    ("intent", "is_complex", "is_upset", "expected"),
    [
        (Intent.CONCEPTUAL, False, False, "pedagogical"),
        (Intent.CONCEPTUAL, True, False, "pedagogical+technical"),
        (Intent.CONCEPTUAL, True, True, "empathetic+pedagogical"),
        (Intent.PROCEDURAL, False, True, "empathetic+technical"),
        (Intent.REVIEW, True, False, "analytical+technical"),
        (Intent.MOTIVATIONAL, False, True, "empathetic"),
    ],
)
def test_the_heuristic_pairs_agents_for_a_complex_question_or_an_upset_student(intent, is_complex, is_upset, expected):
    assert heuristic(DEFAULT_STRATEGIES[intent], is_complex=is_complex, is_upset=is_upset).strategy == expected


@pytest.mark.parametrize(
    ("failed", "expected"),
    [
        (["pedagogical"], "technical"),
        (["empathetic+pedagogical"], "technical"),
        (["technical", "pedagogical"], "pedagogical+technical"),
        (list(CONCEPTUAL), "technical"),
    ],
)
def test_after_a_failure_another_agent_explains(failed, expected):
    options = candidates(CONCEPTUAL, failed)

    assert heuristic(options, is_complex=False, is_upset=True, failed=failed).strategy == expected


def test_the_only_allowed_strategy_stays_even_after_failing():
    assert candidates(["technical"], failed=["technical"]) == ["technical"]


@pytest.mark.parametrize(
    ("tallies", "expected"),
    [
        ({}, ("pedagogical", "heuristic")),
        ({"technical": Tally(5, 0, 0)}, ("technical", "policy")),
        ({"technical": Tally(4, 0, 0)}, ("pedagogical", "heuristic")),
        ({"technical": Tally(4, 6, 0)}, ("pedagogical", "heuristic")),
        ({"technical": Tally(9, 0, 1), "pedagogical": Tally(15, 5, 0)}, ("pedagogical", "heuristic")),
        ({"technical": Tally(9, 0, 1), "pedagogical": Tally(7, 3, 0)}, ("technical", "policy")),
        ({"technical": Tally(9, 0, 1), "pedagogical+technical": Tally(1, 0, 0)}, ("technical", "policy")),
        ({"pedagogical": Tally(0, 0, 9)}, ("pedagogical", "heuristic")),
        ({"analytical": Tally(50, 0, 0)}, ("pedagogical", "heuristic")),
    ],
    ids=[
        "empty",
        "enough feedback",
        "too little feedback",
        "neutral rewards are no evidence",
        "no clear margin",
        "just the margin",
        "one lucky reward does not block the best",
        "nothing better is known",
        "not allowed",
    ],
)
def test_the_greedy_gate(tallies, expected):
    usual = heuristic(CONCEPTUAL, is_complex=False, is_upset=False)
    cells = [cell(name, tally.positive, tally.negative, tally.neutral) for name, tally in tallies.items()]

    choice = choose(STATE, CONCEPTUAL, usual, cells, Gate(feedback=5, margin=0.1))

    assert (choice.strategy, choice.basis) == expected
