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
    DESCRIBED = auto()  # "outsourcing involves…", "a cost driver, which is…", "…informed consent. This means…"
    STRESSED = auto()  # in bold or italics
    DISCUSSED = auto()  # "the design department needs…": only what a sentence is about
    ABBREVIATED = auto()  # "net present value (NPV)"
    HEADING = auto()  # what a heading is about
    IN_HEADING = auto()  # any other part of one
    HALF_SAID = auto()  # "fixed costs" in the heading "Fixed and variable costs"
    USED = auto()  # any noun phrase


class Spot(NamedTuple):
    cue: Cue
    start: int
    end: int
    alias: str = ""


_NAME = "(?P<name>n{1,5}(?:[oj]t?n{1,3}){0,2})"
_SUBJECT = rf"(?:^|(?<=[,:;sw])|(?<=c)(?=[ta]))(?P<article>[ta])?[q*]?{_NAME}[q*]?(?:\([^()]{{1,12}}\))?"
_STATEMENT = re.compile(rf"{_SUBJECT}(?P<of>o[ag]n{{1,3}}x?|x)?(?:,[cfkws][^,]{{0,14}},)?f?(?P<verb>[bdv])")
_GLOSSED = re.compile(
    rf"(?<![noj]){_NAME}(?=(?P<gloss>,w[bd]|\(n[po]|,c[tfn]|,an{{1,3}}[wop]|,fl|,bv|,vs|,fb|:n[po]|lan{{1,2}}o))"
)
_CALLED = re.compile(rf"(?<![taog])k(?:p?l)?[ta]?[q*]?{_NAME}")
_LABEL = re.compile(rf"^[ta]?\*?{_NAME}(?:\([^()]{{1,12}}\))?\*?(?::\*?[^#=]{{5}}|\.$)")
_STRESSED = re.compile(rf"(?P<mark>[q*]){_NAME}[,.]?(?P=mark)")
_BROUGHT_ABOUT = re.compile(rf"(?:^|,)f[vd]a{_NAME}s")  # "se produce un sesgo cuando"
_QUALIFIES = re.compile(rf"pfa{_NAME}\.$")  # "to be a random sample."
_SYMBOL = re.compile(rf"=t{_NAME}(?:[,.]|$)")  # "m = the decay rate"
_PLAIN_CUES = (
    (_STRESSED, Cue.DESCRIBED),
    (_QUALIFIES, Cue.DESCRIBED),
    (_SYMBOL, Cue.DISCUSSED),
)
_KIND = re.compile("b(?P<name>nf?n)s")  # "son sucesos mutuamente excluyentes si"
_QUALITY = re.compile("(?<![no])(?P<noun>n)f?(?P<verb>[bv])(?P<name>n)(?P<next>[sc,.])")
_LAST = re.compile(rf"{_NAME}\.$")
WHOLE_NAME = re.compile(f"[ta]?{_NAME}")
_PHRASE = re.compile(_NAME)
_ALSO = re.compile(rf"[,(](?:c|f?k(?:p?l)?)[ta]?{_NAME}[,)]")
_ENGLISH_PAIR = re.compile(r"(?<!n)nc(?=n(n{1,2})(?!n))")
_SPANISH_PAIR = re.compile(r"(?<!n)(no?)n{1,2}co?(?=n(?!n))")


def in_sentence(sentence: Sentence) -> Iterator[Spot]:
    yield from _acronyms(sentence)
    if not sentence.text.startswith("|") and not sentence.text.endswith("?"):
        for spot in _cued(sentence):
            yield from _readings(sentence, spot)


def taken_up(sentence: Sentence, following: Sentence) -> Iterator[Spot]:
    """The phrase that ends a sentence, when the next explains it: "This means…", "Este grupo recibe…"."""
    words, last = lexicon(sentence.language), _LAST.search(sentence.tags)
    if last and len(last["name"]) > 1 and len(following.words) > 4 and following.words[0].folded in words.pointing:
        subject = following.words[1]
        if subject.folded in words.firm or subject.stem == sentence.part(*last.span("name")).head:
            yield Spot(Cue.DESCRIBED, *last.span("name"))


