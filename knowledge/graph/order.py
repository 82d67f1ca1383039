"""Keeping the order of learning free of cycles."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable
from itertools import starmap
from typing import Generic, TypeVar

from domain.concepts import Relation

Id = TypeVar("Id", bound=Hashable)


def earlier_and_later(source: Id, relation: str, target: Id) -> tuple[Id, Id] | None:
    """What an edge says must be learnt first. A concept comes before those that expand on it."""
    if relation == Relation.PREREQUISITE_OF:
        return source, target
    return (target, source) if relation == Relation.EXPANDS_ON else None


class LearningOrder(Generic[Id]):
    def __init__(self, edges: Iterable[tuple[Id, str, Id]] = ()) -> None:
        """`edges` are known to hold no cycle."""
        self._later: dict[Id, list[Id]] = defaultdict(list)
        for earlier, later in filter(None, starmap(earlier_and_later, edges)):
            self._later[earlier].append(later)

    def add(self, source: Id, relation: str, target: Id) -> list[Id]:
        """Accept an edge, or refuse it by returning the chain that already leads the other way."""
        pair = earlier_and_later(source, relation, target)
        if pair is None:
            return []
        earlier, later = pair
        chain = self._chain(later, earlier)
        if not chain:
            self._later[earlier].append(later)
        return chain

    def _chain(self, first: Id, last: Id) -> list[Id]:
        reached_from = {first: first}
        queue = deque([first])
        while queue and last not in reached_from:
            concept = queue.popleft()
            for later in self._later[concept]:
                if later not in reached_from:
                    reached_from[later] = concept
                    queue.append(later)
        if last not in reached_from:
            return []
        chain = [last]
        while chain[-1] != first:
            chain.append(reached_from[chain[-1]])
        return chain[::-1]
