import pytest

from knowledge.graph.paths import best_paths, spread


def successors(graph):
    return lambda node: graph.get(node, [])


DIAMOND = successors({1: [2, 3], 2: [4], 3: [4, 5], 4: [1]})


def test_resource_decays_splits_and_adds_up_and_a_cycle_returns_none():
    # S(2) = S(3) = 0.8 / 2; S(4) = 0.8 × 0.4 + 0.8 × 0.4 / 2; S(5) = 0.8 × 0.4 / 2
    assert spread(1, DIAMOND)[0] == pytest.approx({1: 1, 2: 0.4, 3: 0.4, 4: 0.48, 5: 0.16})


def test_reliability_is_the_sum_over_the_nodes_divided_by_the_edges():
    paths = best_paths([1, 2, 5], DIAMOND)

    assert [path.nodes for path in paths] == [(1, 2), (1, 3, 5), (2, 4, 1, 3, 5)]
    assert [path.reliability for path in paths] == pytest.approx([1.4, 1.56 / 2, (1 + 0.8 + 0.64 + 0.256 + 0.1024) / 4])


def test_the_flow_stops_where_a_share_falls_below_the_threshold():
    assert len(spread(0, successors({0: range(1, 21)}))[0]) == 21  # 1 / 20 = 0.05
    assert len(spread(0, successors({0: range(1, 22)}))[0]) == 1
    assert max(spread(0, lambda node: [node + 1])[0]) == 14  # 0.8¹³ = 0.055 and 0.8¹⁴ = 0.044


def test_only_the_40_nearest_nodes_and_the_15_best_paths_count():
    assert best_paths(range(50), successors({0: [40]})) == []
    assert len(best_paths(range(50), successors({0: [39]}))) == 1
    assert [path.nodes for path in best_paths(range(50), lambda node: [node + 1])] == [(n, n + 1) for n in range(15)]
