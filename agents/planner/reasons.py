"""Code's own reasons for a step and for a path, in plain text."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from agents.wording import Wording
from domain.paths import Candidate, Cause, Grasp, Groundwork, Learner, PlannedStep, Why
from domain.text import words
from domain.vocabulary import Language

WORDING = Wording("planner")

NAMES_IN_A_SENTENCE = 3
WORDINGS = 3  # of each common cause, so that neighbouring steps do not read alike
_COMMON = (Why.GOAL, Why.WEAK, Why.PREREQUISITE, Why.NEXT)
_SHAKY = (Why.WEAK, Why.ERRORS, Why.REVIEW)
_ONLY_FIRST = (Why.NEXT, Why.REVIEW)
_QUOTATION = re.compile("[“«][^“”«»]*[”»]")


class Detour(NamedTuple):
    concept: str
    prerequisite: str
    step: str  # the title of the one on the prerequisite


def listed(names: Iterable[str], language: Language) -> str:
    """The first few, quoted, as they stand in a sentence."""
    chosen = list(dict.fromkeys(filter(None, names)))[:NAMES_IN_A_SENTENCE]
    return joined([WORDING.phrase("quoted", language, name=" ".join(name.split())) for name in chosen], language)


def joined(items: Sequence[str], language: Language) -> str:
    if len(items) < 2:
        return "".join(items)
    return WORDING.phrase("and", language, first=", ".join(items[:-1]), last=items[-1])


def one_line(name: str, longest: int) -> str:
    line = " ".join(name.split())
    return line if len(line) <= longest else f"{line[: longest - 1].rstrip()}…"


def step_reason(candidate: Candidate, language: Language, part: int = 1, subject: str = "") -> str:
    """Its strongest cause, and the next one that says something else. `subject` is the concept of its aids."""
    if part > 1:
        return naming(subject, WORDING.phrase("later_part", language), language)
    if not candidate.causes:
        return naming(subject, WORDING.phrase("no_cause", language), language)
    first, *others = candidate.causes
    second = [cause for cause in others if cause.why not in _ONLY_FIRST and not _repeats(cause, first)][:1]
    resource = candidate.resource
    opening = f"{first.why}_{resource.position % WORDINGS + 1}" if first.why in _COMMON else first.why
    said = [(opening, first), *((f"also_{cause.why}", cause) for cause in second)]
    own = listed([subject or resource.title], language)
    sentences = (
        WORDING.phrase(key, language, about=listed([cause.about], language) or own, subject=own) for key, cause in said
    )
    return naming(subject, " ".join(sentences), language)


def naming(subject: str, reason: str, language: Language) -> str:
    """The reason, with a sentence on the step's concept if it leaves that out, or has it only within another name."""
    quoted, unquoted = listed([subject], language), " ".join(words(_QUOTATION.sub("", reason)))
    if quoted in reason or f" {' '.join(words(subject))} " in f" {unquoted} ":
        return reason
    return f"{reason} {WORDING.phrase('subject', language, subject=quoted)}"


def after_a_mistake(
    brought_back: Sequence[str], detours: Sequence[Detour], staying: Sequence[str], language: Language
) -> str:
    """What the path makes of wrong answers. Steps are given by their titles."""
    sentences = [WORDING.phrase("brought_back", language, steps=listed(brought_back, language))] * bool(brought_back)
    for detour in detours:
        about, subject, steps = (listed([name], language) for name in detour)
        sentences.append(WORDING.phrase("builds_on", language, about=about, subject=subject, steps=steps))
    if staying:
        sentences.append(WORDING.phrase("stays", language, steps=listed(staying, language)))
    return " ".join(sentences)


def path_reason(steps: Sequence[PlannedStep], groundwork: Groundwork, language: Language) -> str:
    sentences = [_caveat(steps, groundwork, language)]
    if not steps:
        sentences.append(WORDING.phrase(_why_empty(groundwork), language))
    else:
        sentences.append(_aim(steps, groundwork, language))
        difficulties = [step.candidate.resource.difficulty for step in steps]
        if difficulties == sorted(difficulties) and difficulties[0] < difficulties[-1]:
            sentences.append(WORDING.phrase("rises", language))
    return " ".join(filter(None, sentences))


def has_practised(learner: Learner) -> bool:
    return any(each.mastery is not None or each.grasp is not Grasp.NOT_STUDIED for each in learner.concepts.values())


def _repeats(cause: Cause, first: Cause) -> bool:
    return cause.why is first.why or (cause.why in _SHAKY and first.why in _SHAKY and cause.about == first.about)


def _why_empty(groundwork: Groundwork) -> str:
    learner = groundwork.learner
    if groundwork.learner.has_mastered_all:
        return "all_mastered"
    if groundwork.candidates and groundwork.wish.minutes is not None:
        return "too_little_time"
    return "nothing_left" if groundwork.candidates or learner.concepts or learner.studied else "no_material"


def _aim(steps: Sequence[PlannedStep], groundwork: Groundwork, language: Language) -> str:
    causes = [cause for step in steps for cause in step.candidate.causes]
    if any(cause.why is Why.GOAL for cause in causes):
        return WORDING.phrase("for_goal", language)
    for key, whys in (("for_weak", _SHAKY), ("for_deadline", (Why.DEADLINE,))):
        if about := listed((cause.about for cause in causes if cause.why in whys), language):
            return WORDING.phrase(key, language, about=about)
    if groundwork.learner.has_mastered_all:
        return WORDING.phrase("for_upkeep", language)
    return WORDING.phrase("for_progress" if has_practised(groundwork.learner) else "for_newcomer", language)


def _caveat(steps: Sequence[PlannedStep], groundwork: Groundwork, language: Language) -> str:
    if groundwork.goal_is_covered or not (groundwork.candidates or groundwork.learner.concepts):
        return ""
    return " ".join(WORDING.phrase(key, language) for key in ("goal_not_covered", *(["meanwhile"] if steps else [])))
