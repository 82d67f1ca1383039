"""Moodle's GIFT format."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from domain.exercises import Answer, Exercise, Kind, matching, true_false
from domain.exercises.exercise import ANYTHING
from domain.vocabulary import Language
from knowledge.readers.limits import check_text
from learners.items.banks.entries import (
    Bank,
    Question,
    Unsupported,
    bank_choice,
    check_count,
    check_options,
    language_of_question,
    number,
    written,
)
from learners.items.banks.texts import markdown_of, needed_text
from moodle_client.text import plain_name

# While a question is taken apart, each escaped sign stands aside as a control character, which tidy text never holds.
_STAND_INS = {sign: chr(0x10 + place) for place, sign in enumerate("\\:#={}~n")}
_RESTORED = {ord(stand_in): "\n" if sign == "n" else sign for sign, stand_in in _STAND_INS.items()}
_ESCAPE = re.compile(r"\\([\\:#={}~n])")
_CATEGORY = "$CATEGORY:"
_NAME = re.compile(r"::(.*?)::", re.DOTALL)
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
_WEIGHT = re.compile(r"\s*%(-?[\d.,]+)%")
_TRUTHS = {"T": True, "TRUE": True, "F": False, "FALSE": False}
_BLANK = "_____"


class _Line(NamedTuple):
    credit: float
    text: str
    feedback: str


def read_gift(text: str, language: Language) -> Bank:
    check_text(len(text))
    blocks = list(_blocks(text))
    check_count(sum(not block.startswith(_CATEGORY) for _, block in blocks))
    bank = Bank()
    for line, block in blocks:
        if block.startswith(_CATEGORY):
            bank.enter_category(block.removeprefix(_CATEGORY))
            continue
        block = _ESCAPE.sub(lambda escape: _STAND_INS[escape[1]], block)
        named = _NAME.match(block)
        name = plain_name(named[1].translate(_RESTORED)[:255], language) if named else ""
        body = block[named.end() :] if named else block
        opening = " ".join(body.partition("{")[0].translate(_RESTORED).split())[:40]
        bank.add(f"line {line}" if name else f"line {line} (“{opening}”)", name, partial(_question, body, language))
    return bank


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each question or category, with the number of its first line."""
    block: list[str] = []
    first = 0
    for place, line in enumerate([*text.split("\n"), ""], 1):
        bare = line.strip()
        if block and (not bare or bare.startswith(_CATEGORY)):
            yield first, "\n".join(block).strip()
            block = []
        if bare.startswith(_CATEGORY):
            yield place, bare
        elif bare and not bare.startswith("//"):
            first = first if block else place
            block.append(line)


def _question(body: str, course_language: Language) -> Question:
    braces = re.sub("[^{}]", "", body)
    if body.startswith("::"):
        raise ValueError("its name is not closed with ::")
    if not braces:
        if re.search(r"^[ \t]{0,20}[=~]\S", body, re.MULTILINE):
            raise ValueError("its answers are not between { and }")
        raise Unsupported("it is a description, with no answers")
    if braces != "{}":
        raise ValueError("it needs one { and one }; put an empty line between questions, and none inside one")
    before, inside, after = re.split("[{}]", body)
    marked = _FORMAT.match(before)
    reader = _Reader(marked[1].lower() if marked else "moodle", course_language)
    stem = reader.needed(f"{before}{_BLANK}{after}" if after.strip() else before)
    answers, _, explanation = inside.partition("####")
    language = language_of_question(stem, course_language)
    return Question(reader.exercise(stem, answers, language), reader.markdown(explanation), language)


