from concurrent.futures import ThreadPoolExecutor
from graphlib import TopologicalSorter

import pytest
from django.db import connection
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.concepts import Relation
from knowledge import graph
from knowledge.graph.order import LearningOrder, earlier_and_later
from tests.knowledge.graph.support import MARGINS, edges, explored, names, teach

BEFORE = Relation.PREREQUISITE_OF


@pytest.fixture
def chain(course, tmp_path):
    teach(course, tmp_path)
    graph.build_graph(course, None)
    return [course.concepts.get(name=name) for name in ("variable cost", "contribution margin", "break-even point")]


def test_every_kind_of_edit_survives_new_material(course, chain, tmp_path):
    cost, margin, point = chain
    graph.rename_concept(margin, "unit margin")
    price = graph.add_concept(course, "Selling price")
    graph.reverse_edge(course.edges.get(source=cost, target=margin))
    graph.remove_edge(course.edges.get(source=margin, target=point))
    graph.retype_edge(graph.set_edge(price, Relation.RELATED, point), BEFORE)
    graph.hide_concept(cost)
    assert "Selling price" in names(course)

    teach(course, tmp_path, MARGINS.replace("everything else", "the rest"))
    graph.build_graph(course, None)

    assert names(course) == {"unit margin", "Selling price", "break-even point"}
    assert {("unit margin", BEFORE, "variable cost"), ("Selling price", BEFORE, "break-even point")} <= edges(course)
    assert not course.edges.filter(source__in=[margin, point], target__in=[margin, point], removed=False).exists()
    assert explored(course, "unit margin").concepts == explored(course, "contribution margin").concepts == [margin.pk]


def test_an_edge_that_closes_a_circle_is_refused_with_the_chain(chain):
    cost, _, point = chain

    for edge in [(point, BEFORE, cost), (cost, Relation.EXPANDS_ON, point)]:
        with pytest.raises(graph.EditRefused, match="variable cost → contribution margin → break-even point"):
            graph.set_edge(*edge)


def test_a_rebuild_gives_way_to_a_teachers_order(course, chain, tmp_path):
    cost, _, point = chain
    teach(course, tmp_path, MARGINS.replace("everything else", "the rest"))
    graph.set_edge(point, BEFORE, cost)

    graph.build_graph(course, None)

    assert course.edges.filter(relation=BEFORE).count() == 2
    assert ("break-even point", BEFORE, "variable cost") in edges(course)


def test_edits_at_the_same_time_cannot_close_a_circle(transactional_db, course):
    ring = [graph.add_concept(course, name) for name in ("alpha", "beta", "gamma")]

    def link(number):
        try:
            return bool(graph.set_edge(ring[number - 1], BEFORE, ring[number]))
        except graph.EditRefused:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert sum(pool.map(link, range(3))) == course.edges.count() == 2


@pytest.mark.parametrize("name", ["", " the ", "?", "x" * 121, "nul\0", "Break even points"])
def test_a_bad_or_taken_name_is_refused(course, chain, name):
    with pytest.raises(graph.EditRefused):
        graph.rename_concept(chain[0], name)

    assert "variable cost" in names(course)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 5), st.sampled_from(Relation), st.integers(0, 5))))
def test_accepted_edges_can_always_be_put_in_order(offered):
    order, sorter = LearningOrder(), TopologicalSorter()
    accepted = [pair for edge in offered if not order.add(*edge) and (pair := earlier_and_later(*edge))]
    for earlier, later in accepted:
        sorter.add(later, earlier)

    assert set(sorter.static_order()) == {concept for pair in accepted for concept in pair}
