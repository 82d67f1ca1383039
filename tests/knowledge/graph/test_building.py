import pytest

from courses.access import STAFF, clearance_of, student_clearance
from domain.vocabulary import Language
from knowledge.graph import build_graph, explore, visible_concepts
from knowledge.graph.snapshot import SnapshotCache
from tests.knowledge.graph.support import MARGINS, edges, explored, names, teach
from tests.knowledge.material import WatchedEmbedder

QUESTION = "How does the variable cost affect the break-even point?"
SECRET = """# Variable cost

A zebra margin is the contribution margin of a secret product. The variable cost is the sum at the break-even point.
A selling price is the amount that a customer pays. The break-even point and the variable cost are on the exam.
"""


@pytest.fixture
def notes(course, tmp_path):
    document = teach(course, tmp_path)
    build_graph(course, None)
    return document


def test_a_question_gets_its_concepts_paths_and_passages_in_one_query(course, notes, django_assert_num_queries):
    explored(course, "anything")

    with django_assert_num_queries(1):
        found = explored(course, QUESTION)

    asked = course.concepts.filter(name__in=["variable cost", "break-even point"])
    assert set(found.concepts) == {concept.pk for concept in asked}
    assert found.paths[-1] == (
        "variable cost is a prerequisite of contribution margin; "
        "contribution margin is a prerequisite of break-even point"
    )
    assert max(found.passages, key=found.passages.get) in {concept.introduction_id for concept in asked}
    assert explored(course, "Who won the match?").paths == []


def test_a_concept_keeps_its_id_while_its_material_goes_and_returns(course, notes, tmp_path):
    ids = dict(course.concepts.values_list("name", "pk"))

    notes.delete()
    assert names(course) == set()
    assert build_graph(course, None).concepts == 0
    teach(course, tmp_path, MARGINS.replace("everything else", "the rest"))
    build_graph(course, None)

    assert {concept.name: concept.id for concept in visible_concepts(student_clearance(course))} == ids


def test_hidden_material_has_no_effect_on_a_student(course, teacher, notes, tmp_path):
    def seen():
        found = explored(course, f"{QUESTION} And the zebra margin?")
        return visible_concepts(student_clearance(course)), found.concepts, found.passages, found.paths

    before = seen()

    teach(course, tmp_path, SECRET, "a-key.md", STAFF)
    build_graph(course, None)

    assert seen() == before
    assert "zebra margin" in " ".join(explored(course, "zebra margin", clearance_of(teacher)).paths)


def test_a_document_that_is_closed_takes_its_concepts_away_before_any_rebuild(course, notes):
    assert explored(course, QUESTION).paths

    course.documents.update(audience=STAFF)

    found = explored(course, QUESTION)
    assert (found.concepts, found.passages, found.paths) == ([], {}, [])


def test_names_are_embedded_once_for_each_embedder_and_vectors_never_mix(course, notes, tmp_path):
    first, second = WatchedEmbedder("first"), WatchedEmbedder("second")
    build_graph(course, first)
    teach(course, tmp_path, MARGINS + "\nOsmosis is the flow of water through a skin.")

    assert build_graph(course, first).rebuilt
    assert not build_graph(course, first).rebuilt
    assert first.texts == course.concepts.count()

    question = (student_clearance(course), "gasto cambiante", Language.SPANISH, first.embed(["variable cost"])[0])
    assert explore(*question, "first").concepts == [course.concepts.get(name="variable cost").pk]
    build_graph(course, second)
    assert explore(*question, "first").concepts == []


def test_a_build_that_is_stopped_at_any_checkpoint_leaves_the_old_graph(course, notes, tmp_path):
    teach(course, tmp_path, "A sunk cost is a sum that is gone, whatever the variable cost.", "more.md")
    before = names(course), edges(course)

    for allowed in range(100):
        calls = iter(range(allowed, -1, -1))
        try:
            build_graph(course, None, lambda calls=calls: 1 / next(calls))
            break
        except ZeroDivisionError:
            assert (names(course), edges(course)) == before

    assert allowed > 2
    assert "sunk cost" in names(course)


def test_material_that_changes_during_a_build_is_read_again(course, tmp_path):
    teach(course, tmp_path)
    changes = ["Osmosis is the flow of water through a skin."]

    build_graph(course, None, lambda: changes and teach(course, tmp_path, changes.pop()))

    assert names(course) == {"osmosis"}


def test_the_cache_drops_the_course_used_longest_ago(course, other_course, notes):
    roomy, tight = SnapshotCache(10_000), SnapshotCache(1)
    kept, dropped = roomy.get(course.pk), tight.get(course.pk)

    roomy.get(other_course.pk), tight.get(other_course.pk)

    assert roomy.get(course.pk) is kept
    assert tight.get(course.pk) is not dropped
