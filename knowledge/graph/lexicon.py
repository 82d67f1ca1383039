"""The part that each word plays in a sentence, as one letter, so that phrases can be found by short patterns."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from domain.vocabulary import Language
from knowledge.terms import STOP_WORDS

CONTENT = "n"
VERB = "v"
# Later entries win.
_TAGS = {
    "verb": VERB,
    "defining": "d",
    "vague": "g",
    "function": "f",
    "preposition": "p",
    "joining": "j",
    "of": "o",
    "the": "t",
    "a": "a",
    "and": "c",
    "be": "b",
    "as": "l",
    "calling": "k",
    "opening": "s",
    "which": "w",
}
_SPANISH_ENDINGS = {
    "ar": ("ar", "a", "an", "amos", "e", "en", "emos", "ando", "aron", "ara", "aran", "aria", "arse", "arlo", "arla"),
    "er": ("er", "e", "en", "es", "emos", "a", "an", "iendo", "ieron", "io", "era", "eran", "eria", "erse", "erlo"),
    "ir": ("ir", "e", "en", "es", "imos", "a", "an", "iendo", "ieron", "io", "ira", "iran", "iria", "irse", "irlo"),
}
_SILENT_E = {Language.ENGLISH: re.compile(r"(?<=[sxzhio])e$"), Language.SPANISH: re.compile(r"(?<=[lrndcjs])e$")}


@dataclass(frozen=True)
class Lexicon:
    tags: dict[str, str]
    empty: frozenset[str]  # stems of nouns that name nothing by themselves: "example", "way"
    framing: frozenset[str]  # those of them that head no name either: "the role of budgets"
    counting: frozenset[str]
    firm: frozenset[str]  # verbs that define, and words that do after "is"
    supposing: frozenset[str]  # words that open an example
    before_a_verb: frozenset[str]
    methods: frozenset[str]  # stems of nouns that name a way to solve something
    solving: frozenset[str]
    contrasting: frozenset[str]
    pointing: frozenset[str]  # words that take up what was just said
    provided: frozenset[str]  # words that open a definition's condition
    deeming: frozenset[str]  # verbs that give a quality by definition
    approaches: frozenset[str]  # stems of last words that add nothing to a name: "job costing method"
    course_information: frozenset[str]  # in the title of a document about the course rather than its subject


@cache
def lexicon(language: Language) -> Lexicon:
    text = Path(__file__).with_name("words.toml").read_text(encoding="utf-8")
    lists = {name: words.split() for name, words in tomllib.loads(text)[language.value].items()}
    for name in ("verb", "defining", "solving"):
        lists[name] = [form for verb in lists[name] for form in _conjugated(verb, language)]
    tags = dict.fromkeys(STOP_WORDS[language], "f") | {word: tag for name, tag in _TAGS.items() for word in lists[name]}
    return Lexicon(
        tags,
        empty=frozenset(stem(word, language) for word in lists["empty"] + lists["framing"]),
        framing=frozenset(stem(word, language) for word in lists["framing"]),
        counting=frozenset(lists["counting"]),
        firm=frozenset(lists["firm"]),
        supposing=frozenset(lists["supposing"]),
        before_a_verb=frozenset(lists["before_a_verb"]),
        methods=frozenset(stem(word, language) for word in lists["methods"]),
        solving=frozenset(lists["solving"]),
        contrasting=frozenset(lists["contrasting"]),
        pointing=frozenset(lists["pointing"]),
        provided=frozenset(lists["provided"]),
        deeming=frozenset(lists["deeming"]),
        approaches=frozenset(stem(word, language) for word in lists["approaches"]),
        course_information=frozenset(lists["course_information"]),
    )


def stem(folded: str, language: Language) -> str:
    """The same for singular and plural, and no more: a search stemmer would merge "controller" and "controlling"."""
    if len(folded) <= 3:
        return folded
    if folded.endswith("s") and not folded.endswith("ss"):
        folded = folded[:-1]
    if len(folded) > 4:
        folded = _SILENT_E[language].sub("", folded)
    return folded[:-1] + {"y": "i", "z": "c"}.get(folded[-1], folded[-1])


def _conjugated(verb: str, language: Language) -> list[str]:
    if language is Language.SPANISH:
        return [verb[:-2] + ending for ending in _SPANISH_ENDINGS[verb[-2:]]] if verb[:-2] else [verb]
    root = verb.removesuffix("e")
    if re.search("[^aeiou]y$", verb):
        return [verb, f"{verb[:-1]}ies"]
    return [verb, f"{root}es", f"{verb}s"]
