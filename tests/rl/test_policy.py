"""The decision, from plain cells."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.vocabulary import Basis, Intent, Level, Sentiment
from rl.cells import Source
from rl.choice import Gate, Mode, Rules
from rl.evidence import evidence_in, to_lend
from rl.policy import CONTROL_SHARE, Knowledge, draw_lots, lottery
from tests.rl.tables import OPTIONS, SITUATION, STATE, cell

EXAMPLES_HELP = [cell("technical", 45, 5), *(cell(name, 10, 30) for name in OPTIONS if name != "technical")]


def lots(cells=(), others=(), situation=SITUATION, **rules):
    return lottery(situation, Knowledge(Rules(**rules), cells, to_lend(evidence_in(others))))


def shares(choices, by="strategy"):
    found = Counter()
    for choice in choices:
        found[getattr(choice, by)] += choice.probability
    return found


def test_an_empty_table_favours_the_heuristic_and_tries_the_rest():
    choices = lots()

    assert (choices[0].basis, shares(choices).most_common(1)[0][0]) == (Basis.HEURISTIC, "pedagogical")
    assert {choice.strategy for choice in choices if choice.basis == Basis.TRIAL} == set(OPTIONS[1:])


def test_an_open_gate_ends_the_trials_and_keeps_the_control():
    chosen, control = lots(EXAMPLES_HELP)

    assert (chosen.strategy, chosen.basis, chosen.probability) == ("technical", Basis.POLICY, 0.97)
    assert (control.strategy, control.basis, control.probability) == ("pedagogical", Basis.CONTROL, 0.03)
    assert chosen.reason.startswith("It is over 99% likely to beat pedagogical, by about 5")
    assert chosen.reason.endswith("more good reactions in 100, from 50 reactions in this course.")


@pytest.mark.parametrize("gate", [Gate(feedback=51), Gate(margin=1.5)])
def test_a_teacher_can_tighten_the_gate(gate):
    assert lots(EXAMPLES_HELP, gate=gate)[0].basis == Basis.HEURISTIC


def test_a_likelier_strategy_gets_more_trials():
    found = shares(lots([cell("technical", 3, 1), cell("pedagogical+technical", 1, 3)]))

    assert found["technical"] > found["empathetic+pedagogical"] > found["pedagogical+technical"]


def test_two_good_strategies_are_still_compared_once_both_beat_the_heuristic():
    cells = [cell("pedagogical", 5, 25), cell("technical", 25, 5), cell("pedagogical+technical", 24, 6)]

    chosen, *others = lots(cells)

    assert (chosen.strategy, chosen.basis) == ("technical", Basis.POLICY)
    assert shares(others)["pedagogical+technical"] > 0.1


def test_neighbouring_states_share_evidence_and_can_still_differ():
    advanced = replace(STATE, level=Level.ADVANCED)
    there = replace(SITUATION, state=advanced)
    its_own = [cell("technical", 10, 70, state=advanced), cell("pedagogical", 70, 10, state=advanced)]

    assert lots(EXAMPLES_HELP, situation=there)[0].strategy == "technical"
    assert lots([*EXAMPLES_HELP, *its_own], situation=there)[0].strategy == "pedagogical"
    assert lots([*EXAMPLES_HELP, *its_own])[0].strategy == "technical"


def test_only_the_greedy_rule_mixes_intents():
    procedural = [replace(each, state=replace(STATE, intent=Intent.PROCEDURAL)) for each in EXAMPLES_HELP]

    assert lots(procedural) == lots()
    assert shares(lots(procedural, mode=Mode.GREEDY), "basis") == {Basis.POLICY: 0.97, Basis.CONTROL: 0.03}


def test_a_courses_own_reactions_outweigh_the_sites():
    own = [cell("technical", 8, 22), cell("pedagogical", 22, 8)]

    assert lots(others=EXAMPLES_HELP)[0].strategy == "technical"
    assert lots(own, others=EXAMPLES_HELP * 20)[0].strategy == "pedagogical"


def test_a_strategy_gains_nothing_from_a_kinder_source_or_a_higher_rate():
    """Thumbs are 90% good and keywords 20%, for both strategies. Only the mix and the silence differ."""
    cells = [
        cell("technical", 180, 20, source=Source.THUMBS),
        cell("technical", 4, 16, silent=10, source=Source.KEYWORDS),
        cell("pedagogical", 18, 2, source=Source.THUMBS),
        cell("pedagogical", 40, 160, silent=900, source=Source.KEYWORDS),
    ]

    outlook = Knowledge(Rules(), cells).outlook(SITUATION)

    assert abs(outlook.beliefs.lead("technical", "pedagogical")) < 0.05
    assert outlook.without_trials().basis == Basis.HEURISTIC


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"mode": Mode.HEURISTIC}, {Basis.HEURISTIC}),
        ({"mode": Mode.HEURISTIC, "pins": {Intent.CONCEPTUAL: "technical"}}, {Basis.TEACHER}),
        ({"pins": {Intent.CONCEPTUAL: "technical"}}, {Basis.TEACHER}),
        ({"mode": Mode.GREEDY}, {Basis.HEURISTIC, Basis.CONTROL}),
        ({"frozen": True}, {Basis.HEURISTIC, Basis.CONTROL}),
        ({"trial_cap": 0}, {Basis.HEURISTIC, Basis.CONTROL}),
        ({"situation": replace(SITUATION, may_draw_lots=False)}, {Basis.HEURISTIC}),
    ],
)
def test_what_rules_out_a_trial(settings, expected):
    assert set(shares(lots(**settings), "basis")) == expected


def test_a_spared_turn_still_gets_what_is_known_and_is_no_part_of_the_comparison():
    choice = draw_lots(lots(EXAMPLES_HELP, situation=replace(SITUATION, may_draw_lots=False)), "pedagogical", 0.999)

    assert (choice.strategy, choice.probability, choice.heuristic_probability) == ("technical", 1, None)


states = st.builds(replace, st.just(STATE), level=st.sampled_from(Level), sentiment=st.sampled_from(Sentiment))
counts = st.integers(0, 10**6) | st.integers(0, 8)
tables = st.lists(st.builds(cell, st.sampled_from(OPTIONS), counts, counts, counts, states, st.sampled_from(Source)))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(tables, tables, st.lists(st.sampled_from(OPTIONS[1:]), min_size=1, unique=True), st.floats(0, 1))
def test_the_logged_probability_is_how_often_the_draw_gives_that_strategy(cells, others, rivals, cap):
    choices = lots(cells, others, replace(SITUATION, options=["pedagogical", *rivals]), trial_cap=cap)

    drawn = [draw_lots(choices, "pedagogical", (step + 0.5) / 200) for step in range(200)]

    seen = Counter(choice.strategy for choice in drawn)
    assert set(seen) <= {"pedagogical", *rivals}
    assert shares(choices, "basis")[Basis.TRIAL] <= cap + 1e-9
    for choice in drawn:
        assert choice.probability == pytest.approx(seen[choice.strategy] / 200, abs=0.011)
        assert choice.heuristic_probability == pytest.approx(seen["pedagogical"] / 200, abs=0.011)
        assert choice.heuristic_probability >= CONTROL_SHARE
        assert len(choice.reason) <= 255
