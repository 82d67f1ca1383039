"""The edges that order learning: what a concept needs, and what it expands on."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import takewhile

from domain.concepts import Relation
from domain.vocabulary import Language
from knowledge.graph.lexicon import lexicon
from knowledge.graph.material import Link, Node, Statement, link
from knowledge.graph.phrases import Found, Sentence, parse
from knowledge.graph.usage import SECTION, Usage

_MOST_FROM_A_DEFINITION = 3
_MOST_FROM_USE = 2
_EXAMPLES_BEGIN = re.compile(r"fl|[(:;]|,[lpsc]")


def from_name(usage: Usage, node: Node) -> Iterator[Link]:
    """A "cash budget" expands on "budget", and "contribution margin ratio" needs "contribution margin"."""
    name = parse(node.name, node.language)
    inner = [found for found in usage.matcher.every(name) if found.value is not node]
    for part, start, end in inner:
        if any(other.start <= start and end <= other.end and other.value is not part for other in inner):
            continue
        if _is_a_kind(name, start, end) and (part.taught or part.is_phrase):
            yield link(node, Relation.EXPANDS_ON, part, usage.introducing(node))
        elif part.is_topic and _may_need(usage, node, part):
            yield link(part, Relation.PREREQUISITE_OF, node, usage.introducing(node))


def from_definitions(usage: Usage, node: Node) -> Iterator[Link]:
    """To understand a definition, one must know the terms that it uses."""
    for statement in [] if node.by_model else node.definitions[:2]:  # a model's quote need not be a definition
        tags = statement.sentence.tags
        for other, start, end in _terms_used(usage, node, statement)[:_MOST_FROM_A_DEFINITION]:
            if other.taught and tags[:start].endswith("ba") and tags[end : end + 1] not in "no":
                yield link(node, Relation.EXPANDS_ON, other, statement)
            elif _may_need(usage, node, other):
                yield link(other, Relation.PREREQUISITE_OF, node, statement)


def from_sections(usage: Usage, node: Node) -> Iterator[Link]:
    """What a topic's own section keeps using, and an earlier one taught, comes before it."""
    for opening in node.headed[:3] if node.is_topic else []:
        heading = next((title for title in opening.titles[::-1] if usage.is_in(node, title)), None)
        if heading is None or not usage.is_about(heading, node):
            continue
        place = usage.place[opening]
        uses = _uses_under(usage, heading, place)
        # The steps of "How to calculate X" may use what was taught just after X itself.
        works_it_out = any(word.folded in lexicon(heading.language).solving for word in heading.words)
        needed = [
            other
            for other in sorted(uses, key=lambda other: -len(uses[other]) / len(other.mentions) ** 0.5)
            if (len(uses[other]) > 1 or (usage.opens_a_title(node) and usage.opens_a_title(other)))
            and other.headed
            and usage.is_distinct(other)
            and usage.taught_at[other] < place
            and (usage.comes_first(other, node) or (works_it_out and other.introduction.document == opening.document))
            and len(other.mentions) >= len(node.mentions) * (0.5 if works_it_out else 0.8)
            and not any(usage.is_in(other, title) for title in opening.titles)
            and not _are_akin(node, other)
        ]
        for other in needed[:_MOST_FROM_USE]:
            best = next((use for use in uses[other] if usage.is_in(node, use.sentence)), uses[other][0])
            yield link(other, Relation.PREREQUISITE_OF, node, best)


def from_company(usage: Usage, node: Node) -> Iterator[Link]:
    """A topic that is seldom discussed without an earlier, wider one rests on it."""
    if len(node.mentions) < 3 or not usage.is_distinct(node):
        return
    together: dict[Node, Statement] = {}
    for text in node.mentions:
        for sentence in text.sentences:
            relied_on = usage.relied_on(sentence)
            for other in relied_on if node in relied_on else []:
                together.setdefault(other, Statement(text, sentence))
    shared = Counter(other for text in node.mentions for other in usage.in_passage[text] if other in together)
    wider = [
        other
        for other, count in shared.most_common()
        if count >= max(2, len(node.mentions) / 4)
        and len(other.mentions) >= 1.3 * len(node.mentions)
        and (usage.is_assumed(other) or usage.is_distinct(other))
        and usage.places[other][0] <= usage.places[node][0]
        and (not (other.taught or other.descriptions) or _taught_apart(usage, other, node))
        and not usage.are_listed_together(other, node)
        and not _are_akin(node, other)
    ]
    for other in wider[:_MOST_FROM_USE]:
        yield link(other, Relation.PREREQUISITE_OF, node, together[other])


def _taught_apart(usage: Usage, earlier: Node, later: Node) -> bool:
    """Topics of one document keep each other company whichever needs the other."""
    in_order = usage.taught_at[earlier] < usage.taught_at[later]
    return in_order and earlier.introduction.document != later.introduction.document


def _may_need(usage: Usage, node: Node, other: Node) -> bool:
    nearby = other.is_topic and other.introduction.document == node.introduction.document
    is_meant = nearby or usage.is_distinct(other) or usage.is_assumed(other)
    return node.is_topic and is_meant and usage.comes_first(other, node)


def _terms_used(usage: Usage, node: Node, statement: Statement) -> list[Found[Node]]:
    """Those in the explanation itself: not in its examples, nor defined alongside or set against it."""
    sentence = statement.sentence
    if any(word.folded in lexicon(sentence.language).contrasting for word in sentence.words):
        return []
    found = usage.named_in(sentence)
    own = next((place for place in found if place.value is node), Found(node, 0, 0))
    if "k" in sentence.tags[max(0, own.start - 4) : own.start]:  # "…is called X"
        first, last = sentence.tags.rfind(",", 0, max(0, own.start - 4)) + 1, own.start
    else:
        examples = _EXAMPLES_BEGIN.search(sentence.tags, own.end + 1)
        first, last = own.end, examples.start() if examples else len(sentence.tags)
    return [
        place
        for place in found
        if first <= place.start < last
        and node.key not in place.value.key
        and statement not in place.value.definitions[:3]
        and sentence.is_noun(place.start, place.end)
    ]


def _uses_under(usage: Usage, heading: Sentence, place: int) -> dict[Node, list[Statement]]:
    uses = defaultdict(list)
    for text in takewhile(lambda text: heading in text.titles, usage.texts[place : place + SECTION]):
        for sentence in text.sentences:
            for node in usage.relied_on(sentence):
                uses[node].append(Statement(text, sentence))
    return uses


def _is_a_kind(name: Sentence, start: int, end: int) -> bool:
    """Whether these words of a name are what the others qualify, or all but a noun such as "method"."""
    rest = [word for word in [*name.words[:start], *name.words[end:]] if word.tag == "n"]
    if end - start > 1 and all(word.stem in lexicon(name.language).empty for word in rest):
        return True
    if name.language is Language.SPANISH:
        return start == 0
    return start == 0 and end > 1 if re.search("[ojp]", name.tags) else end == len(name.tags)


def _are_akin(node: Node, other: Node) -> bool:
    """Two kinds of one thing, such as "cost center" and "profit center", are compared, and need no order."""
    return node.key in other.key or parse(node.name, node.language).head == parse(other.name, other.language).head
