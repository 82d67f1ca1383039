"""Notes, confirmations and the academic record, in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from babel.dates import format_date
from babel.numbers import format_decimal

from agents.secretary.wishes import Value
from agents.wording import Wording
from domain.markdown import bullets
from domain.records import Completion, Grade, Occasion, Records
from domain.vocabulary import Language

GRADES_IN_A_RECORD = 5

_say = Wording("secretary").phrase
_UNQUOTABLE = str.maketrans('<>“”«»"', "‹›'''''")


@dataclass(frozen=True)
class Memory:
    is_question: bool
    text: str
    reward: int
    days_ago: int


def confirmation(accepted: Mapping[str, Value], overruled_by: Mapping[str, Value], language: Language) -> list[str]:
    parts = {"confirm": accepted, "overruled": overruled_by}
    return [" ".join(_say(key, language, wishes=_listed(values, language)) for key, values in parts.items() if values)]


def for_student(memory: Memory, language: Language) -> str:
    return _with_verdict(_say("asked" if memory.is_question else "said", language, text=memory.text), memory, language)


def for_model(memories: Sequence[Memory], language: Language) -> str:
    """A line each. The student's words stay inside quotation marks that they cannot close, and open no tag."""
    lines = []
    for memory in memories:
        key = "asked_for_model" if memory.is_question else "said_for_model"
        text = " ".join(memory.text.split()).translate(_UNQUOTABLE)
        lines.append(_with_verdict(_say(key, language, when=_when(memory, language), text=text), memory, language))
    return "\n".join(lines)


def recap(memories: Sequence[Memory], language: Language, *, remembers: bool) -> list[str]:
    if not memories:
        return [_say("nothing_noted" if remembers else "memory_off", language)]
    lines = (f"{_when(memory, language)}: {for_student(memory, language)}" for memory in memories)
    return [_say("recap", language), bullets(lines), _say("go_on", language)]


def record_lines(records: Records, language: Language, now: datetime) -> list[str]:
    """Plain text. `now` is in the student's time zone."""

    def day(moment: datetime) -> str:
        return format_date(moment.astimezone(now.tzinfo), "long", language.value)

    lines = []
    if records.courses:
        lines.append(_say("courses", language, names=", ".join(course.name for course in records.courses)))
    marked = [grade for grade in records.gradebook.grades if grade.mark is not None] if records.gradebook else []
    marked.sort(key=lambda grade: grade.kind == "course")
    lines += [_grade(grade, language) for grade in marked[-GRADES_IN_A_RECORD:]]
    if states := list((records.completion or {}).values()):
        lines.append(_say("completed", language, done=states.count(Completion.DONE), total=len(states)))
    ahead = (item for item in records.deadlines or [] if item.at > now and item.occasion != Occasion.OPENS)
    if deadline := next(ahead, None):
        lines.append(_say("next_deadline", language, name=deadline.activity.name, day=day(deadline.at)))
    return [*lines, _say("as_of", language, day=day(records.kept_since))] if lines and records.kept_since else lines


def about_notes(language: Language, *, to_forget: bool, remembers: bool) -> list[str]:
    return [_say("how_to_forget" if to_forget else "noted" if remembers else "not_noted", language)]


def _grade(grade: Grade, language: Language) -> str:
    name = _say("course_total", language) if grade.kind == "course" else grade.name
    if isinstance(grade.mark, str):
        return f"{name}: {grade.mark}"
    figures = (figure for figure in (grade.mark, grade.out_of) if figure is not None)
    return f"{name}: {' / '.join(format_decimal(figure, locale=language.value) for figure in figures)}"


def _listed(values: Mapping[str, Value], language: Language) -> str:
    return ", ".join(_say(f"{name}-{value}".lower(), language) for name, value in values.items())


def _with_verdict(line: str, memory: Memory, language: Language) -> str:
    return f"{line} {_say('helped' if memory.reward > 0 else 'did_not_help', language)}" if memory.reward else line


def _when(memory: Memory, language: Language) -> str:
    return _say({0: "today", 1: "yesterday"}.get(memory.days_ago, "days_ago"), language, count=memory.days_ago)
