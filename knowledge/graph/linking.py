"""The edges between concepts, each with the sentence that shows it. The surest come first."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, takewhile

from domain.concepts import Relation
from domain.vocabulary import Language
from knowledge.graph.lexicon import lexicon
from knowledge.graph.material import Link, Node, Statement, Text
from knowledge.graph.phrases import Found, Matcher, Sentence, key_of, parse

_MOST_FROM_A_DEFINITION = 3
_MOST_FROM_A_SECTION = 2
_LONGEST_SECTION = 8  # passages
_MOST_RELATED = 2
_MOST_IN_A_SENTENCE = 8  # more is a list or a table, which relates nothing
_EXAMPLES_BEGIN = re.compile(r"fl|[(:;]|,[lps]")


class Linker:
    def __init__(self, texts: list[Text], nodes: list[Node], names: dict[str, Node]) -> None:
        """`names` holds every key and alias of the nodes."""
        self._texts = texts
        self._names = names
        self._matcher = Matcher(names)
        self._place = {text: place for place, text in enumerate(texts)}
        self._taught_at = {node: min(map(self._place.__getitem__, [node.introduction, *node.headed])) for node in nodes}
        self._nodes = sorted(nodes, key=self._taught_at.__getitem__)

    def links(self) -> Iterator[Link]:
        for node in self._nodes:
            yield from self._from_name(node)
            yield from self._from_definitions(node)
        yield from self._proposed()
        yield from self._solutions()
        for node in self._nodes:
            yield from self._from_sections(node)
        yield from self._neighbours()

    def _from_name(self, node: Node) -> Iterator[Link]:
        """A "cash budget" expands on "budget", and "contribution margin ratio" needs "contribution margin"."""
        name = parse(node.name, node.language)
        inner = [found for found in self._matcher.every(name) if found.value is not node]
        for part, start, end in inner:
            if any(other.start <= start and end <= other.end and other.value is not part for other in inner):
                continue
            if _is_head(name, start, end) and (part.taught or end - start > 1):
                yield _link(node, Relation.EXPANDS_ON, part, self._introducing(node))
            elif part.definitions and node.taught and self._comes_first(part, node):
                yield _link(part, Relation.PREREQUISITE_OF, node, self._introducing(node))

    def _from_definitions(self, node: Node) -> Iterator[Link]:
        """To understand a definition, one must know the terms that it uses."""
        for statement in node.definitions[:2]:
            tags = statement.sentence.tags
            for other, start, end in self._terms_used(node, statement)[:_MOST_FROM_A_DEFINITION]:
                if not other.taught or node.key in other.key:
                    continue
                if tags[:start].endswith("ba") and tags[end : end + 1] not in "no":
                    yield _link(node, Relation.EXPANDS_ON, other, statement)
                elif node.is_topic and other.is_foundation and self._comes_first(other, node):
                    yield _link(other, Relation.PREREQUISITE_OF, node, statement)

    def _terms_used(self, node: Node, statement: Statement) -> list[Found[Node]]:
        """Those in the explanation itself: not in its examples, nor defined alongside or set against it."""
        sentence = statement.sentence
        if any(word.folded in lexicon(sentence.language).contrasting for word in sentence.words):
            return []
        found = list(self._matcher.longest(sentence))
        own = next((place for place in found if place.value is node), Found(node, 0, 0))
        is_named_last = "k" in sentence.tags[max(0, own.start - 4) : own.start]
        examples = _EXAMPLES_BEGIN.search(sentence.tags, own.end + 1)
        first, last = (
            (0, own.start) if is_named_last else (own.end, examples.start() if examples else len(sentence.tags))
        )
        return [
            place
            for place in found
            if first <= place.start < last
            and place.value is not node
            and statement not in place.value.definitions[:3]
            and sentence.is_noun(place.start, place.end)
        ]

    def _from_sections(self, node: Node) -> Iterator[Link]:
        """What a topic's own section keeps using, and an earlier one taught, comes before it."""
        for opening in node.headed[:3] if node.is_topic else []:
            place = self._place[opening]
            heading = next((title for title in opening.titles[::-1] if self._is_in(node, title)), None)
            if heading is None or len({found.value for found in self._matcher.longest(heading)}) > 2:
                continue
            # The steps of "How to calculate X" may use what was taught after X itself.
            works_it_out = any(word.folded in lexicon(heading.language).solving for word in heading.words)
            uses: dict[Node, list[Statement]] = defaultdict(list)
            section = self._texts[place : place + _LONGEST_SECTION]
            for text in takewhile(lambda text: heading in text.titles, section):  # noqa: B023
                for sentence in text.sentences:
                    for other, start, end in self._matcher.longest(sentence):
                        before = self._taught_at[other] < (place if works_it_out else self._taught_at[node])
                        if before and other.is_foundation and other.headed and sentence.is_noun(start, end):
                            uses[other].append(Statement(text, sentence))
            usual = [other for other in uses if len(uses[other]) > 1 and not _are_siblings(node, other)]
            for other in sorted(usual, key=lambda other: -len(uses[other]))[:_MOST_FROM_A_SECTION]:
                if node.key not in other.key:
                    best = next((use for use in uses[other] if self._is_in(node, use.sentence)), uses[other][0])
                    yield _link(other, Relation.PREREQUISITE_OF, node, best)

    def _comes_first(self, earlier: Node, later: Node) -> bool:
        return self._taught_at[earlier] <= self._taught_at[later]

    def _proposed(self) -> Iterator[Link]:
        for text in self._texts:
            for edge in text.proposal.edges:
                source, target = (self._names.get(key_of(name, text.language)) for name in (edge.source, edge.target))
                if source and target:
                    yield Link(source.key, edge.relation, target.key, text, edge.quote, by_model=True)

    def _solutions(self) -> Iterator[Link]:
        """A sentence that speaks of working a concept out, and names one method."""
        for text in self._texts:
            words = lexicon(text.language)
            for sentence in text.sentences:
                verbs = [index for index, word in enumerate(sentence.words) if word.folded in words.solving]
                found = [place for place in self._matcher.longest(sentence) if place.value.taught] if verbs else []
                methods = {
                    node
                    for node, start, end in found
                    if end - start > 1 and sentence.part(start, end).head in words.methods
                }
                solved = [node for node, start, _ in found if 0 < start - verbs[0] <= 3 and node not in methods]
                if len(methods) == 1 and solved:
                    yield _link(solved[0], Relation.SOLVED_WITH, methods.pop(), Statement(text, sentence))

    def _neighbours(self) -> Iterator[Link]:
        """Each concept is related to those that it shares most sentences with or, failing that, a passage."""
        together: Counter[tuple[Node, Node]] = Counter()
        evidence: dict[tuple[Node, Node], Statement] = {}
        for text in self._texts:
            for sentence in text.sentences:
                nodes = sorted({found.value for found in self._matcher.longest(sentence)}, key=lambda node: node.key)
                for pair in combinations(nodes if len(nodes) <= _MOST_IN_A_SENTENCE else [], 2):
                    together[pair] += 1
                    evidence.setdefault(pair, Statement(text, sentence))
        partners: dict[Node, list[tuple[float, tuple[Node, Node]]]] = defaultdict(list)
        for pair, count in together.items():
            for node in pair:
                partners[node].append((count**2 / (len(pair[0].mentions) + len(pair[1].mentions)), pair))
        in_passage: dict[Text, list[Node]] = defaultdict(list)
        for node in self._nodes:
            for text in node.mentions:
                in_passage[text].append(node)
        for node in self._nodes:
            closest = sorted(partners[node], key=lambda partner: -partner[0])[:_MOST_RELATED]
            for rank, (_, pair) in enumerate(closest):
                if rank == 0 or together[pair] > 1:
                    yield _link(pair[0], Relation.RELATED, pair[1], evidence[pair])
            if not closest and (others := [other for other in in_passage[node.introduction] if other is not node]):
                yield _link(
                    node, Relation.RELATED, max(others, key=lambda other: other.centrality), self._introducing(node)
                )

    def _is_in(self, node: Node, sentence: Sentence) -> bool:
        return any(found.value is node for found in self._matcher.every(sentence))

    def _introducing(self, node: Node) -> Statement:
        if node.definitions:
            return node.definitions[0]
        text = node.introduction
        sentences = [*text.sentences, *text.titles[::-1]]
        return Statement(text, next((sentence for sentence in sentences if self._is_in(node, sentence)), sentences[-1]))


def _link(source: Node, relation: Relation, target: Node, evidence: Statement) -> Link:
    return Link(source.key, relation, target.key, evidence.text, evidence.sentence.text)


def _is_head(name: Sentence, start: int, end: int) -> bool:
    """Whether these words of a name are what the others qualify. An "error de tipo I" is an error."""
    joint = re.search("[ojp]|$", name.tags)
    if name.language is Language.SPANISH or (joint and joint[0]):
        return start == 0 and (name.language is Language.SPANISH or end > 1)
    return end == len(name.tags)


def _are_siblings(first: Node, second: Node) -> bool:
    """Two kinds of one thing, such as "cost center" and "profit center", are compared, and need no order."""
    names = [parse(node.name, node.language) for node in (first, second)]
    return names[0].head == names[1].head
