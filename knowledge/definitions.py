"""Which terms a passage defines, judged by how its sentences are built."""

import re
from itertools import dropwhile, takewhile

from domain.text import fold
from domain.vocabulary import Language
from knowledge.terms import STOP_WORDS, words

_CLAUSE_END = re.compile(r"[.;:!?,\n]")
_ASIDE = re.compile(r"\([^()]*\)")
_IS = re.compile(
    r" (?:(?P<firmly>(?:is|are) (?:an?|the|those|any|defined|what|when)"
    r"|means|refers? to|consists? of|states that|says that"
    r"|(?:es|son) (?:una?|el|la|los|las|aquell[oa]s?|lo)|significa|se definen?|se refieren?|consisten?"
    r"|(?:dice|establece|afirma) que)"
    r"|is|are|es|son) "
)
_CALLED = re.compile(
    r"\b(?:called|known as|referred to as|termed|se (?:le |les )?(?:llaman?|denominan?)|llamad[oa]s?"
    r"|denominad[oa]s?|conocid[oa]s? como|se conocen? como) "
)

LONGEST_PHRASE = 5
FIRM = 1.0
LIKELY = 0.5


def defined_phrases(text: str, heading: str, language: Language) -> dict[tuple[str, ...], float]:
    """Each phrase that the passage seems to define, without its stop words, and how sure that is."""
    stop_words = STOP_WORDS[language]
    found: list[tuple[list[str], float]] = []
    for clause in map(fold, _CLAUSE_END.split(_ASIDE.sub("", text))):
        if verb := _IS.search(clause):
            found.append((words(clause[: verb.start()]), FIRM if verb["firmly"] else LIKELY))
        if naming := _CALLED.search(clause):
            name = list(dropwhile(stop_words.__contains__, words(clause[naming.end() :])))
            found += [(name, FIRM), (list(takewhile(lambda word: word not in stop_words, name)), LIKELY)]
    phrases: dict[tuple[str, ...], float] = {}
    for name, certainty in found:
        phrase = tuple(word for word in name if word not in stop_words)
        phrases[phrase] = max(certainty, phrases.get(phrase, 0))
    topic = tuple(word for word in words(heading) if word not in stop_words and not word.isdigit())
    phrases[topic] = phrases.get(topic, 0) + LIKELY
    return {phrase: certainty for phrase, certainty in phrases.items() if 0 < len(phrase) <= LONGEST_PHRASE}
