"""Moodle's XML format."""

from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from domain.exercises import Answer, Exercise, Kind, matching, true_false
from domain.exercises.exercise import ANYTHING, FULL_CREDIT
from domain.vocabulary import Language
from knowledge.readers.archives import parse_xml
from knowledge.readers.source import one_line
from knowledge.sections import Refused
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

_ALL_THAT_APPLY = "oumultiresponse"  # the Open University's multiple choice, where each right option is worth 100
_TYPES = ("multichoice", _ALL_THAT_APPLY, "truefalse", "shortanswer", "numerical", "matching", "match")


def read_moodle_xml(text: str, language: Language) -> Bank:
    try:
        root = parse_xml(text)
    except Refused as refusal:
        if position := getattr(refusal.__cause__, "position", None):
            raise Refused(f"{refusal}{_question_above(text, position)}") from refusal
        raise
    if root.tag != "quiz":
        raise Refused("is XML, but not a question bank exported from Moodle")
    check_count(len(root.findall("question")) - len(root.findall("question[@type='category']")))
    bank, count = Bank(), 0
    for element in root.iterfind("question"):
        if element.get("type") == "category":
            bank.enter_category(element.findtext("category/text", ""))
        else:
            count += 1
            name = plain_name(element.findtext("name/text", "")[:255], language)
            bank.add(f"question {count}", name, _Reader(element, language).question)
    return bank


def _question_above(text: str, position: tuple[int, int]) -> str:
    lines = text.split("\n")[: position[0]]
    above = "\n".join([*lines[:-1], lines[-1][: position[1]]])
    name = above.rpartition("<name>")[2].partition("<text>")[2].partition("<")[0] if "<name>" in above else ""
    return f", in or just after the question “{one_line(name)[:60]}”" if name.strip() else ""


class _Reader(NamedTuple):
    element: Element
    language: Language

    def question(self) -> Question:
        kind = self.element.get("type")
        if not kind:
            raise ValueError("it has no type")
        if kind not in _TYPES:
            raise Unsupported(f"its type is {one_line(kind)[:30]}")
        if self._is_set("hidden"):
            raise Unsupported("it is hidden in Moodle")
        if self.element.findtext("image", "").strip():
            raise Unsupported("it needs a picture or another file")
        stem = self._needed(self.element.find("questiontext"))
        language = language_of_question(stem, self.language)
        explanation = self._markdown(self.element.find("generalfeedback"))
        return Question(self._exercise(kind, stem, language), explanation, language)

    def _exercise(self, kind: str, stem: str, language: Language) -> Exercise:
        lines = self.element.findall("answer")
        if kind == "truefalse":
            return self._true_false(stem, lines, language)
        if kind == "shortanswer":
            answers = [self._answer(one_line(_text(line)), line) for line in lines]
            return Exercise(kind=Kind.SHORT, stem=stem, answers=answers, case_sensitive=self._is_set("usecase"))
        if kind == "numerical":
            return self._numerical(stem, lines)
        if kind in ("matching", "match"):
            parts = self.element.findall("subquestion")
            check_options(len(parts))
            pairs = [(self._needed(part), self._markdown(part.find("answer"))) for part in parts]
            return matching(stem, [pair for pair in pairs if any(pair)])
        answers = [self._answer(self._needed(line), line) for line in lines]
        if kind == _ALL_THAT_APPLY:
            right = sum(answer.credit > 0 for answer in answers)
            answers = [each.model_copy(update={"credit": 1 / right}) if each.credit > 0 else each for each in answers]
        multiple = kind == _ALL_THAT_APPLY or not self._is_set("single", "true")
        return bank_choice(stem, answers, multiple=multiple, shuffle=self._is_set("shuffleanswers", "true"))

    def _true_false(self, stem: str, lines: list[Element], language: Language) -> Exercise:
        answers = [self._answer(_text(line).strip().lower(), line) for line in lines]
        right = [answer for answer in answers if answer.credit >= FULL_CREDIT]
        if len(right) != 1 or right[0].value not in ("true", "false"):
            raise ValueError("exactly one of “true” and “false” must be marked as right")
        if_wrong = "".join(answer.feedback for answer in answers if answer is not right[0])
        return true_false(stem, right[0].value == "true", language, if_wrong=if_wrong, if_right=right[0].feedback)

    def _numerical(self, stem: str, lines: list[Element]) -> Exercise:
        answers = []
        for line in lines:
            value = ANYTHING if _text(line).strip() == ANYTHING else written(number(_text(line)))
            answers.append(self._answer(value, line, abs(number(line.findtext("tolerance", "").strip() or "0"))))
        units = {
            one_line(unit.findtext("unit_name", "")): number(unit.findtext("multiplier", "1"))
            for unit in self.element.iterfind("units/unit")
        }
        are_units_marked = self.element.findtext("unitgradingtype", "0").strip() != "0"
        penalty = number(self.element.findtext("unitpenalty", "0")) if are_units_marked else 0
        return Exercise(
            kind=Kind.NUMERICAL, stem=stem, answers=answers, units=units, unit_penalty=min(max(penalty, 0), 1)
        )

    def _answer(self, value: str, line: Element, tolerance: float = 0) -> Answer:
        credit = number(line.get("fraction", "0").replace(",", ".")) / 100
        return Answer(value=value, credit=credit, feedback=self._markdown(line.find("feedback")), tolerance=tolerance)

    def _is_set(self, setting: str, default: str = "0") -> bool:
        return self.element.findtext(setting, default).strip().lower() in ("1", "true")

    def _needed(self, holder: Element | None) -> str:
        return needed_text(_text(holder), _format(holder), self.language)

    def _markdown(self, holder: Element | None) -> str:
        return markdown_of(_text(holder), _format(holder), self.language)


def _text(holder: Element | None) -> str:
    """With any tags that a hand-written file left unescaped."""
    if holder is None:
        return ""
    if (text := holder.find("text")) is None:
        return holder.text or ""
    try:
        return (text.text or "") + "".join(tostring(child, encoding="unicode") for child in text)
    except RecursionError as error:
        raise Unsupported("its HTML is nested too deeply") from error


def _format(holder: Element | None) -> str:
    return "" if holder is None else holder.get("format", "").removesuffix("_text")
