"""The edges between concepts, each with the sentence that shows it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations

from domain.concepts import Relation
from knowledge.graph import prerequisites
from knowledge.graph.lexicon import lexicon
from knowledge.graph.material import Link, Node, Statement, link, paced
from knowledge.graph.phrases import key_of
from knowledge.graph.usage import Usage

_MOST_RELATED = 2
_MOST_IN_A_SENTENCE = 8  # more is a list or a table, which relates nothing


def links(usage: Usage, checkpoint: Callable[[], None]) -> Iterator[Link]:
    """The surest first. Concepts go in course order, which keeps the search for cycles short."""
    yield from _solutions(usage)
    rules = (prerequisites.from_name, prerequisites.from_definitions, prerequisites.from_references)
    ordering = [found for node in paced(usage.nodes, checkpoint) for rule in rules for found in rule(usage, node)]
    yield from ordering
    yield from _proposed(usage)
    has_one = {found.target for found in ordering if found.relation == Relation.PREREQUISITE_OF}
    yield from prerequisites.from_outline(usage, has_one)
    yield from _neighbours(usage)


def _proposed(usage: Usage) -> Iterator[Link]:
    for text in usage.texts:
        for edge in text.proposal.edges:
            source, target = (usage.names.get(key_of(name, text.language)) for name in (edge.source, edge.target))
            if source and target:
                yield Link(source.key, edge.relation, target.key, text, edge.quote, by_model=True)


def _solutions(usage: Usage) -> Iterator[Link]:
    """A sentence that speaks of working a concept out, and names one method."""
    for text in usage.texts:
        words = lexicon(text.language)
        for sentence in text.sentences:
            verb = next((index for index, word in enumerate(sentence.words) if word.folded in words.solving), None)
            if verb is None:
                continue
            found = [place for place in usage.named_in(sentence) if place.value.taught]
            methods = {
                node for node, start, end in found if node.is_phrase and sentence.part(start, end).head in words.methods
            }
            solved = [node for node, start, _ in found if 0 < start - verb <= 3 and node not in methods]
            if len(methods) == 1 and solved:
                yield link(solved[0], Relation.SOLVED_WITH, methods.pop(), Statement(text, sentence))


def _neighbours(usage: Usage) -> Iterator[Link]:
    """Each concept is related to those that it shares most sentences with or, failing that, a passage."""
    together: Counter[tuple[Node, Node]] = Counter()
    evidence: dict[tuple[Node, Node], Statement] = {}
    for text in usage.texts:
        for sentence in text.sentences:
            nodes = sorted({found.value for found in usage.named_in(sentence)}, key=lambda node: node.key)
            for pair in combinations(nodes if len(nodes) <= _MOST_IN_A_SENTENCE else [], 2):
                together[pair] += 1
                evidence.setdefault(pair, Statement(text, sentence))
    partners: dict[Node, list[tuple[float, tuple[Node, Node]]]] = defaultdict(list)
    for pair, count in together.items():
        for node in pair:
            partners[node].append((count**2 / (len(pair[0].mentions) + len(pair[1].mentions)), pair))
    for node in usage.nodes:
        closest = sorted(partners[node], key=lambda partner: -partner[0])[:_MOST_RELATED]
        for rank, (_, pair) in enumerate(closest):
            if rank == 0 or together[pair] > 1:
                yield link(pair[0], Relation.RELATED, pair[1], evidence[pair])
        if not closest and (others := [other for other in usage.in_passage[node.introduction] if other is not node]):
            yield link(node, Relation.RELATED, max(others, key=lambda other: other.centrality), usage.introducing(node))
