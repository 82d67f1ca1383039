"""Questions on a passage without a chat model: its concepts and most telling noun phrases, set in a question's frame.

No sentence is copied, but the words are the passage's own, so these are easier to find than a student's questions.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from agents.examiner.writing import WORDING, Excerpt, WrittenQuestion
from domain.text import fold
from domain.vocabulary import Language
from knowledge.definitions import FIRM, defined_phrases
from knowledge.terms import STOP_WORDS, words

_TOKEN = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*|\S")
_CODE_BLOCK = re.compile(r"^```.*?(?:^```|\Z)", re.DOTALL | re.MULTILINE)
_PLURAL = re.compile("[^siu]s$")
_LONGEST_RUN = 3

# With no grammar to go by, a noun phrase stands between an article or preposition and a word that can follow one.
_ARTICLES = {Language.ENGLISH: {"the", "a", "an"}, Language.SPANISH: {"el", "la", "los", "las", "un", "una"}}
_PREPOSITIONS = {Language.ENGLISH: {"of", "for", "on", "in", "with"}, Language.SPANISH: set()}
_JOINERS = {Language.ENGLISH: "of", Language.SPANISH: "de"}
_FOLLOWERS = {
    Language.ENGLISH: {*".,;:?!(", "is", "are", "was", "were", "has", "of", "that", "which", "for", "and", "or", "can"},
    Language.SPANISH: {*".,;:?!(", "es", "son", "era", "fue", "se", "de", "del", "que", "para", "y", "o", "no"},
}
# Words that any text uses, whatever it is about.
_VAGUE = """
    example examples instance way ways thing things part parts kind kinds type types case cases fact result results
    following first second last next one two three four five ref figure table chapter section day week month year time
    ejemplo ejemplos forma manera cosa cosas parte partes tipo tipos caso casos resultado siguiente siguientes mismo
    misma primer primero primera segundo segunda ultimo ultima dos tres figura tabla capitulo dia semana mes ano vez
"""
_VAGUE_WORDS = frozenset(_VAGUE.split())


class FramedQuestion(WrittenQuestion):
    is_weak: bool  # it names a phrase that is not known to be a term, so a miss may be the question's fault


@dataclass(frozen=True)
class _Phrase:
    text: str
    key: tuple[str, ...]  # its folded words, without stop words
    has_article: bool = False


class PhraseCounts:
    """In how many of a course's passages each word and noun phrase stands."""

    def __init__(self, excerpts: Sequence[Excerpt]) -> None:
        self._passages = len(excerpts)
        self._words = Counter(word for excerpt in excerpts for word in set(words(excerpt.text)))
        self._phrases = Counter(key for excerpt in excerpts for key in {phrase.key for phrase in _phrases(excerpt)})

    def weight(self, key: tuple[str, ...]) -> float:
        """Highest for a phrase of several words that recurs, as terms do, yet is rare enough to point at a passage."""
        count = max(1, self._phrases[key] if len(key) > 1 else self._words[key[0]])
        return math.log1p(self._passages / count) * min(len(key), 2) * (1.5 if count > 1 else 1)


def questions_by_code(excerpt: Excerpt, counts: PhraseCounts) -> list[FramedQuestion]:
    """Two questions, or fewer on a passage that names too little, such as a program or a table of figures."""
    found = list(_phrases(excerpt))
    mentions = Counter(phrase.key for phrase in found)
    concepts = {key: name for name in excerpt.concepts if (key := _key(name, excerpt.language))}
    defined = defined_phrases(excerpt.text, "", excerpt.language)
    terms = {*concepts, *(key for key in mentions if defined.get(key, 0) >= FIRM)}
    # Without an article, or alone, a word may be any part of speech; a third one is often the verb.
    phrases = [phrase for phrase in found if phrase.key in terms or (phrase.has_article and len(phrase.key) == 2)]
    phrases += [_Phrase(name, key) for key, name in concepts.items() if key not in mentions]
    phrases.sort(
        key=lambda phrase: (phrase.key not in terms, -counts.weight(phrase.key) * math.sqrt(mentions[phrase.key] or 1))
    )
    term = excerpt.term or next((phrase.text for phrase in phrases if defined.get(phrase.key, 0) >= FIRM), "")
    names = _apart(phrases, taken=set(words(term)))
    sure = {term, *(phrase.text for phrase in phrases if phrase.key in terms)}

    def ask(frame: str, first: str, second: str = "") -> FramedQuestion:
        text = WORDING.phrase(frame, excerpt.language, first=first, second=second)
        return FramedQuestion(text=text, answer="", is_weak=not sure.issuperset(filter(None, (first, second))))

    if term:
        return [ask("define", term), *(ask("relate", term, name) for name in names[:1])]
    questions = [ask("relate", *names[:2])] if len(names) > 1 else []
    if len(names) > 2:
        questions.append(ask("know", names[2], names[3] if len(names) > 3 else names[0]))
    return questions


def _key(name: str, language: Language) -> tuple[str, ...]:
    return tuple(word for word in words(name) if word not in STOP_WORDS[language])


def _apart(phrases: list[_Phrase], taken: set[str]) -> list[str]:
    """The phrases that bring a word of their own."""
    names = []
    for phrase in phrases:
        if len(taken.intersection(phrase.key)) * 2 <= len(phrase.key) and not taken.issuperset(phrase.key):
            names.append(phrase.text)
            taken = taken.union(phrase.key)
    return names


def _phrases(excerpt: Excerpt) -> Iterator[_Phrase]:
    language, stop_words = excerpt.language, STOP_WORDS[excerpt.language]
    tokens = [*_TOKEN.findall(_CODE_BLOCK.sub(".", excerpt.text).replace("*", "").replace("\n", " . ")), "."]
    plain = [token.lower() for token in tokens]

    def run_from(start: int) -> int:
        """Where the content words from `start` end, or 0 if they do not look like a noun phrase."""
        ahead = plain[start : start + _LONGEST_RUN]
        end = start + len(list(takewhile(lambda word: len(word) > 2 and fold(word) not in stop_words, ahead)))
        return end if end > start and plain[end] in _FOLLOWERS[language] else 0

    for place, word in enumerate(plain):
        is_article = word in _ARTICLES[language]
        if (is_article or word in _PREPOSITIONS[language]) and (end := run_from(place + 1)):
            if end == place + 2 and plain[end] == _JOINERS[language]:
                end = run_from(end + 1)
            if end and not (word in ("a", "an") and _PLURAL.search(plain[end - 1])):  # "what a product costs"
                name = " ".join(tokens[place + 1 : end])
                key = _key(name, language)
                if not _VAGUE_WORDS.issuperset(key):
                    yield _Phrase(f"{word} {name}" if is_article else name, key, is_article)
