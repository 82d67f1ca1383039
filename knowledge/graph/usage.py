"""Where and how a course's material uses its concepts."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise

from knowledge.graph.lexicon import lexicon
from knowledge.graph.material import Node, Statement, Text
from knowledge.graph.phrases import Found, Matcher, Sentence

SECTION = 12  # passages
_ASSUMED_FROM = 12  # passages
_MOST_HEADINGS = 10
_BETWEEN_ITEMS = re.compile("(?:,c?|c)[ta]?")


class Usage:
    def __init__(self, texts: list[Text], nodes: list[Node], names: dict[str, Node]) -> None:
        """`names` holds every key and alias of the nodes."""
        self.texts = texts
        self.names = names
        self.matcher = Matcher(names)
        self.place = {text: place for place, text in enumerate(texts)}
        self.taught_at = {node: min(self.place[text] for text in [node.introduction, *node.headed]) for node in nodes}
        self.nodes = sorted(nodes, key=self.taught_at.__getitem__)
        self.places = {node: sorted(self.place[text] for text in node.mentions) for node in nodes}
        self.in_passage: dict[Text, list[Node]] = defaultdict(list)
        for node in self.nodes:
            for text in node.mentions:
                self.in_passage[text].append(node)
        self.named_in = cache(self._named_in)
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

    def introducing(self, node: Node) -> Statement:
        if node.definitions:
            return node.definitions[0]
        text = node.introduction
        sentences = [*text.sentences, *text.titles[::-1]]
        return Statement(text, next((found for found in sentences if self.is_in(node, found)), sentences[-1]))

    def is_about(self, heading: Sentence, node: Node) -> bool:
        if not node.definitions:
            return heading.key() == node.key and "o" not in heading.tags[:2]
        named = self.named_in(heading)
        return self.is_in(node, heading) and (len(named) <= 2 or named[0].value is node)

    def opens_a_title(self, node: Node) -> bool:
        """Of the document that introduces it."""
        titles = (
            text.titles[0] for text in node.headed[:_MOST_HEADINGS] if text.document == node.introduction.document
        )
        return any(re.match("[ta]?n{1,3}(?:$|c)", title.tags) and self.is_about(title, node) for title in titles)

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
        """It is taught first, and without the other, which is hardly used before that and is no peer of it."""
        places = self.places[later]
        used_before = bisect_left(places, self.place[earlier.introduction] - SECTION)
        return (
            self.taught_at[earlier] <= self.taught_at[later]
            and used_before <= max(1, len(places) / 4)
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
