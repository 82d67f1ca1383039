"""From passages to concepts and edges, without a database."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from knowledge.graph.linking import links
from knowledge.graph.material import Link, Node, Text, paced
from knowledge.graph.phrases import Matcher, Sentence, parse
from knowledge.graph.selection import select
from knowledge.graph.usage import Usage
from knowledge.graph.variants import merge_names
from knowledge.graph.verbs import tag_verbs

CORE_FROM = 0.5
_LONGEST_HEADING = 200
_NO_PART_OF_A_TOPIC = re.compile(r"^[\d.]+\s|step by step|paso a paso", re.IGNORECASE)


@dataclass
class Draft:
    nodes: dict[str, Node] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)  # the surest first; some share a pair or close a cycle


def draft_graph(texts: list[Text], chosen: Sequence[Node], checkpoint: Callable[[], None]) -> Draft:
    """`chosen` are the concepts that a teacher added or renamed.

    The material that every student may see is read alone first. The rest then adds only what rests on its own
    passages, so it has no effect on a reader who cannot see them.
    """
    _read_headings(texts)
    draft = _draft([text for text in texts if not text.closed], chosen, checkpoint)
    if any(text.closed for text in texts):
        whole = _draft(texts, chosen, checkpoint)
        for key, node in whole.nodes.items():
            closed = {text: defines for text, defines in node.mentions.items() if text.closed}
            if key in draft.nodes:
                draft.nodes[key].mentions |= closed
            elif closed:
                draft.nodes[key] = replace(
                    node,
                    mentions=closed,
                    definitions=[statement for statement in node.definitions if statement.text.closed],
                    descriptions=[statement for statement in node.descriptions if statement.text.closed],
                    headed=[text for text in node.headed if text.closed],
                )
        draft.links += [
            link for link in whole.links if link.text.closed and {link.source, link.target} <= draft.nodes.keys()
        ]
    return draft


def _read_headings(texts: list[Text]) -> None:
    titles: dict[tuple[int, tuple[str, ...]], Sentence] = {}
    for text in texts:
        places = [(text.document, text.headings[:depth]) for depth in range(1, len(text.headings) + 1)]
        for place in places:
            if place not in titles:
                titles[place] = parse(_NO_PART_OF_A_TOPIC.sub("", place[1][-1][:_LONGEST_HEADING]), text.language)
        text.titles = [titles[place] for place in places]


class _Paced(list[Text]):
    """Passages that call a checkpoint while they are gone through."""

    def __init__(self, texts: list[Text], checkpoint: Callable[[], None]) -> None:
        super().__init__(texts)
        self._checkpoint = checkpoint

    def __iter__(self) -> Iterator[Text]:
        return paced(super().__iter__(), self._checkpoint)


def _draft(texts: list[Text], chosen: Sequence[Node], checkpoint: Callable[[], None]) -> Draft:
    texts = _Paced(texts, checkpoint)
    tag_verbs(dict.fromkeys(sentence for text in texts for sentence in [*text.titles, *text.sentences]), checkpoint)
    nodes = {node.key: node for node in select(texts)}
    names = merge_names(nodes, chosen)
    _find_mentions(texts, names)
    kept = [node for node in nodes.values() if node.mentions]
    names = {key: node for key, node in names.items() if node.mentions}
    usage = Usage(texts, kept, names)
    for node in kept:
        node.centrality = _centrality(node, usage)
    return Draft({node.key: node for node in kept}, list(links(usage, checkpoint)))


def _find_mentions(texts: list[Text], names: dict[str, Node]) -> None:
    matcher = Matcher(names)
    for text in texts:
        for sentence in [*text.titles[-1:], *text.sentences]:
            for node, start, end in matcher.longest(sentence):
                is_word = end - start > 1 or sentence.words[start].tag == "n" or sentence.key(start, end) == node.key
                if is_word or sentence.words[start].text.isupper():  # the acronym "IT" is not the word "it"
                    node.mentions.setdefault(text, False)
    for node in names.values():
        node.mentions |= dict.fromkeys(node.headed, False)
        node.mentions |= {text: True for text, _ in node.definitions or node.descriptions[:1]}


def _centrality(node: Node, usage: Usage) -> float:
    """A heading, a definition and wide use each count. Use is full at the square root of the course's passages."""
    use = min(1, math.log1p(len(node.mentions)) / math.log1p(math.sqrt(len(usage.texts))))
    heading = 0 if not node.headed else 0.35 if usage.is_a_term(node) else 0.05
    return round(heading + 0.25 * bool(node.definitions) + 0.4 * use, 3)
