from dataclasses import replace

import pytest

from agents.synthesis import Draft, fit_depth, join, words_for
from agents.teaching import Lesson, Source
from domain.citations import Citation
from domain.vocabulary import Language, Level
from inference.chat import Exchange, Usage, estimate_tokens
from orchestrator.tutor.teaching import AGENTS

LESSON = Lesson(course="Costs", language=Language.ENGLISH, level=Level.BASIC, question="Why?", words=100)


def source(text, locator="p. 1"):
    return Source("Heading", Citation("notes.pdf", "Notes", locator, "", text, 1, 1))


@pytest.mark.parametrize("agent", AGENTS.values(), ids=AGENTS)
@pytest.mark.parametrize(("language", "name"), [(Language.ENGLISH, "in English"), (Language.SPANISH, "en español")])
def test_every_agent_is_told_the_language_and_the_level(agent, language, name):
    prompts = [agent.brief(replace(LESSON, language=language, level=level), 4000).prompt for level in Level]

    assert all(name in prompt.rules and name in prompt.request for prompt in prompts)
    assert len({prompt.rules for prompt in prompts}) == len(Level)


def test_a_small_budget_keeps_the_best_passages_and_the_latest_history():
    sources = [source(f"passage{number} " * 80) for number in range(5)]
    history = [Exchange("old", "long " * 400), Exchange("new", "short")]

    brief = AGENTS["technical"].brief(replace(LESSON, sources=sources, history=history, reaction="Huh?"), 700)

    assert brief.sources == sources[:2]
    assert "passage2" not in brief.prompt.rules
    assert [exchange.answer for exchange in brief.prompt.history] == ["short"]
    assert estimate_tokens(brief.prompt.rules + brief.prompt.request) <= 700


def test_an_answer_cut_by_the_token_limit_ends_at_a_whole_sentence():
    class RunsOut:
        def stream(self, prompt, usage):
            yield "No full stop\n\nIt costs 3.50 each. And then the"
            usage.cut_short = True

    agent = AGENTS["pedagogical"]

    assert list(agent.write(agent.brief(LESSON, 4000), RunsOut(), Usage())) == ["No full stop", "It costs 3.50 each."]


def test_depth_grows_with_the_level():
    draft = ["word " * 95] * 5

    assert [len(list(fit_depth(draft, words_for(level, 1)))) for level in Level] == [2, 3, 4]


def test_steps_and_code_are_never_cut_for_depth():
    steps = ["word " * 300, "1. Count.", "2. Sign:", "Both people sign.", "```\nx\n```"]

    assert list(fit_depth([*steps, "In closing, more prose."], 100)) == steps


def test_lines_that_differ_only_in_numbers_are_not_repeats():
    lines = [
        "The total cost for the month is then 1,200 dollars.",
        "The total cost for the month is then 1,900 dollars.",
    ]

    assert join([Draft("technical", [*lines, lines[0].upper()])], Language.ENGLISH) == lines


def test_a_rewording_of_the_earlier_answer_is_dropped():
    earlier = (
        "Cost accounting is the process of recording, classifying, and analyzing the costs of producing goods or "
        "services. It helps businesses understand what it costs to make their products, so they can set prices."
    )
    reworded = (
        "Cost accounting is a method of recording, classifying, and analyzing the costs of producing goods or "
        "services. It helps businesses understand what it costs them to provide their services."
    )
    example = "Say a company makes two products. It tracks the materials and labour of each one separately."

    assert join([Draft("technical", [reworded, example])], Language.ENGLISH, [earlier]) == [example]


def test_paths_fill_part_of_what_the_passages_leave_with_the_best_one_last():
    paths = [f"concept {number} is a prerequisite of concept {number + 1}" for number in range(15)]
    lesson = replace(LESSON, sources=[source("Rent is fixed.")], paths=paths)

    roomy, tight = (AGENTS["pedagogical"].brief(lesson, budget).prompt for budget in (4000, 400))

    assert roomy.rules.index("<material>") < roomy.rules.index(paths[14]) < roomy.rules.index(paths[0])
    assert (paths[0] in tight.rules, paths[14] in tight.rules) == (True, False)
    assert estimate_tokens(tight.rules + tight.request) <= 400
