"""Gathering all that is fixed before a student's path is planned."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from courses.access import Clearance, may_use_records
from courses.models import Enrolment
from domain.paths import Groundwork, Why, Wish
from domain.records import Deadline
from domain.units import unit_mentioned, unit_of
from domain.vocabulary import Language
from inference.errors import ModelError
from inference.models import embedder_if_ready
from knowledge.graph import explore
from knowledge.search import Query, search
from learners.paths.catalogue import Catalogue, catalogue_for
from learners.paths.profiling import profile_of
from learners.paths.ranking import Aim, rank

HORIZON = timedelta(days=14)  # either side of now, since overdue work is still to be done
MOST_DEADLINES = 3
HITS = 8
UNIT_FADING = 0.9  # with each resource of a unit, so that a path opens at the unit's beginning


def lay_groundwork(
    enrolment: Enrolment,
    clearance: Clearance,
    wish: Wish,
    language: Language,
    deadlines: Sequence[Deadline] = (),
    done: Collection[str] = (),
) -> Groundwork:
    """`done` are the keys of resources to leave out."""
    catalogue = catalogue_for(clearance)
    learner = profile_of(enrolment, catalogue, done)
    goal = _goal(wish.goal, language, clearance, catalogue) if wish.goal.strip() else None
    aims = [goal] if goal else []
    if deadlines and may_use_records(enrolment):
        aims += _coming(deadlines, Language(enrolment.course.language), clearance, catalogue)
    return Groundwork(learner, wish, rank(catalogue, learner, aims, done), bool(goal) or not wish.goal.strip())


def _goal(text: str, language: Language, clearance: Clearance, catalogue: Catalogue) -> Aim | None:
    """None if nothing that can be studied covers it."""
    if in_unit := _of_unit(text, catalogue):
        return Aim(Why.GOAL, resources=in_unit)
    query = _query(text, language)
    findings = search(clearance, query, HITS)
    named = explore(clearance, text, language, query.vector if findings.covered else None, query.embedder_name)
    concepts = [pk for pk in named.concepts if any(pk in each.concept_ids for each in catalogue.resources)]
    # A goal names things in passing, such as the "plan" in "plan my wedding", so a lone word needs search to agree.
    phrases = {concept.id for concept in catalogue.concepts if " " in concept.name}
    concepts = concepts if findings.covered else [pk for pk in concepts if pk in phrases]
    places = {hit.passage_id: place for place, hit in enumerate(findings.hits, 1) if findings.covered and hit.relevant}
    homes = [catalogue.homes[pk] for pk in concepts]
    fits = {
        each.key: sum(1 / places[pk] for pk in each.passage_ids if pk in places) + homes.count(each.key)
        for each in catalogue.resources
    }
    best = max(fits.values(), default=0)
    resources = {key: fit / best for key, fit in fits.items() if fit}
    if resources:  # the main subject of the best resource is part of the goal, whatever the student called it
        concepts += [pk for each in catalogue.resources if fits[each.key] == best for pk in each.concept_ids[:1]]
    return Aim(Why.GOAL, concept_ids=dict.fromkeys(concepts), resources=resources) if resources else None


def _query(text: str, language: Language) -> Query:
    with suppress(ModelError):  # words alone then decide
        if embedder := embedder_if_ready():
            return Query(text, language, embedder.embed([text])[0], embedder.name)
    return Query(text, language, None, "")


def _coming(
    deadlines: Sequence[Deadline], language: Language, clearance: Clearance, catalogue: Catalogue
) -> Iterator[Aim]:
    """An activity calls for the concepts that its name and its brief name, and for the unit that its name gives."""
    now = timezone.now()
    near = sorted((each for each in deadlines if abs(each.at - now) <= HORIZON), key=lambda each: abs(each.at - now))
    for activity in (deadline.activity for deadline in near[:MOST_DEADLINES]):
        named = explore(clearance, activity.name, language, None, "").concepts
        concepts = {*named, *catalogue.briefs.get(activity.module, ())}
        yield Aim(Why.DEADLINE, activity.name, concepts, _of_unit(activity.name, catalogue))


def _of_unit(text: str, catalogue: Catalogue) -> dict[str, float]:
    unit = unit_of(unit_mentioned(text))
    keys = [each.key for each in catalogue.resources if unit is not None and catalogue.entries[each.key].unit == unit]
    return {key: UNIT_FADING**place for place, key in enumerate(keys)}
