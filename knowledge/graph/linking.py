"""The edges between concepts, each with the sentence that shows it. The surest come first."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from domain.concepts import Relation
from domain.vocabulary import Language
from knowledge.graph.lexicon import lexicon
from knowledge.graph.material import Link, Node, Text
from knowledge.graph.phrases import Found, Matcher, Sentence, key_of, parse

_MOST_PREREQUISITES = 4
_MOST_RELATED = 2
_MOST_IN_A_SENTENCE = 8  # more is a list or a table, which relates nothing


class Linker:
    def __init__(self, texts: list[Text], nodes: list[Node], names: dict[str, Node]) -> None:
        """`names` holds every key and alias."""
        self._texts = texts
        self._nodes = [node for node in nodes if node.mentions]
        self._names = names
        self._matcher = Matcher(names)
        self._place = {text: place for place, text in enumerate(texts)}
        self._first_taught = {
            node: min(self._place[text] for text in [node.introduction, *node.headed]) for node in self._nodes
        }
        self._nodes.sort(key=self._first_taught.__getitem__)

    def links(self) -> Iterator[Link]:
        for node in self._nodes:
            yield from self._from_name(node)
            yield from self._from_definition(node)
        for node in self._nodes:
            yield from self._from_section(node)
        yield from self._proposed()
        yield from self._solutions()
        yield from self._neighbours()

    def _named_in(self, sentence: Sentence) -> list[Found[Node]]:
        return [found for found in self._matcher.longest(sentence) if found.value in self._first_taught]

    def _from_name(self, node: Node) -> Iterator[Link]:
        """A "cash budget" expands on "budget", and "contribution margin ratio" needs "contribution margin"."""
        name = parse(node.name, node.language)
        text = node.introduction
        evidence = node.definitions[0][1].text if node.definitions else self._sentence_with(node, text)
        inner = [found for found in self._matcher.every(name) if found.value is not node]
        for part, start, end in inner:
            within_another = any(
                other.start <= start and end <= other.end and other.value is not part for other in inner
            )
            if within_another or part not in self._first_taught:
                continue
            if _is_head(name, start, end):
                yield Link(node.key, Relation.EXPANDS_ON, part.key, text, evidence)
            elif end - start > 1 and self._can_precede(part, node):
                yield Link(part.key, Relation.PREREQUISITE_OF, node.key, text, evidence)

    def _from_definition(self, node: Node) -> Iterator[Link]:
        """To understand a definition, one must know the terms that it uses."""
        for text, sentence in node.definitions[:2]:
            found = [other for other in self._named_in(sentence) if other.value is not node]
            contrasts = any(word.folded in lexicon(text.language).contrasting for word in sentence.words)
            for other, start, end in found[:_MOST_PREREQUISITES]:
                if sentence.tags[max(0, start - 2) : start] == "ba" and sentence.tags[end : end + 1] != "n":
                    yield Link(node.key, Relation.EXPANDS_ON, other.key, text, sentence.text)
                elif self._can_precede(other, node) and not contrasts:
                    yield Link(other.key, Relation.PREREQUISITE_OF, node.key, text, sentence.text)

    def _from_section(self, node: Node) -> Iterator[Link]:
        """What a topic's own section keeps using, and an earlier one taught, comes before it."""
        for opening in node.headed[:1]:
            uses: dict[Node, list[tuple[Text, Sentence]]] = defaultdict(list)
            for text in self._texts[self._place[opening] : self._place[opening] + 8]:
                if text.document == opening.document and node in text_topics(text, self._matcher):
                    for sentence in text.sentences:
                        for other, _, _ in self._named_in(sentence):
                            uses[other].append((text, sentence))
            earlier = [
                other
                for other in uses
                if len(uses[other]) >= 2 and other.headed and self._first_taught[other] < self._place[opening]
            ]
            for other in sorted(earlier, key=lambda other: -len(uses[other]))[:2]:
                if self._can_precede(other, node):
                    text, sentence = uses[other][0]
                    yield Link(other.key, Relation.PREREQUISITE_OF, node.key, text, sentence.text)

    def _can_precede(self, earlier: Node, later: Node) -> bool:
        return (
            earlier is not later
            and earlier.taught
            and later.taught
            and self._first_taught[earlier] <= self._first_taught[later]
            and later.key not in earlier.key
        )

    def _proposed(self) -> Iterator[Link]:
        for text in self._texts:
            for edge in text.proposal.edges:
                source, target = (self._names.get(key_of(name, text.language)) for name in (edge.source, edge.target))
                if source in self._first_taught and target in self._first_taught and source and target:
                    yield Link(source.key, edge.relation, target.key, text, edge.quote, by_model=True)

    def _solutions(self) -> Iterator[Link]:
        """A sentence that speaks of working something out, and names a method and one other concept."""
        for text in self._texts:
            words = lexicon(text.language)
            for sentence in text.sentences:
                verbs = [index for index, word in enumerate(sentence.words) if word.folded in words.solving]
                found = self._named_in(sentence) if verbs else []
                methods = [node for node, *_ in found if words.methods.intersection(node.key.split())]
                solved = [node for node, start, _ in found if 0 < start - verbs[0] <= 3 and node not in methods]
                if len(methods) == 1 and solved:
                    yield Link(solved[0].key, Relation.SOLVED_WITH, methods[0].key, text, sentence.text)

    def _neighbours(self) -> Iterator[Link]:
        """Each concept is related to those that it shares most sentences with or, failing that, a passage."""
        together: Counter[tuple[Node, Node]] = Counter()
        evidence: dict[tuple[Node, Node], tuple[Text, str]] = {}
        for text in self._texts:
            for sentence in text.sentences:
                nodes = sorted({found.value for found in self._named_in(sentence)}, key=lambda node: node.key)
                for pair in combinations(nodes if len(nodes) <= _MOST_IN_A_SENTENCE else [], 2):
                    together[pair] += 1
                    evidence.setdefault(pair, (text, sentence.text))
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
                    yield Link(pair[0].key, Relation.RELATED, pair[1].key, *evidence[pair])
            text = node.introduction
            if not closest and (others := [other for other in in_passage[text] if other is not node]):
                other = max(others, key=lambda other: other.centrality)
                yield Link(node.key, Relation.RELATED, other.key, text, self._sentence_with(node, text))

    def _sentence_with(self, node: Node, text: Text) -> str:
        with_it = (
            sentence.text
            for sentence in [*text.sentences, *text.titles]
            if any(found.value is node for found in self._matcher.every(sentence))
        )
        return next(with_it, text.text)


def text_topics(text: Text, matcher: Matcher[Node]) -> set[Node]:
    return {found.value for title in text.titles for found in matcher.longest(title)}


def _is_head(name: Sentence, start: int, end: int) -> bool:
    if name.language is Language.SPANISH:
        return start == 0
    joint = next((index for index, tag in enumerate(name.tags) if tag in "ojp"), len(name.tags))
    return end == joint if joint == len(name.tags) else start == 0 and end == joint and end > 1
