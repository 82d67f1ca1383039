import pytest

from courses.access import STAFF, clearance_of, student_clearance
from domain.vocabulary import Language
from inference.errors import ModelUnavailable
from knowledge.ingest import Change, ingest_file, ingest_sections, refresh_vectors
from knowledge.models import Passage
from knowledge.outline import outline
from knowledge.sections import Block, Section
from tests.knowledge.material import CELLS, WatchedEmbedder, ask, write


@pytest.fixture
def cells(tmp_path):
    return write(tmp_path / "cells.md", CELLS)


@pytest.fixture
def model():
    return WatchedEmbedder()


def test_an_unchanged_file_embeds_nothing_even_after_a_move(course, cells, model, tmp_path):
    ingest_file(course, cells, model)

    again = ingest_file(course, cells, model)
    moved = ingest_file(course, write(tmp_path / "moved/cells.md", CELLS), model)

    assert again.change == moved.change == Change.UNCHANGED
    assert model.texts == Passage.objects.count() == 3


def test_a_changed_file_replaces_its_passages_and_keeps_its_audience(course, cells, model):
    ingest_file(course, cells, model, audience=STAFF)

    result = ingest_file(course, write(cells, "Meiosis makes gametes."), model)

    assert (result.change, result.document.audience) == (Change.REPLACED, STAFF)
    assert [passage.text for passage in Passage.objects.all()] == ["Meiosis makes gametes."]


def test_a_failing_embedder_loses_nothing(course, cells, model):
    class Failing(WatchedEmbedder):
        def embed(self, texts):
            raise ModelUnavailable

    ingest_file(course, cells, model)

    with pytest.raises(ModelUnavailable):
        ingest_file(course, write(cells, "Meiosis makes gametes."), Failing())
    assert Passage.objects.count() == 3


@pytest.mark.parametrize("repeats", [1, 2, 4])
def test_another_models_vectors_are_not_used_until_refreshed(course, cells, model, repeats):
    ingest_file(course, cells, model)
    other = WatchedEmbedder("other", repeats)
    question = "¿Cómo se reproducen las células para que crezca el cuerpo?"

    assert not ask(course, question, Language.SPANISH, model=other).covered
    assert refresh_vectors(course, other) == 1
    assert ask(course, question, Language.SPANISH, model=other).covered
    assert refresh_vectors(course, other) == 0


def test_sections_from_elsewhere_can_be_renamed_without_embedding(course, model):
    sections = [Section((Block("Osmosis is the movement of water through a membrane."),), locator="slide 2")]
    ingest_sections(course, sections, model, key="page:7", name="Old", title="Old", url="https://a.test/7")
    ask(course, "osmosis")

    ingest_sections(course, sections, model, key="page:7", name="New", title="Water", url="https://a.test/8")

    hit = ask(course, "osmosis").hits[0]
    assert (hit.source, hit.title, hit.url, hit.locator) == ("New", "Water", "https://a.test/8", "slide 2")
    assert model.texts == 1


def test_the_outline_lists_visible_titles_in_course_order(course, teacher, tmp_path):
    assert outline(student_clearance(course)) == []
    ingest_file(course, write(tmp_path / "week 10.md", "# Budgets\nPlans."), None)
    ingest_file(course, write(tmp_path / "Week 2.txt", "Costs."), None)
    ingest_file(course, write(tmp_path / "week 3.md", "# Answers\nFour."), None, audience=STAFF)

    assert outline(student_clearance(course)) == ["Week 2", "Budgets"]
    assert outline(clearance_of(teacher), limit=2) == ["Week 2", "Answers"]
