"""Which kind of question a query is, and how much each tier then counts."""

import re

from domain.scaffolding import STRUGGLING_BELOW
from domain.text import fold
from knowledge.search.query import Kind, Tier

_RELATIONAL = re.compile(
    r"\b(?:differ(?:s|ences?)?|different (?:from|than|to)|distinguish\w*|compar(?:e[ds]?|ing|isons?)|contrast|versus|vs"
    r"|relat(?:es?|ed|ions?|ionships?)|connect(?:s|ed|ions?)? (?:to|with|between)|connected|link(?:ed)? (?:to|between)"
    r"|affects?|influences?|impacts?|effects? of|depends? (?:on|upon)|leads? to|builds? on|to do with|in common"
    r"|same (?:thing )?as|similar(?:ity|ities)?|prerequisites?|(?:know|learn|study|understand|review) (?:before|first)"
    r"|need (?:to know |to learn )?(?:before|to understand)|comes? (?:before|after)"
    r"|diferencias?|diferencian?|difieren?|distingu\w+|distint[oa]s? (?:de|a)|compar(?:an?|ar|e|acion|ad[oa]s?)"
    r"|frente a|relacion(?:es|an?|ad[oa]s?)?|conectan?|conexion entre|afectan?|influyen?|dependen? de|efectos? de"
    r"|tienen? que ver|en comun|lo mismo que|se parecen?|semejanzas?|prerrequisitos?|requisitos? previos?"
    r"|(?:saber|aprender|estudiar|entender|repasar) (?:antes|primero|para entender))\b"
)
_CONCEPTUAL = re.compile(
    r"\b(?:why|how(?! (?:many|much|long|old|often|far)\b)|explain|describe|discuss|understand|purpose|idea|intuition"
    r"|what (?:if|happens)|(?:dis)?advantages?|summari[sz]e"
    r"|por ?que|para que|como(?! se llaman?\b)|expli(?:c|qu)\w+|describ[ae]\w*|ent(?:iendo|ender)|proposito"
    r"|que (?:pasa|ocurre|sucede)|en que consisten?|(?:des)?ventajas?|resum[ae]\w*)\b"
)
_OPENING = 600  # characters; what follows is usually pasted

_WEIGHTS = {
    Kind.FACTUAL: {Tier.WORDS: 0.5, Tier.MEANING: 0.5, Tier.GRAPH: 0.0},
    Kind.CONCEPTUAL: {Tier.WORDS: 0.45, Tier.MEANING: 0.55, Tier.GRAPH: 0.0},
    Kind.RELATIONAL: {Tier.WORDS: 0.25, Tier.MEANING: 0.40, Tier.GRAPH: 0.35},
}
_GRAPH_FOR_A_BEGINNER = 0.15


def kind_of(text: str) -> Kind:
    plain = fold(text[:_OPENING])
    if _RELATIONAL.search(plain):
        return Kind.RELATIONAL
    return Kind.CONCEPTUAL if _CONCEPTUAL.search(plain) else Kind.FACTUAL


def weights_for(kind: Kind, mastery: float | None, tiers: frozenset[Tier]) -> dict[Tier, float]:
    """Of those tiers that count at all. A tier that is asked for alone always does."""
    if len(tiers) == 1:
        return dict.fromkeys(tiers, 1.0)
    weights = dict(_WEIGHTS[kind])
    if mastery is not None and mastery < STRUGGLING_BELOW:
        weights[Tier.GRAPH] = max(weights[Tier.GRAPH], _GRAPH_FOR_A_BEGINNER)
    return {tier: weight for tier, weight in weights.items() if weight and tier in tiers}
