"""Grades, feedback and completion."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten

from agents.moodle.writing import LONGEST_LIST, Writer
from domain.markdown import escape
from domain.records import Completion, Grade, Records

LONGEST_FEEDBACK = 1200  # characters; the link leads to the rest
MOST_GRADES = 40
MOST_TO_DO = 5


def grade_list(grades: Sequence[Grade], course: str, write: Writer, *, feedback: bool) -> list[str]:
    shown = [grade if feedback else replace(grade, feedback="") for grade in grades]
    released = [grade for grade in shown if grade.mark is not None or grade.feedback]
    if not released:
        return [write.say("no_grades", course=escape(course))]
    lines = [_line(grade, write) for grade in released[-MOST_GRADES:]]
    return [write.say("grades_in", course=escape(course)), write.bullets(lines, len(released) - MOST_GRADES)]


def named_grades(grades: Sequence[Grade], write: Writer) -> list[str]:
    if len(grades) > 1:
        return [write.bullets([_line(grade, write) for grade in grades[:LONGEST_LIST]], len(grades) - LONGEST_LIST)]
    grade = grades[0]
    key = "not_released" if grade.mark is None else "your_grade"
    told = write.say(key, name=write.link(grade), mark=_mark(grade, write))
    return [told, write.say("feedback"), f"> {_feedback(grade)}"] if grade.feedback else [told]


def completion_summary(records: Records, write: Writer) -> list[str]:
    states = records.completion or {}
    if not states:
        return []
    open_items = [item for item in records.activities or [] if states.get(item.module) not in (None, Completion.DONE)]
    summary = write.say("completed", done=len(states) - len(open_items), total=len(states))
    lines = [
        write.say("not_passed", name=write.link(item)) if states[item.module] == Completion.FAILED else write.link(item)
        for item in open_items[:MOST_TO_DO]
    ]
    if not lines:
        return [summary]
    return [f"{summary} {write.say('to_complete')}", write.bullets(lines, len(open_items) - MOST_TO_DO)]


def _line(grade: Grade, write: Writer) -> str:
    name = write.link(replace(grade, name=write.say("course_total")) if grade.kind == "course" else grade)
    line = f"{name}: {_mark(grade, write)}"
    return f"{line}\n  > {_feedback(grade)}" if grade.feedback else line


def _mark(grade: Grade, write: Writer) -> str:
    if grade.mark is None:
        return write.say("no_mark")
    if isinstance(grade.mark, str):
        return f"**{escape(grade.mark)}**"
    return f"**{write.number(grade.mark)}{f' / {write.number(grade.out_of)}' if grade.out_of else ''}**"


def _feedback(grade: Grade) -> str:
    text = escape(shorten(grade.feedback, LONGEST_FEEDBACK, placeholder=" …"))
    return f"“{text}”"  # after a quotation mark, "1." and "-" start no list
