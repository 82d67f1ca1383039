import pytest

from knowledge.graph import build_graph
from tests.knowledge.graph.support import teach


@pytest.fixture
def concepts(course, tmp_path):
    """The ids of variable cost, contribution margin and break-even point."""
    teach(course, tmp_path)
    build_graph(course, None)
    return [course.concepts.get(name=name).pk for name in ("variable cost", "contribution margin", "break-even point")]
