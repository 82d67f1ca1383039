import pytest

from courses.access import student_clearance
from domain.vocabulary import Language
from knowledge.ingest import ingest_file
from knowledge.search import Query, search
from tests.support import RememberingEmbedder

NOTES = """# Margins

The gross margin ratio is the share of each sale that the firm keeps. In other words, gross margin is expressed as a
percentage, and managers watch the gross margin ratio to see whether the gross margin is holding up.

Gross margin is the amount that is left of revenue once the goods sold have been paid for. It has to cover all of the
other expenses of running the firm.

Suppose that a stall sells 40 pies at $5 and paid $3 for each of them. It takes $200 and spends $120, so its gross
margin for the day comes to $80, before any rent.

Net margin is what remains after every expense and tax has been taken off as well. Owners care about it most, because
it is the only part that they may take home.
"""


@pytest.fixture
def chosen(course, tmp_path):
    (tmp_path / "notes.md").write_text(NOTES)
    model = RememberingEmbedder()
    ingest_file(course, tmp_path / "notes.md", model)

    def openings(text, **how):
        query = Query(text, Language.ENGLISH, model.embed([text])[0], model.name, **how)
        return [" ".join(hit.text.split()[:3]) for hit in search(student_clearance(course), query).sources]

    return openings


@pytest.mark.parametrize("question", ["What is gross margin?", "what is gros margin"])
def test_a_definition_comes_before_a_passage_that_only_repeats_the_term(chosen, question):
    assert chosen(question)[0] == "Gross margin is"


@pytest.mark.parametrize(
    "question", ["gross margin vs net margin", "What's the difference between gross and net margin?"]
)
def test_a_comparison_starts_with_both_sides(chosen, question):
    assert chosen(question)[:2] == ["Gross margin is", "Net margin is"]


def test_a_request_for_an_example_gets_the_worked_one(chosen):
    assert chosen("What is gross margin?", wants_example=True)[0] == "Suppose that a"
