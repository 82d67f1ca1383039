"""Where and how a course's material uses its concepts."""

import math
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from functools import cache
from itertools import islice, pairwise, takewhile

from knowledge.graph.lexicon import lexicon
from knowledge.graph.material import Node, Statement, Text
from knowledge.graph.phrases import Found, Matcher, Sentence, key_of, parse
from knowledge.graph.spotting import coordinated

SECTION = 12  # passages
_ASSUMED_FROM = 12  # passages
_MOST_HEADINGS = 10
_LONGEST_TITLE = 7  # words
_MOST_SEARCHED = 50  # passages
_BETWEEN_ITEMS = re.compile("(?:,c?|c)[ta]?")


class Usage:
    def __init__(self, texts: list[Text], nodes: list[Node], names: dict[str, Node]) -> None:
        """`names` holds every key and alias of the nodes."""
        self.texts = texts
        self.names = names
        self.matcher = Matcher(names)
        self.place = {text: place for place, text in enumerate(texts)}
        self.taught_at = {node: min(self.place[text] for text in [node.introduction, *node.headed]) for node in nodes}
        self.places = {node: sorted(self.place[text] for text in node.mentions) for node in nodes}
        self.nodes = sorted(nodes, key=self.taught_at.__getitem__)
        self.in_passage: dict[Text, list[Node]] = defaultdict(list)
        for node in self.nodes:
            for text in node.mentions:
                self.in_passage[text].append(node)
        self.named_in = cache(self._named_in)
        self._kinds = Counter(parse(node.name, node.language).head for node in nodes if node.is_phrase and node.taught)
        self.is_a_term = cache(self._is_a_term)
        self.explanation = cache(self._explanation)
        self.references = cache(self._references)
        self._side_by_side = Counter(
            frozenset((first.value, second.value))
            for text in texts
            for sentence in text.sentences
            for first, second in pairwise(self.named_in(sentence))
            if _BETWEEN_ITEMS.fullmatch(sentence.tags, first.end, second.start)
        )

    def _named_in(self, sentence: Sentence) -> list[Found[Node]]:
        return list(self.matcher.longest(sentence))

    def is_in(self, node: Node, sentence: Sentence) -> bool:
        return any(found.value is node for found in self.named_in(sentence))

    def relied_on(self, sentence: Sentence) -> list[Node]:
        """The concepts that a sentence explains with, as opposed to those of a list, a table or an example."""
        if sentence.in_example or sentence.text.startswith("|"):
            return []
        return [
            node
            for node, start, end in self.named_in(sentence)
            if sentence.is_noun(start, end)
            and not re.search("n,c?[ta]?$", sentence.tags[max(0, start - 4) : start])
            and not sentence.tags.startswith(",n", end)
        ]

    def _explanation(self, node: Node) -> list[Text]:
        """The passages that define it, and those under a heading about it."""
        texts = [text for text, _ in node.definitions[:2]]
        for opening in node.headed[:3]:
            if heading := next((title for title in opening.titles[::-1] if self.is_about(title, node)), None):
                texts += self._under(heading, self.place[opening])
        return list(dict.fromkeys(texts))

    def _under(self, heading: Sentence, place: int) -> list[Text]:
        return list(takewhile(lambda text: heading in text.titles, self.texts[place : place + SECTION]))

    def _references(self, node: Node) -> dict[Node, list[Statement]]:
        """What its explanation relies on, with the first such sentence of each passage."""
        uses: dict[Node, list[Statement]] = {}
        for text in self.explanation(node):
            first = {other: sentence for sentence in text.sentences[::-1] for other in self.relied_on(sentence)}
            for other, sentence in first.items():
                uses.setdefault(other, []).append(Statement(text, sentence))
        return uses

    def leaning(self, node: Node, other: Node) -> float:
        """The share of a concept's explanation that relies on another. One passage alone is weak evidence."""
        return len(self.references(node).get(other, [])) / (len(self.explanation(node)) + 2)

    def rarity(self, node: Node) -> float:
        """From 0 to 1. A word that is everywhere says little of what one topic needs."""
        return math.log1p(len(self.texts) / len(node.mentions)) / math.log1p(len(self.texts))

    def is_worked_out_with(self, node: Node, other: Node) -> bool:
        """The steps of "How to calculate X" may use what was taught just after X itself."""
        return any(
            self.taught_at[other] < self.place[text]
            and other.introduction.document == text.document
            and any(word.folded in lexicon(text.language).solving for title in text.titles[-1:] for word in title.words)
            and text in node.headed[:_MOST_HEADINGS]
            for text, _ in self.references(node)[other]
        )

    def showing(self, node: Node, other: Node) -> Statement:
        """The evidence that one needs the other: a sentence that names both, where there is one."""
        texts = [*self.explanation(node), *islice(node.mentions, _MOST_SEARCHED)]
        statements = (Statement(text, found) for text in texts if text in other.mentions for found in text.sentences)
        both = [found for found in statements if self.is_in(node, found.sentence) and self.is_in(other, found.sentence)]
        general = [found for found in both if not found.sentence.in_example]
        return next(iter(general or both or self.references(node).get(other, [])), None) or self.introducing(node)

    def introducing(self, node: Node) -> Statement:
        if node.definitions:
            return node.definitions[0]
        text = node.introduction
        sentences = [*text.sentences, *text.titles[::-1]]
        return Statement(text, next((found for found in sentences if self.is_in(node, found)), sentences[-1]))

    def is_about(self, heading: Sentence, node: Node) -> bool:
        if not node.definitions and not (node.is_phrase and self.is_a_term(node)):
            return heading.key() == node.key and "o" not in heading.tags[:2]
        named = self.named_in(heading)
        return self.is_in(node, heading) and (len(named) <= 2 or named[0].value is node)

    def opens_a_title(self, node: Node) -> bool:
        """Of the document that introduces it."""
        titles = (
            text.titles[0] for text in node.headed[:_MOST_HEADINGS] if text.document == node.introduction.document
        )
        return any(re.match("[ta]?n{1,3}(?:$|c)", title.tags) and self.is_about(title, node) for title in titles)

    def is_in_its_title(self, node: Node) -> bool:
        """Of the document that introduces it, when that title is little more than its name."""
        titles = node.introduction.titles[:1]
        return any(len(title.words) <= _LONGEST_TITLE and self.is_named_by(title, node) for title in titles)

    def is_named_by(self, title: Sentence, node: Node) -> bool:
        return self.is_in(node, title) or any(
            key_of(name, title.language) == node.key for _, name in coordinated(title)
        )

    def _is_a_term(self, node: Node) -> bool:
        """Of a heading's subject: the course's own word for something, unlike "Careers" or "Users of reports"."""
        if node.definitions or node.descriptions or self._kinds[node.key] > 1:
            return True
        stating = (found for text in islice(node.mentions, _MOST_SEARCHED) for found in text.sentences)
        in_sentences = sum(self.is_in(node, sentence) for sentence in stating)
        is_a_title = any(text.titles[0].key() == node.key for text in node.headed[:_MOST_HEADINGS])
        return is_a_title or (node.is_phrase and in_sentences > 3)

    def is_everywhere(self, node: Node) -> bool:
        return 5 * len(node.mentions) >= len(self.texts)

    def is_basic(self, node: Node) -> bool:
        """A word that the course explains and builds other names on, such as "sample", but not one on every page."""
        return bool(node.headed) and self._kinds[node.key] > 1 and not self.is_everywhere(node)

    def is_distinct(self, node: Node) -> bool:
        """A topic whose name, wherever it is met, is likely to mean that topic."""
        own_heading = (title.key() == node.key for text in node.headed[:_MOST_HEADINGS] for title in text.titles)
        return node.is_topic and (node.is_phrase or any(own_heading) or self.opens_a_title(node))

    def is_assumed(self, node: Node) -> bool:
        """A term that the course keeps using, and may never define."""
        is_plain = not lexicon(node.language).empty.isdisjoint(node.key.split())
        return node.is_phrase and len(node.mentions) >= _ASSUMED_FROM and node.name.islower() and not is_plain

    def are_listed_together(self, first: Node, second: Node) -> bool:
        return self._side_by_side[frozenset((first, second))] > 1

    def comes_first(self, earlier: Node, later: Node) -> bool:
        """It is taught first, or well in use before the other appears; it is no peer, and is defined without it."""
        places = self.places[later]
        used_before = bisect_left(places, self.place[earlier.introduction] - SECTION)
        taught_first = self.taught_at[earlier] <= self.taught_at[later] and used_before <= max(1, len(places) / 4)
        in_use_already = bisect_left(self.places[earlier], places[0]) > 2 and len(earlier.mentions) > 3 * len(places)
        return (
            (taught_first or in_use_already)
            and 5 * len(earlier.mentions) >= len(places)
            and not self.are_listed_together(earlier, later)
            and not any(
                self.is_in(later, sentence)
                for _, sentence in earlier.definitions[:2]
                if not self._defines(sentence, later)
            )
        )

    def _defines(self, sentence: Sentence, node: Node) -> bool:
        return any(sentence is definition.sentence for definition in node.definitions[:3])