def qualities(sentence: Sentence) -> Iterator[str]:
    """The kind that an adjective defines: "a matrix is singular if…" has "singular matrix"."""
    words = lexicon(sentence.language)
    for match in _QUALITY.finditer(sentence.tags):
        verb, after = (sentence.words[match.start(part)].folded for part in ("verb", "next"))
        is_passive = sentence.words[match.start("name")].folded.endswith(("ed", "ado", "ados", "ada", "adas"))
        if verb in words.deeming or (match["verb"] == "b" and after in words.provided and not is_passive):
            pair = [sentence.spelling(*match.span(part)).lower() for part in ("noun", "name")]
            yield " ".join(pair if sentence.language is Language.SPANISH else pair[::-1])


def in_heading(heading: Sentence) -> Iterator[Spot]:
    yield from _acronyms(heading)
    halves = {half for half, _ in coordinated(heading)}
    for match in _PHRASE.finditer(heading.tags):
        start, end = match.span()
        if not (start in halves and end == start + 1):
            # Not "decision" in "Costs that matter for a decision".
            is_subject = not re.search("[vdpwsj]", heading.tags[:start]) and heading.tags[end : end + 1] != "v"
            is_subject &= end - start > 1 or heading.tags[start - 1 : start] != "f"
            # Nor "changing" in "Changing a single variable".
            is_subject &= not (
                heading.words[end - 1].folded.endswith("ing") and heading.tags[end : end + 1] in ("a", "g")
            )
            yield from _readings(heading, Spot(Cue.HEADING if is_subject else Cue.IN_HEADING, start, end))


def coordinated(sentence: Sentence) -> Iterator[tuple[int, str]]:
    """The name that a pair leaves half said, and where that half is: "fixed and variable costs" has "fixed costs"."""
    if sentence.language is Language.ENGLISH:
        for match in _ENGLISH_PAIR.finditer(sentence.tags):
            yield match.start(), f"{sentence.words[match.start()].text} {sentence.spelling(*match.span(1))}"
    else:
        for match in _SPANISH_PAIR.finditer(sentence.tags):
            last = sentence.words[match.end()].text
            if "o" in match[0][-1] or sentence.words[match.start()].text.endswith("s") == last.endswith("s"):
                yield match.end(), f"{sentence.spelling(*match.span(1))} {last}"


def _cued(sentence: Sentence) -> Iterator[Spot]:
    tags = sentence.tags
    yield from (Spot(Cue.USED, *match.span()) for match in _PHRASE.finditer(tags))
    for match in _STATEMENT.finditer(tags):
        if cue := _kind_of_statement(sentence, match):
            also = _ALSO.match(tags, match.end("name"))
            yield Spot(cue, *match.span("name"), sentence.spelling(*also.span("name")) if also else "")
    for match in _CALLED.finditer(tags):
        if "l" in match[0] or not sentence.words[match.start()].folded.startswith(("known", "referred", "conoc")):
            yield Spot(Cue.DEFINED, *match.span("name"))
    if sentence.opens_line and (label := _LABEL.match(tags)):
        yield Spot(Cue.DEFINED if ":" in label[0] else Cue.DESCRIBED, *label.span("name"))
    for match in _GLOSSED.finditer(tags):
        if _is_gloss(sentence, match):
            yield Spot(Cue.DISCUSSED if match["gloss"] == ",fl" else Cue.DESCRIBED, *match.span("name"))
    for pattern, cue in _PLAIN_CUES:
        yield from (Spot(cue, *match.span("name")) for match in pattern.finditer(tags) if len(match["name"]) > 1)
    for match in (*_KIND.finditer(tags), *_BROUGHT_ABOUT.finditer(tags)):
        if sentence.words[match.end() - 1].folded in lexicon(sentence.language).provided:
            start, end = match.span("name")
            yield Spot(Cue.DEFINED, start, end, sentence.spelling(start + 1, end) if "f" in match["name"] else "")


def _is_gloss(sentence: Sentence, match: re.Match[str]) -> bool:
    """As in "goals, or what a company expects", and unlike the end of a list: "rent, power, or wages"."""
    joint = sentence.words[match.end() + 1].folded
    if match["gloss"].startswith(",c"):
        in_list = "n," in sentence.tags[max(0, match.start() - 3) : match.start()]
        explains = match["gloss"] != ",cf" or sentence.words[match.end() + 2].folded in lexicon(sentence.language).firm
        return joint in ("or", "o") and explains and not in_list
    if match["gloss"] == ",fb":
        return joint in ("who", "quien")
    return len(match["name"]) > 1 or match["gloss"] == ",wd" or (match.start() == 0 and match["gloss"][0] == "(")


