"""Sentences as tagged words, and the keys under which names are compared."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from domain.text import fold
from domain.vocabulary import Language
from knowledge.graph.lexicon import CONTENT, lexicon, stem
from knowledge.sentences import sentences

Value = TypeVar("Value")

_TOKEN = re.compile(r"[^\W_]+(?:[-‐‑'’][^\W_]+)*|`[^`\s]{1,30}`|\*\*|[^\s\w]")
_HYPHEN = re.compile("[-‐‑]")
_PUNCTUATION = {mark: mark for mark in ",():;=.*"} | dict.fromkeys('"“”«»', "q") | dict.fromkeys("—–-", ":")
_CODE_BLOCK = re.compile(r"^(```|~~~).*?(?:^\1|\Z)", re.DOTALL | re.MULTILINE)
_PICTURE = re.compile(r"\[(?:Image|Imagen)\b[^\[\]]*\]?")
_ITEM_MARK = re.compile(r"^\s*(?:[-•*▪◦]|\d{1,2}[.)]|[a-z][.)])\s+")
_ADVERB = {
    Language.ENGLISH: re.compile(r"(?:al|ent|ant|ous|ful|ive|te|ct|ed|ing|ar|i|ab|ib|ess|ck|st|re|ge|se)ly$"),
    Language.SPANISH: re.compile(r"...mente$"),
}
_NUMERAL = re.compile("I{1,3}|IV|V")
_LONGEST_WORD = 40
ARTICLES = "ta"


class Word(NamedTuple):
    text: str
    folded: str
    stem: str  # a hyphenated word has several, between spaces
    tag: str
    is_code: bool = False


@dataclass(slots=True, eq=False)
class Sentence:
    text: str
    language: Language
    words: list[Word]
    opens_line: bool = True
    tags: str = ""
    in_example: bool = False
    asides: dict[int, str] = field(default_factory=dict)  # single words in brackets, by the place that they left

    def key(self, start: int = 0, end: int | None = None) -> str:
        return " ".join(word.stem for word in self.words[start:end] if word.stem)

    def spelling(self, start: int, end: int) -> str:
        return " ".join(word.text for word in self.words[start:end])

    def part(self, start: int, end: int) -> "Sentence":
        return Sentence(self.spelling(start, end), self.language, self.words[start:end], tags=self.tags[start:end])

    @property
    def head(self) -> str:
        """Of a name: the noun that the rest qualifies."""
        if self.language is Language.SPANISH:
            return self.words[0].stem
        return self.words[len(re.split("[ojp]", self.tags)[0]) - 1].stem

    def is_noun(self, start: int, end: int) -> bool:
        """Whether these words stand for a thing here, unlike "fixed" in "a fixed part" or "muestra" in "se muestra"."""
        if self.language is Language.SPANISH:
            return start == 0 or self.tags[start - 1] in ("taogpjk:q*" if end - start == 1 else "taogpjk:q*cvdlb,f")
        return self.tags[end : end + 1] != CONTENT and self.spelling(max(0, start - 1), start) != "["


def parse(text: str, language: Language, *, opens_line: bool = True) -> Sentence:
    words: list[Word] = []
    asides = {}
    for token in _TOKEN.findall(text):
        word = _word(token, language)
        nested = len(words) in asides or len(words) - 1 in asides
        if token == ")" and len(words) > 2 and words[-2].text == "(" and len(words[-1].text) > 1 and not nested:
            asides[len(words) - 2] = words[-1].text
            del words[-2:]
            continue
        if words and words[-1].tag == CONTENT and token.isupper():
            if _NUMERAL.fullmatch(token) and words[-1].folded in ("type", "tipo"):
                word = word._replace(stem=word.folded, tag=CONTENT)
            elif len(token) == 1:  # a label, as in "evento A"
                word = word._replace(stem=word.folded, tag="x")
        words.append(word)
    return Sentence(text, language, words, opens_line, "".join(word.tag for word in words), asides=asides)


def key_of(name: str, language: Language) -> str:
    """The same for every way to write a name: "The Break-Even Points" gives "break even point"."""
    return parse(name, language).key()


def sentences_of(text: str, language: Language) -> list[Sentence]:
    """The sentences of a passage, without its programs and its descriptions of pictures."""
    lines = _PICTURE.sub("", _CODE_BLOCK.sub("", text)).splitlines()
    found = [
        parse(sentence, language, opens_line=number == 0)
        for line in lines
        for number, sentence in enumerate(sentences(_ITEM_MARK.sub("", line)))
    ]
    supposes = False
    for sentence in found:
        supposes |= any(word.folded in lexicon(language).supposing for word in sentence.words[:4])
        sentence.in_example = supposes or "#" in sentence.tags or _names_someone(sentence)
    return found


def _names_someone(sentence: Sentence) -> bool:
    """Such as the company of a worked example."""
    capitals = [word.text[0].isupper() and word.text[1:].islower() for word in sentence.words[1:]]
    return any(first and second for first, second in pairwise(capitals))


@lru_cache(maxsize=50_000)
def _word(text: str, language: Language) -> Word:
    if text[0] == "`" and len(text) > 2:
        name = text.strip("`").removesuffix("()")
        if not name.isalpha():
            return Word(text, "", "", "x")
        return Word(name, fold(name), stem(fold(name), language), CONTENT, is_code=True)
    if not text[0].isalnum():
        return Word(text, text, "", _PUNCTUATION.get(text[0], "x"))
    folded = fold(text)
    tag = lexicon(language).tags.get(folded, CONTENT)
    if text[0].isdigit() or text[-3:].isdigit() or len(text) > _LONGEST_WORD:
        tag = "#"
    elif text.endswith(("'s", "’s")):
        tag = (
            "t" if tag == CONTENT and text.islower() else "x" if tag == CONTENT else tag
        )  # "a company's budget" is "the budget"
    elif tag == CONTENT and _ADVERB[language].search(folded) and not _HYPHEN.search(text):
        tag = "f"
    if tag in ARTICLES:
        return Word(text, folded, "", tag)
    stems = "de" if folded == "del" else " ".join(stem(part, language) for part in _HYPHEN.split(folded))
    return Word(text, folded, stems, tag)


class Found(NamedTuple, Generic[Value]):
    value: Value
    start: int
    end: int


class Matcher(Generic[Value]):
    """Finds known keys in sentences."""

    def __init__(self, values: Mapping[str, Value]) -> None:
        self._values = values
        self._beginnings = {beginning for key in values for beginning in _beginnings(key.split())}

    def longest(self, sentence: Sentence) -> Iterator[Found[Value]]:
        """Without those inside a longer one: "margin of safety" is no mention of "margin"."""
        covered = 0
        for start in range(len(sentence.words)):
            found = list(self._from(sentence, start))
            if found and found[-1].end > covered:
                covered = found[-1].end
                yield found[-1]

    def every(self, sentence: Sentence) -> Iterator[Found[Value]]:
        for start in range(len(sentence.words)):
            yield from self._from(sentence, start)

    def _from(self, sentence: Sentence, start: int) -> Iterator[Found[Value]]:
        key = ""
        for index in range(start, len(sentence.words)):
            word = sentence.words[index]
            if key and word.tag in ARTICLES and sentence.words[index - 1].tag in "ojpv":
                continue
            if not word.stem:
                return
            key = f"{key} {word.stem}" if key else word.stem
            if key not in self._beginnings:
                return
            if key in self._values:
                yield Found(self._values[key], start, index + 1)


def _beginnings(stems: list[str]) -> Iterable[str]:
    return (" ".join(stems[:length]) for length in range(1, len(stems) + 1))
