"""Which terms a passage defines, judged by how its sentences are built."""

import re
from itertools import takewhile

from domain.text import fold
from domain.vocabulary import Language
from knowledge.terms import STOP_WORDS, stems, words

_LONGEST_TERM = 7
_CLAUSE_END = re.compile(r"[.;:!?,\n]")
_ASIDE = re.compile(r"\([^()]*\)")
_IS = re.compile(
    r" (?:(?P<firmly>(?:is|are) (?:an?|the|those|any|defined|what|when)|means|refers? to|consists? of"
    r"|(?:es|son) (?:una?|el|la|los|las|aquell[oa]s?|lo)|significa|se definen?|se refieren?|consisten?)"
    r"|is|are|es|son) "
)
_CALLED = re.compile(
    r"\b(?:called|known as|referred to as|termed|se (?:le |les )?(?:llaman?|denominan?)|llamad[oa]s?"
    r"|denominad[oa]s?|conocid[oa]s? como|se conocen? como) "
)

FIRM = 1.0
LIKELY = 0.5


def term_key(term_words: list[str], language: Language) -> str:
    """What "the fixed costs" and "Fixed cost" have in common."""
    return " ".join(stems([word for word in term_words if word not in STOP_WORDS[language]], language))


def defined_terms(text: str, heading: str, language: Language) -> dict[str, float]:
    """The key of each term that the passage seems to define, with how sure that is."""
    found: list[tuple[list[str], float]] = []
    for clause in map(fold, _CLAUSE_END.split(_ASIDE.sub("", text))):
        if verb := _IS.search(clause):
            found.append((words(clause[: verb.start()]), FIRM if verb["firmly"] else LIKELY))
        if naming := _CALLED.search(clause):
            name = words(clause[naming.end() :])
            found.append((name, FIRM))
            found.append((name[:1] + list(takewhile(lambda word: word not in STOP_WORDS[language], name[1:])), LIKELY))
    terms: dict[str, float] = {}
    for term, certainty in found:
        if len(term) <= _LONGEST_TERM and (key := term_key(term, language)):
            terms[key] = max(certainty, terms.get(key, 0))
    if key := term_key([word for word in words(heading) if not word.isdigit()], language):
        terms[key] = terms.get(key, 0) + LIKELY
    return terms
