"""One concept for the several ways in which the material writes a name."""

import re
from collections.abc import Sequence

from knowledge.graph.lexicon import CONTENT, lexicon
from knowledge.graph.material import Node
from knowledge.graph.phrases import key_of, parse

_NUMERAL = re.compile(r"(?<= )(?:I{1,3}|IV|V)$")
_FIGURES = {"I": "1", "II": "2", "III": "3", "IV": "4", "V": "5"}


def merge_names(nodes: dict[str, Node], chosen: Sequence[Node]) -> dict[str, Node]:
    """Every concept under each of its names. Variants, and one whose name is another's alias, leave `nodes`."""
    for choice in chosen:
        node = nodes.setdefault(choice.key, Node(choice.key, choice.name, choice.language))
        if key_of(choice.name, choice.language) != choice.key:
            node.aliases = [*node.aliases, choice.name]
    kept_apart = {choice.key for choice in chosen}
    by_gist: dict[tuple[str, ...], Node] = {}
    for node in sorted(nodes.values(), key=lambda node: (node.key not in kept_apart, not node.taught, len(node.key))):
        main = by_gist.setdefault(_gist(node), node)
        if main is not node and node.key not in kept_apart:
            main.aliases += [node.name, *node.aliases]
            _absorb(main, nodes.pop(node.key))
    names = dict(nodes)
    for node in list(nodes.values()):
        in_figures = [_NUMERAL.sub(lambda match: _FIGURES[match[0]], name) for name in [node.name, *node.aliases]]
        node.aliases = [alias for alias in dict.fromkeys([*node.aliases, *in_figures]) if alias != node.name]
        for alias in node.aliases if node.key in nodes else []:
            key = key_of(alias, node.language)
            other = nodes.get(key)
            if other is None:
                names.setdefault(key, node)
            elif not other.aliases and not other.headed and key not in kept_apart:
                names[key] = node
                _absorb(node, nodes.pop(key))
    return names


def _gist(node: Node) -> tuple[str, ...]:
    """The same for "cost of labor" and "labor cost", and for "job costing" and "job costing method"."""
    name = parse(node.name, node.language)
    if not re.fullmatch("n[not]*n", name.tags):
        return (node.key,)
    stems = [word.stem for word in name.words if word.tag == CONTENT]
    if len(stems) > 2 and stems[-1] in lexicon(node.language).approaches:
        name = name.part(0, len(name.words) - 1)
        stems.pop()
    return node.language, name.head, *sorted(stems)


def _absorb(main: Node, other: Node) -> None:
    main.definitions = list(dict.fromkeys([*main.definitions, *other.definitions]))
    main.descriptions = [*main.descriptions, *other.descriptions]
    main.headed = list(dict.fromkeys([*main.headed, *other.headed]))