class _Reader(NamedTuple):
    text_format: str
    language: Language

    def needed(self, text: str) -> str:
        return needed_text(*self._formatted(text), self.language)

    def markdown(self, text: str) -> str:
        return markdown_of(*self._formatted(text), self.language)

    def _formatted(self, text: str) -> tuple[str, str]:
        marked = _FORMAT.match(text)
        rest, text_format = (text[marked.end() :], marked[1].lower()) if marked else (text, self.text_format)
        unwrapped = rest if text_format in ("html", "markdown") else " ".join(rest.split())
        return unwrapped.translate(_RESTORED), text_format

    def exercise(self, stem: str, inside: str, language: Language) -> Exercise:
        verdict, *feedback = (part.strip() for part in inside.split("#"))
        if not inside.strip():
            raise Unsupported("it is an essay")
        if not verdict:
            return Exercise(kind=Kind.NUMERICAL, stem=stem, answers=self._numbers(inside.partition("#")[2]))
        if verdict.upper() in _TRUTHS:
            if_wrong, if_right, *_ = map(self.markdown, [*feedback, "", ""])
            return true_false(stem, _TRUTHS[verdict.upper()], language, if_wrong=if_wrong, if_right=if_right)
        if not verdict.startswith(("=", "~")):
            raise ValueError("each answer must begin with = or ~, unless it is TRUE or FALSE")
        parts = _split(inside)
        lines = [_line(part) for part in parts]
        if any(part.startswith("~") for part in parts):
            answers = [self._answer(self.needed(line.text), line) for line in lines]
            has_one_right = any(line.credit == 1 for line in lines)
            return bank_choice(stem, answers, multiple=not has_one_right and any(line.credit > 0 for line in lines))
        if any("->" in line.text for line in lines):
            return matching(stem, self._pairs(lines))
        return Exercise(kind=Kind.SHORT, stem=stem, answers=[self._answer(_literal(line.text), line) for line in lines])

    def _answer(self, value: str, line: _Line, tolerance: float = 0) -> Answer:
        return Answer(value=value, credit=line.credit, feedback=self.markdown(line.feedback), tolerance=tolerance)

    def _pairs(self, lines: list[_Line]) -> list[tuple[str, str]]:
        check_options(len(lines))
        if not all("->" in line.text for line in lines):
            raise ValueError("each of its pairs needs ->")
        sides = (line.text.partition("->") for line in lines)
        return [(self.needed(left), markdown_of(_literal(right), "plain", self.language)) for left, _, right in sides]

    def _numbers(self, inside: str) -> list[Answer]:
        answers = []
        for part in _split(inside if inside.lstrip().startswith(("=", "~")) else f"={inside}"):
            line = _line(part)
            value, _, tolerance = line.text.partition(":")
            if value.strip() in ("", ANYTHING) and (part.startswith("~") or value):
                answers.append(self._answer(ANYTHING, line))
            elif ".." in value:
                low, high = map(number, value.split("..", 1))
                answers.append(self._answer(written((low + high) / 2), line, abs(high - low) / 2))
            else:
                answers.append(self._answer(written(number(value)), line, abs(number(tolerance or "0"))))
        return answers


def _split(inside: str) -> list[str]:
    """Where answers have a line each, the = of "#since 2 + 2 = 4" is a slip of the author's and no further answer."""
    by_line = bool(re.search(r"\n[ \t]{0,20}[=~]", inside))
    starts, in_feedback = [], False
    for sign in re.finditer(r"(?P<first>(?:^|\n)[ \t]{0,20})?[=~]|#", inside):
        place = sign.end() - 1
        in_feedback |= sign[0] == "#"
        opens_word = inside[place - 1 : place].isspace() and inside[place + 1 : place + 2].strip()
        if sign[0] != "#" and (not by_line or sign["first"] is not None or (opens_word and not in_feedback)):
            starts.append(place)
            in_feedback = False
    return [inside[start:end] for start, end in pairwise([*starts, len(inside)])]


def _line(part: str) -> _Line:
    weight = _WEIGHT.match(part, 1)
    text, _, feedback = part[weight.end() if weight else 1 :].partition("#")
    if not weight and re.match(r"\s*%-?\d", text):
        raise ValueError("a weight must stand between two % signs")
    credit = number(weight[1].replace(",", ".")) / 100 if weight else float(part.startswith("="))
    return _Line(credit, text.strip(), feedback)


def _literal(text: str) -> str:
    return " ".join(text.translate(_RESTORED).split())
