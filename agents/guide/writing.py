"""What a student reads about their path."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from urllib.parse import quote

from agents.planner.reasons import listed
from agents.wording import Wording
from domain.markdown import escape
from domain.vocabulary import Language

WORDING = Wording("guide")

_MUCH_TIME = 15  # minutes left over
_UNNAMED_CHANGES = ("reordered", "resized", "withdrawn", "replanned")


@dataclass(frozen=True)
class Line:
    """One step of a reply."""

    title: str
    url: str
    marker: str  # of its citation, in Markdown
    minutes: int
    part: int
    parts: int
    reason: str


@dataclass
class Changes:
    """Steps by their titles."""

    done: dict[str, list[str]] = field(default_factory=dict)  # by who or what ticked them
    reopened: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    added_for: list[str] = field(default_factory=list)  # names of concepts
    unneeded: list[str] = field(default_factory=list)
    crowded_out: list[str] = field(default_factory=list)
    reordered: bool = False
    resized: bool = False
    withdrawn: bool = False
    replanned: bool = False

    def __bool__(self) -> bool:
        return self != Changes()


@dataclass(frozen=True)
class Remarks:
    """What a reply says besides the path itself."""

    not_found: str = ""  # a goal that they stated
    keeps_goal: bool = False
    minutes: int | None = None  # that they have just said they have
    earlier_minutes: int | None = None
    has_more: bool = False  # unstudied material lies beyond the path


def path_reply(
    lines: Sequence[Line], reason: str, goal: str, done: int, language: Language, remarks: Remarks, *, is_new: bool
) -> list[str]:
    def say(key: str, **facts: object) -> str:
        return WORDING.phrase(key, language, **facts)

    total = sum(line.minutes for line in lines)
    missing = "not_found" if is_new else "not_found_so_kept"
    notes = [say(missing, goal=escape(remarks.not_found))] if remarks.not_found else []
    if not lines:
        return [*notes, escape(reason)]
    if remarks.minutes == 0:
        notes.append(say("no_time"))
    closing = [say("total", minutes=total), *_on_time(total, remarks, language)]
    if done:
        closing.append(say("one_done" if done == 1 else "several_done", count=done))
    if goal and remarks.keeps_goal:
        closing.append(say("goal_kept"))
    return [
        *notes,
        *([escape(reason)] if reason else []),
        say(("planned" if is_new else "goes_on") + ("_for" if goal else ""), goal=escape(goal)),
        "\n".join(f"{number}. {_step(line, language)}" for number, line in enumerate(lines, start=1)),
        " ".join([*closing, say("how_it_works")]),
    ]


def _on_time(total: int, remarks: Remarks, language: Language) -> list[str]:
    if remarks.minutes is None and remarks.earlier_minutes:
        return [WORDING.phrase("time_kept", language, minutes=remarks.earlier_minutes)]
    if remarks.minutes is None or total > remarks.minutes:
        return []
    has_time_to_spare = remarks.minutes - total >= max(_MUCH_TIME, total / 2)
    key = "more_follows" if has_time_to_spare and remarks.has_more else "fits"
    return [WORDING.phrase(key, language, minutes=remarks.minutes)]


def why_this_path(goal: str, texts: Sequence[str], language: Language, *, was_offered: bool) -> list[str]:
    """`texts` are the path's own diagnosis and reason."""
    origin = "why_offered" if was_offered else "why_asked_for" if goal else "why_asked"
    own = (text.removeprefix(WORDING.phrase("offer", language)).strip() for text in texts)
    return [WORDING.phrase(origin, language, goal=escape(goal)), *map(escape, filter(None, own))]


def _step(line: Line, language: Language) -> str:
    title = f"[{escape(line.title)}](<{quote(line.url, safe='%/:?=&#+,;@')}>)" if line.url else escape(line.title)
    part = [WORDING.phrase("part", language, part=line.part, parts=line.parts)] if line.parts > 1 else []
    details = ", ".join([*part, WORDING.phrase("minutes", language, minutes=line.minutes)])
    return f"**{title}**{line.marker} ({details}). {escape(line.reason)}".rstrip()


def nothing_new(language: Language) -> str:
    return WORDING.phrase("nothing_more", language)


def offered(reason: str, language: Language) -> str:
    return f"{WORDING.phrase('offer', language)} {reason}"


def step_name(title: str, part: int, parts: int, language: Language) -> str:
    return WORDING.phrase("titled_part", language, title=title, part=part) if parts > 1 else title


def why_it_changed(changes: Changes, next_up: str, language: Language, *, any_done: bool) -> str:
    """One sentence, in plain text. `next_up` is empty when no step is left."""
    named = {f"done_by_{by}": titles for by, titles in changes.done.items()}
    named |= {key: getattr(changes, key) for key in ("reopened", "added", "unneeded", "crowded_out")}
    concept = listed(changes.added_for, language) or WORDING.phrase("the_basis", language)
    clauses = [
        WORDING.phrase(key, language, about=listed(titles, language), concept=concept)
        for key, titles in named.items()
        if titles
    ]
    clauses += [WORDING.phrase(key, language) for key in _UNNAMED_CHANGES if getattr(changes, key)]
    if not next_up:
        clauses.append(WORDING.phrase("finished" if any_done else "emptied", language))
    elif changes.done:
        clauses.append(WORDING.phrase("next_up", language, about=listed([next_up], language)))
    return "; ".join([clauses[0], *map(_within_a_sentence, clauses[1:])]) + "."


def _within_a_sentence(clause: str) -> str:
    return clause if clause.startswith("I ") else clause[0].lower() + clause[1:]
