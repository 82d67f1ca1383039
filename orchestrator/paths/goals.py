"""Which of the things that a request names the course's material can lead to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils import timezone

from agents import guide
from agents.guide import Role, Subject
from courses.access import Clearance, clearance_of
from courses.models import Enrolment
from domain.paths import LONGEST_GOAL, Groundwork, Why, Wish
from domain.units import unit_mentioned
from domain.vocabulary import Language
from knowledge.graph import explore, introduction_of, visible_concepts
from learners.graded.storing import texts_of
from learners.models import GradedWork
from learners.paths.recommending import lay_groundwork

MOST_SEARCHES = 6  # for one request
SENTENCES_READ = 30  # of a brief


@dataclass(frozen=True)
class Aims:
    goal: str = ""
    not_found: str = ""  # plainly stated as a goal
    unwanted: frozenset[str] = frozenset()  # keys of resources


def aims_of(enrolment: Enrolment, subjects: Sequence[Subject], language: Language) -> Aims:
    """What is only mentioned must be a concept's name, and gives way to what the sentence puts forward."""
    clearance = clearance_of(enrolment)
    likely = [
        each
        for each in subjects
        if each.role in (Role.STATED, Role.FRAMED) or is_named_in_course(enrolment, clearance, each.words)
    ]
    found = {each: resources_on(enrolment, clearance, each.words, language) for each in likely[:MOST_SEARCHES]}
    wanted = [each for each, keys in found.items() if keys and each.role is not Role.BEHIND]
    goals = [each for each in wanted if each.role is not Role.MENTIONED] or wanted
    unwanted = {key for each, keys in found.items() if each.role is Role.BEHIND for key in keys}
    return Aims(
        goal=_joined(goals),
        not_found=_joined([each for each, keys in found.items() if each.role is Role.STATED and not keys]),
        unwanted=frozenset(unwanted.difference(*(found[each] for each in goals))),
    )


def is_named_in_course(enrolment: Enrolment, clearance: Clearance, words: str) -> bool:
    return bool(unit_mentioned(words) or introduction_of(clearance, words, _course_language(enrolment)))


def resources_on(enrolment: Enrolment, clearance: Clearance, goal: str, language: Language) -> set[str]:
    wish = searchable(enrolment, clearance, Wish(goal))
    return on_the_goal(lay_groundwork(enrolment, clearance, wish, language)) if wish.goal else set()


def on_the_goal(groundwork: Groundwork) -> set[str]:
    return {each.resource.key for each in groundwork.candidates if any(cause.why is Why.GOAL for cause in each.causes)}


def searchable(enrolment: Enrolment, clearance: Clearance, wish: Wish) -> Wish:
    """A piece of coursework stands for the concepts that its title and brief name, if the student may see it."""
    if not guide.coursework_in(wish.goal):
        return wish
    parts = (
        _concepts_of_work(enrolment, clearance, part) if guide.coursework_in(part) else [part]
        for part in wish.goal.split(", ")
    )
    return replace(wish, goal=", ".join(name for names in parts for name in names))


def _concepts_of_work(enrolment: Enrolment, clearance: Clearance, name: str) -> list[str]:
    """A quiz's questions are secret, so only its title counts."""
    works = GradedWork.objects.filter(course=enrolment.course_id).exclude(opens_at__gt=timezone.now()).defer("notes")
    texts = [
        text
        for work in works
        if guide.coursework_in(work.title) & guide.coursework_in(name) and clearance.admits(work.audience)
        for text in (work.title, *(texts_of(work) if work.kind == GradedWork.Kind.ASSIGNMENT else ()))
    ]
    texts = " ".join(texts).split(". ")[:SENTENCES_READ]
    named = {pk for text in texts for pk in explore(clearance, text, _course_language(enrolment), None, "").concepts}
    return [concept.name for concept in visible_concepts(clearance) if concept.id in named]


def _joined(subjects: Sequence[Subject]) -> str:
    return ", ".join(dict.fromkeys(each.words for each in subjects))[:LONGEST_GOAL]


def _course_language(enrolment: Enrolment) -> Language:
    return Language.from_code(enrolment.course.language, Language.ENGLISH)
