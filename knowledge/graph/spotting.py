"""The places where a sentence or a heading may name a concept. Patterns run over the tags of `lexicon`."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from domain.vocabulary import Language
from knowledge.graph.lexicon import lexicon
from knowledge.graph.phrases import Sentence


class Cue(Enum):
    DEFINED = auto()  # "a sunk cost is a…", "…is called overhead", "Overhead: …"
    DESCRIBED = auto()  # "outsourcing involves…", "a budget shows…"
    STRESSED = auto()  # in bold or between quotes
    ABBREVIATED = auto()  # "net present value (NPV)"
    HEADING = auto()
    USED = auto()  # any noun phrase


class Spot(NamedTuple):
    cue: Cue
    start: int
    end: int
    alias: str = ""


_NAME = "(?P<name>n{1,5}(?:[oj]t?n{1,3}){0,2})"
_CLAUSE = "(?:^|(?<=[,:;swc]))"
_SUBJECT = rf"{_CLAUSE}(?P<article>[ta])?[q*]?{_NAME}[q*]?(?:\([^()]{{1,12}}\))?"
_BETWEEN = r"(?P<of>o[tag]n{1,3}x?)?(?:,[cfkws][^,]{0,14},)?f?"
_DEFINED = re.compile(rf"{_SUBJECT}{_BETWEEN}(?P<verb>[bdv])")
_DESCRIBED = re.compile(rf"^[ta]{_NAME}(?=f?[vdbw])|{_CLAUSE}[ta]?(?P<relative>n{{1,4}}),(?=w[bdv]|c[tf]|an)")
_CALLED = re.compile(rf"k(?:p?l)?[ta]?[q*]?{_NAME}")
_LABEL = re.compile(rf"^[ta]?\*?{_NAME}(?:\([^()]{{1,12}}\))?\*?(?::\*?.{{4}}|\.$)")
_STRESSED = re.compile(rf"(?P<mark>[q*]){_NAME}[,.]?(?P=mark)")
_PHRASE = re.compile(_NAME)
_ALSO = re.compile(rf"[,(]c[ta]?{_NAME}[,)]|[,(]fk(?:p?l)?[ta]?(?P<called>n{{1,4}})")
_PAIR = re.compile(r"(?<!n)(n)c(n{2,3})(?!n)")
_FIRM_AFTER_BE = frozenset(
    "defined what when those anything money aquel aquella aquellos aquellas lo cualquier".split()
)
_FIRM_VERBS = frozenset("means refers refer consists significa refiere refieren consiste consisten define".split())


def in_sentence(sentence: Sentence) -> Iterator[Spot]:
    tags = sentence.tags
    if sentence.text.startswith("|"):
        return
    yield from _acronyms(sentence)
    yield from (Spot(Cue.USED, *match.span()) for match in _PHRASE.finditer(tags))
    if sentence.text.endswith("?"):
        return
    for match in _DEFINED.finditer(tags):
        also = _ALSO.match(tags, match.end("name"))
        alias = sentence.spelling(*also.span("name" if also["name"] else "called")) if also else ""
        if cue := _kind_of_statement(sentence, match):
            yield Spot(cue, *match.span("name"), alias)
    for match in _DESCRIBED.finditer(tags):
        yield Spot(Cue.DESCRIBED, *match.span("name" if match["name"] else "relative"))
    for match in _CALLED.finditer(tags):
        needs_as = sentence.words[match.start()].folded.startswith(("known", "referred", "conoc"))
        if "l" in match[0] or not needs_as:
            yield Spot(Cue.DEFINED, *match.span("name"))
    if sentence.opens_line and (label := _LABEL.match(tags)):
        yield Spot(Cue.DESCRIBED if tags.endswith("n.") and len(tags) < 7 else Cue.DEFINED, *label.span("name"))
    yield from (Spot(Cue.STRESSED, *match.span("name")) for match in _STRESSED.finditer(tags))


def in_heading(heading: Sentence) -> Iterator[Spot]:
    yield from _acronyms(heading)
    yield from (Spot(Cue.HEADING, *match.span()) for match in _PHRASE.finditer(heading.tags))


def coordinated(sentence: Sentence) -> Iterator[tuple[int, str]]:
    """The name that a pair leaves half said, and where that half is: "fixed and variable costs" has "fixed costs"."""
    if sentence.language is Language.ENGLISH:
        for match in _PAIR.finditer(sentence.tags):
            yield (
                match.start(),
                f"{sentence.words[match.start()].text} {sentence.spelling(match.start() + 3, match.end())}",
            )
    else:
        for match in re.finditer(r"(?<!n)(n{1,2}o?)n(?=c(o?)n(?!n))", sentence.tags):
            last = match.end() + 1 + len(match[2])
            yield last, f"{sentence.spelling(*match.span(1))} {sentence.words[last].text}"


def _kind_of_statement(sentence: Sentence, match: re.Match[str]) -> Cue | None:
    verb, rest = sentence.words[match.start("verb")], sentence.words[match.end() :]
    if len(rest) < 3 or match["verb"] == "v":
        return None
    if match["verb"] == "d":
        return Cue.DEFINED if verb.folded in _FIRM_VERBS else Cue.DESCRIBED
    says_what_it_is = rest[0].tag in "ta" or rest[0].folded in _FIRM_AFTER_BE or rest[0].folded in ("any", "every")
    # "Variable costs are costs that…"
    plural = bool(re.match("n{1,3}(?:[swo]|v)", sentence.tags[match.end() :])) and rest[0].folded.endswith("s")
    an_example = any(word.folded.startswith(("example", "ejemplo")) for word in rest[:3])
    has_figures = "#" in sentence.tags[match.end() : match.end() + 6]
    if an_example or has_figures:
        return None
    return Cue.DEFINED if (says_what_it_is or plural) and len(rest) > 4 else Cue.DESCRIBED


def _acronyms(sentence: Sentence) -> Iterator[Spot]:
    for match in re.finditer(r"\((?=[^()]\))", sentence.tags):
        letters = sentence.words[match.end()].text.removesuffix("s")
        if 2 <= len(letters) <= 6 and letters.isupper() and letters.isalpha():
            start = _long_form(sentence, match.start(), letters.lower())
            if start is not None:
                yield Spot(Cue.ABBREVIATED, start, match.start(), letters)


def _long_form(sentence: Sentence, end: int, letters: str) -> int | None:
    """Where the words begin whose initials spell the acronym. Small words may give a letter or none."""
    small = lexicon(sentence.language).tags
    for start in range(end - 1, max(-1, end - 10), -1):
        if not sentence.words[start].text[0].isalpha():
            return None
        parts = [part for word in sentence.words[start:end] for part in word.folded.split("-") if part]
        pattern = "".join(re.escape(part[0]) + "?" * (small.get(part, "n") in "tojpc") for part in parts)
        if sentence.words[start].tag not in "taojpc" and re.fullmatch(f"{pattern}x?", letters):
            return start
    return None
