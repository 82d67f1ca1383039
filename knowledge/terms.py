"""The words that search compares."""

import re
from collections.abc import Sequence

import Stemmer
from bm25s.stopwords import STOPWORDS_EN_PLUS, STOPWORDS_SPANISH

from domain.text import fold
from domain.vocabulary import Language

_WORD = re.compile(r"[^\W_]+")


def words(text: str) -> list[str]:
    """Folded words. An underscore separates them, and a row of underscores is a blank to fill in."""
    return _WORD.findall(fold(text))


STOP_WORDS = {
    Language.ENGLISH: frozenset(words(" ".join(STOPWORDS_EN_PLUS))),
    # The list counts every form of "estar" and "sentir", but these are nouns too: "estado de resultados".
    Language.SPANISH: frozenset(words(" ".join(STOPWORDS_SPANISH))) - {"estado", "estados", "sentido", "sentidos"},
}


def stems(folded_words: Sequence[str], language: Language) -> list[str]:
    # A stemmer may not be shared between threads, and without its cache it costs nothing to make.
    return list(Stemmer.Stemmer(language.name.lower(), 0).stemWords(folded_words))


def terms_of(text: str, language: Language) -> set[str]:
    return set(stems([word for word in words(text) if word not in STOP_WORDS[language]], language))


def language_of(text: str, fallback: Language) -> Language:
    """The language whose stop words the text uses most."""
    found = words(text)
    counts = {language: sum(word in stop_words for word in found) for language, stop_words in STOP_WORDS.items()}
    return max(counts, key=lambda language: (counts[language], language == fallback))
