import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.passages import cut
from knowledge.sections import Block, Kind, Section
from knowledge.sentences import sentences


def texts(*blocks):
    return [excerpt.text for excerpt in cut([Section(blocks)])]


def test_abbreviations_and_decimals_do_not_end_a_sentence():
    expected = ["Dr. Ruiz paid $3.50, e.g. Rent.", "¿Por qué?", "“It is fixed.”", "J. Smith agrees."]

    assert sentences(" ".join(expected)) == expected


def test_a_long_paragraph_breaks_between_sentences_and_keeps_its_place():
    paragraph = " ".join(f"Sentence number {number} says a little about costs." for number in range(40))

    excerpts = cut([Section((Block(paragraph),), ("Costs",), "p. 3")])

    assert " ".join(excerpt.text for excerpt in excerpts) == paragraph
    assert all(excerpt.text.endswith("costs.") and 300 < len(excerpt.text) < 600 for excerpt in excerpts)
    assert {(excerpt.headings, excerpt.locator) for excerpt in excerpts} == {(("Costs",), "p. 3")}


def test_steps_stay_together_with_their_introduction():
    steps = "\n".join(f"{number}. Count the notes of this kind twice and write down the total." for number in range(12))

    assert texts(Block("Follow these steps:"), Block(steps, Kind.LIST)) == [f"Follow these steps:\n\n{steps}"]


def test_each_piece_of_a_long_table_or_program_stands_alone():
    table = texts(Block("| a | b |\n| --- | --- |" + "\n| flour | 12 |" * 200, Kind.TABLE))
    program = texts(Block("```python\n" + "print(total)\n" * 200 + "```", Kind.CODE))

    assert min(len(table), len(program)) > 1
    assert all(piece.startswith("| a | b |\n| --- | --- |\n| flour") for piece in table)
    assert all(piece.startswith("```python\nprint") and piece.endswith(")\n```") for piece in program)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["word ", "Stop. ", "x", "Steps: "]), st.integers(1, 1500)), max_size=5))
def test_no_text_is_lost_and_no_passage_is_long(runs):
    blocks = [Block((piece * times).strip()) for piece, times in runs]

    passages = texts(*blocks)

    assert "".join("".join(passages).split()) == "".join("".join(block.text for block in blocks).split())
    assert all(len(passage) < 1200 for passage in passages)


@pytest.mark.parametrize("titles", [["Johnson & Johnson"], ["NOTA"], ["c."], ["(iv)"], ["Example 3", "Two dice"]])
@pytest.mark.parametrize("kind", [Kind.PROSE, Kind.LIST])
def test_a_title_or_a_lone_label_goes_with_what_follows_it(titles, kind):
    before, after = ("Continuous data are measured. " * 8).strip(), ("Discrete data are counted. " * 8).strip()

    assert texts(Block(before), *map(Block, titles), Block(after, kind)) == [before, "\n\n".join([*titles, after])]


@pytest.mark.parametrize("lines", [["mean = 12"], ["That is all."], ["It is called:", "Standard error"]])
def test_a_formula_a_short_sentence_or_an_announced_line_stays_with_what_came_before(lines):
    paragraph = ("Continuous data are measured. " * 8).strip()

    assert texts(Block(paragraph), *map(Block, lines), Block(paragraph)) == [
        "\n\n".join([paragraph, *lines]),
        paragraph,
    ]


def test_short_lines_that_nothing_follows_are_kept():
    assert texts(Block("Costs rise."), Block("Ana Ruiz"), Block("Madrid")) == ["Costs rise.\n\nAna Ruiz\n\nMadrid"]
