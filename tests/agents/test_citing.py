from dataclasses import replace

import pytest

from agents.synthesis import Bibliography, ClaimChecker, Stylist, check_claims, without_markers
from agents.teaching import Source
from domain.citations import Citation, Style
from domain.vocabulary import Language
from tests.support import RememberingEmbedder


def source(text, locator):
    return Source("", Citation("notes.pdf", "Cost notes", locator, "", text, 1, len(text)))


RENT = source("Fixed costs do not change with the volume of output. The bakery pays a rent of $3,000 a month.", "p. 1")
HOURS = source("Overhead is allocated to each job using the machine hours worked.", "p. 3")
SOURCES = [RENT, HOURS]


def marked(paragraph, style=Style.SIMPLE):
    bibliography = Bibliography(Stylist(style, Language.ENGLISH, "Costs"))
    return bibliography.mark_claims(paragraph, ClaimChecker(SOURCES, None)), bibliography.citations


def test_each_claim_is_marked_with_its_own_passage_in_order_of_first_use():
    text, citations = marked(
        "You allocate overhead by machine hours. Cats sleep all afternoon. **Fixed costs never change with output.**"
    )

    assert text == (
        "You allocate overhead by machine hours [1]. Cats sleep all afternoon. "
        "**Fixed costs never change with output [2].**"
    )
    assert [(citation.locator, len(citation.claims)) for citation in citations] == [("p. 3", 1), ("p. 1", 1)]


@pytest.mark.parametrize(
    "text",
    [
        "The bakery pays a rent of $4,000 a month.",
        "Fixed costs change with the volume of output.",
        "Do fixed costs change with the volume of output?",
        "## Overhead allocated using machine hours",
        "```python\n# overhead is allocated using machine hours\n```",
        "| overhead | allocated | machine hours |",
    ],
)
def test_a_wrong_figure_a_denial_and_what_claims_nothing_get_no_citation(text):
    assert marked(text) == (text, [])


def test_a_claim_in_another_language_is_checked_by_its_meaning_and_its_figures():
    text = (
        "La panadería paga un alquiler de 3.000 dólares al mes. Paga un alquiler de 500 dólares al mes. "
        "Los gatos duermen toda la tarde."
    )

    assert [claim.source for claim in check_claims(text, SOURCES, RememberingEmbedder())] == [RENT, None, None]


def test_apa_marks_a_run_of_sentences_once_and_its_markers_can_be_taken_out_again():
    paragraph = "Fixed costs do not change with output. The bakery pays $3,000 of rent a month."

    text, citations = marked(paragraph, Style.APA)

    assert text == f"{paragraph[:-1]} (Cost notes, n.d., p. 1)."
    assert without_markers(text, citations) == paragraph


@pytest.mark.parametrize(
    ("style", "language", "author", "marker", "reference"),
    [
        ("simple", "en", "Ruiz, Ana", "[2]", "Cost notes, p. 3"),
        ("apa", "en", "Ruiz, Ana M; Wei, Li", "(Ruiz & Wei, 2019, p. 3)", "Ruiz, A. M., & Wei, L. (2019). Cost notes."),
        ("apa", "es", "Ruiz, Ana; Wei, Li", "(Ruiz y Wei, 2019, p. 3)", "Ruiz, A. y Wei, L. (2019). Cost notes."),
        ("apa", "en", "A, B; C, D; E, F", "(A et al., 2019, p. 3)", "A, B., C, D., & E, F. (2019). Cost notes."),
        ("apa", "en", "Rice University", "(Rice University, 2019, p. 3)", "Rice University. (2019). Cost notes."),
        ("apa", "en", "", "(Cost notes, 2019, p. 3)", "Cost notes. (2019). Costs."),
        ("ieee", "en", "Ruiz, Ana; Wei, Li", "[2]", "A. Ruiz and L. Wei, “Cost notes”, 2019, p. 3."),
        ("ieee", "es", "", "[2]", "«Cost notes», Costs, 2019, p. 3."),
    ],
)
def test_the_styles(style, language, author, marker, reference):
    citation = replace(HOURS.citation, author=author, year=2019)

    styled = Stylist(Style(style), Language(language), "Costs").styled(citation, 2)

    assert (styled.marker, styled.reference) == (marker, reference)
