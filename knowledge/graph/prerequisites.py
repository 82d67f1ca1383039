"""The edges that order learning: what a concept needs, and what it expands on."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from domain.concepts import Relation
from domain.vocabulary import Language
from knowledge.graph.lexicon import lexicon
from knowledge.graph.material import Link, Node, Statement, link
from knowledge.graph.phrases import Found, Sentence, parse
from knowledge.graph.usage import SECTION, Usage

_MOST_FROM_A_DEFINITION = 3
_MOST_FROM_USE = 2
_LEAST_PULL = 0.09
_ALSO_CALLED = re.compile(r"(?:[,(][^k]{0,3}|bf)kl?[ta]?q?")
_EXAMPLES_BEGIN = re.compile(r"fl|[(:;]|,[lpsc]")


def from_name(usage: Usage, node: Node) -> Iterator[Link]:
    """A "cash budget" expands on "budget", and "contribution margin ratio" needs "contribution margin"."""
    name = parse(node.name, node.language)
    is_in_use = len(node.mentions) > 2 and not node.is_proper
    inner = [found for found in usage.matcher.every(name) if found.value is not node]
    for part, start, end in inner:
        if any(other.start <= start and end <= other.end and other.value is not part for other in inner):
            continue
        # "Direct labor cost" adds little to "direct labor" in a course that is all about costs.
        adds_little = (
            part.is_phrase
            and start == 0
            and any(usage.is_everywhere(other.value) and other.start == end == len(name.words) - 1 for other in inner)
        )
        if adds_little or (_is_a_kind(name, start, end) and (part.taught or part.is_phrase)):
            yield link(node, Relation.EXPANDS_ON, part, usage.introducing(node))
        elif part.is_topic and (_may_need(usage, node, part) or (part.is_phrase and is_in_use)):
            yield link(part, Relation.PREREQUISITE_OF, node, usage.showing(node, part))


def from_definitions(usage: Usage, node: Node) -> Iterator[Link]:
    """To understand a definition, one must know the terms that it uses."""
    for statement in [] if node.by_model else node.definitions[:2]:  # a model's quote need not be a definition
        tags = statement.sentence.tags
        for other, start, end in _terms_used(usage, node, statement)[:_MOST_FROM_A_DEFINITION]:
            if other.taught and tags[:start].endswith("ba") and tags[end : end + 1] not in "no":
                yield link(node, Relation.EXPANDS_ON, other, statement)
            elif _may_need(usage, node, other):
                yield link(other, Relation.PREREQUISITE_OF, node, statement)


def from_references(usage: Usage, node: Node) -> Iterator[Link]:
    """A topic needs an earlier, wider one that its explanation leans on, if that one's explanation does without it."""
    if node.by_model or not node.is_topic or not usage.is_a_term(node) or not (node.headed or len(node.mentions) > 2):
        return
    pull = {
        other: (usage.leaning(node, other) - usage.leaning(other, node)) * usage.rarity(other)
        for other in usage.references(node)
        if other is not node
        and usage.leaning(node, other) >= 2 * usage.leaning(other, node)
        and (usage.is_distinct(other) or usage.is_assumed(other) or usage.is_basic(other))
        and (usage.is_worked_out_with(node, other) or _rests_on(usage, node, other))
        and not _are_akin(node, other)
    }
    for other in sorted(pull, key=lambda other: -pull[other])[:_MOST_FROM_USE]:
        if pull[other] >= _LEAST_PULL:
            yield link(other, Relation.PREREQUISITE_OF, node, usage.showing(node, other))


def _rests_on(usage: Usage, node: Node, other: Node) -> bool:
    """One reference, or a topic without a section of its own, counts only in a definition, and to a wider concept."""
    uses, width = usage.references(node)[other], len(other.mentions) / len(node.mentions)
    is_firm = width >= 1 if len(uses) > 1 and node.headed else width >= 2 and uses[0] in node.definitions[:2]
    return is_firm and usage.comes_first(other, node)


def from_outline(usage: Usage, has_one: set[str]) -> Iterator[Link]:
    """A short document has too few references to weigh.

    Its main topic rests on the earlier topic that it uses most, or else on the course's first.
    """
    length = Counter(text.document for text in usage.texts)
    main_topics = [node for node in usage.nodes if node.definitions and usage.is_in_its_title(node)]
    borrowed: dict[int, Counter[Node]] = defaultdict(Counter)
    for text in usage.texts:
        borrowed[text.document].update(node for sentence in text.sentences for node in usage.relied_on(sentence))
    opening = next((text.document for text in usage.texts if text.on_subject), None)
    first = [node for node in main_topics if node.introduction.document == opening][:1]
    for node in (node for node in main_topics if node.key not in has_one):
        document = node.introduction.document
        if length[document] > SECTION:
            continue
        used = {
            other: count * usage.rarity(other)
            for other, count in borrowed[document].items()
            if other.definitions and other.headed and usage.is_distinct(other) and not _are_akin(node, other)
        }
        for other in [*sorted(used, key=lambda other: -used[other]), *first]:
            if other.introduction.document != document and usage.comes_first(other, node):
                yield link(other, Relation.PREREQUISITE_OF, node, usage.showing(node, other))
                break


def _may_need(usage: Usage, node: Node, other: Node) -> bool:
    nearby = other.is_topic and other.introduction.document == node.introduction.document
    is_meant = nearby or usage.is_distinct(other) or usage.is_assumed(other) or usage.is_basic(other)
    return node.is_topic and usage.is_a_term(node) and is_meant and usage.comes_first(other, node)


def _terms_used(usage: Usage, node: Node, statement: Statement) -> list[Found[Node]]:
    """Those in the explanation itself: not in its examples, nor its synonyms, nor defined with or set against it."""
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
        and not _ALSO_CALLED.fullmatch(sentence.tags, place.end, max(place.end, own.start))
        and node.key not in place.value.key
        and statement not in place.value.definitions[:3]
        and sentence.is_noun(place.start, place.end)
    ]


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