def _kind_of_statement(sentence: Sentence, match: re.Match[str]) -> Cue | None:
    words, verb = lexicon(sentence.language), sentence.words[match.start("verb")]
    rest, after = sentence.words[match.end() :][:5], sentence.tags[match.end() :][:8]
    one_word = len(match["name"]) == 1
    # "The training is…" speaks of one case. English generalises with "a" or with no article.
    particular = one_word and match["article"] == "t" and sentence.language is Language.ENGLISH
    an_example = any(word.folded.startswith(("example", "ejemplo")) for word in rest[:3])
    if len(rest) < 4 or an_example or "#" in after[:5]:
        return None
    if particular or (match["article"] == "t" and match.start() and sentence.language is Language.ENGLISH):
        return (
            Cue.DISCUSSED
            if match["verb"] != "v" and (not one_word or (match.start() == 0 and after[0] in "ta"))
            else None
        )
    if match["verb"] == "b":
        plural = re.match("n{1,3}[swo]", after) and rest[0].folded.endswith("s")  # "variable costs are costs that…"
        if after[0] in "ta" or rest[0].folded in words.firm or plural:
            return Cue.DESCRIBED if after[1] == "g" and rest[1].folded not in words.firm else Cue.DEFINED
    elif verb.folded in words.firm:
        return Cue.DEFINED
    generic = match["article"] == "a" or match.start() == 0
    if not ((match["verb"] == "d" and (generic or not one_word)) or (generic and not one_word)):
        return None
    explains = match["article"] == "a" or (match["verb"] == "d" and not match["article"])
    return Cue.DESCRIBED if explains else Cue.DISCUSSED


def _readings(sentence: Sentence, spot: Spot) -> Iterator[Spot]:
    """A phrase such as "role of the master budget" may be a name as a whole, or hold one."""
    cue, start, end, _ = spot
    tags = sentence.tags
    joints = [index for index in range(start, end) if tags[index] in "oj"]
    starts, ends = [start, *(joint + 1 + (tags[joint + 1] == "t") for joint in joints)], [*joints, end]
    loose = [joint for joint in joints if tags[joint + 1] == "t" or tags[joint] == "j"]
    framed = joints[:1] == [start + 1] and sentence.words[start].stem in lexicon(sentence.language).framing
    if cue is Cue.USED:
        yield from (Spot(cue, first, last) for first in starts for last in ends if first < last)
    elif cue in (Cue.HEADING, Cue.IN_HEADING) and joints:
        if framed:
            yield Spot(Cue.IN_HEADING, start, end)
            yield from _readings(sentence, Spot(cue if end - starts[1] > 1 else Cue.IN_HEADING, starts[1], end))
        elif loose:
            yield Spot(Cue.IN_HEADING, start, end)
            yield Spot(Cue.IN_HEADING if loose[0] == start + 1 else cue, start, loose[0])
            yield from _readings(sentence, Spot(Cue.IN_HEADING, starts[joints.index(loose[0]) + 1], end))
        else:
            yield spot
    elif cue in (Cue.DESCRIBED, Cue.DISCUSSED) and framed and end - starts[1] > 1:
        yield from _readings(sentence, Spot(cue, starts[1], end))
    else:
        yield spot._replace(cue=Cue.DISCUSSED) if loose else spot


def _acronyms(sentence: Sentence) -> Iterator[Spot]:
    for end, aside in sentence.asides.items():
        letters = aside.removesuffix("s")
        if 2 <= len(letters) <= 6 and letters.isupper() and letters.isalpha():
            start = _long_form(sentence, end, letters.lower())
            if start is not None:
                yield Spot(Cue.ABBREVIATED, start, end, letters)


def _long_form(sentence: Sentence, end: int, letters: str) -> int | None:
    """Where the words begin whose initials spell the acronym. A small word may give no letter, and another two."""
    tags = lexicon(sentence.language).tags
    for start in range(end - 1, max(-1, end - 10), -1):
        if not sentence.words[start].text[0].isalpha():
            return None
        parts = [part for word in sentence.words[start:end] for part in word.folded.split("-") if part][:12]
        pattern = "".join(
            f"{re.escape(part[0])}?"
            if tags.get(part, "n") in "tojpc"
            else f"{re.escape(part[0])}(?:{re.escape(part[1:2])})?"
            for part in parts
        )
        if len(parts) > 1 and sentence.words[start].tag not in "taojpc" and re.fullmatch(pattern, letters):
            return start
    return None
