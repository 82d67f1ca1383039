"""What is known of a student before planning: their grasp of each concept, their habits and their taste."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from courses.models import Enrolment
from domain.paths import ConceptState, Format, Grasp, Learner, Resource
from domain.preferences import Preferences
from domain.scaffolding import DEVELOPING_BELOW, FAILURES_OF_THE_STUCK, MASTERED_FROM, STRUGGLING_BELOW
from learners.activity import Habits, Target, habits_of
from learners.mastery import Standing, standings
from learners.paths.catalogue import Catalogue
from learners.profile.preferences import settings_of
from learners.profile.switches import taste_and_switches

ANSWERS_READ = 500
LATEST_ANSWERS, ERRORS_THAT_RECUR = 5, 3  # on one concept
READ_FROM = 0.4  # of the usual time
FAVOURITE_FROM = 3  # resources studied
FAVOURED = 1.5  # times as likely to be studied as the other formats


def profile_of(enrolment: Enrolment, catalogue: Catalogue, done: Collection[str] = ()) -> Learner:
    habits = habits_of(enrolment)
    taste, _ = taste_and_switches(enrolment)
    settings: dict[str, Any] = {name: each.value for name, each in settings_of(taste, enrolment.course_id).items()}
    studied = _studied(catalogue, habits) | set(done)
    return replace(
        learner_with(catalogue, standings(enrolment.pk), studied, _recurring_errors(enrolment)),
        usual_minutes=habits.minutes_per_resource,
        forum_minutes=habits.forum_minutes,
        preferences=Preferences(**settings),
    )


def learner_with(
    catalogue: Catalogue, standing: Mapping[int, Standing], studied: Collection[str], erring: Collection[int] = ()
) -> Learner:
    read = {pk for resource in catalogue.resources if resource.key in studied for pk in resource.concept_ids}
    concepts = {}
    for concept in catalogue.concepts:
        grasp = Grasp.DEVELOPING if concept.id in read else Grasp.NOT_STUDIED
        state = ConceptState(concept.id, concept.name, concept.core, tuple(concept.prerequisites), grasp)
        concepts[concept.id] = (
            _practised(state, own, concept.id in erring) if (own := standing.get(concept.id)) else state
        )
    return Learner(concepts, studied=frozenset(studied), favourite_format=_favourite(catalogue.resources, studied))


def _practised(state: ConceptState, standing: Standing, errs: bool) -> ConceptState:
    mastery, is_stuck = standing.probability, standing.failures_in_a_row >= FAILURES_OF_THE_STUCK
    if is_stuck or mastery < (DEVELOPING_BELOW if standing.is_established else STRUGGLING_BELOW):
        # One right answer with help leaves mastery low, which is no sign of trouble.
        grasp = Grasp.WEAK if standing.failures_in_a_row or standing.is_established else Grasp.DEVELOPING
    else:
        grasp = Grasp.MASTERED if mastery >= MASTERED_FROM else Grasp.DEVELOPING
    recur = grasp is not Grasp.MASTERED and (is_stuck or errs)
    return replace(
        state, grasp=grasp, mastery=mastery, failures_in_a_row=standing.failures_in_a_row, has_recurring_errors=recur
    )


def _recurring_errors(enrolment: Enrolment) -> set[int]:
    wrong = defaultdict(list)
    for concept_ids, score in enrolment.evidence.order_by("-at").values_list("concept_ids", "score")[:ANSWERS_READ]:
        for pk in concept_ids:
            wrong[pk].append(score < 0.5)
    return {pk for pk, answers in wrong.items() if sum(answers[:LATEST_ANSWERS]) >= ERRORS_THAT_RECUR}


def _studied(catalogue: Catalogue, habits: Habits) -> set[str]:
    """Time on a page is taken to be spent from its top. A view that could not be timed counts for its opening."""
    studied = set()
    elapsed: dict[Target, float] = defaultdict(float)
    for resource in catalogue.resources:
        target = catalogue.entries[resource.key].target
        is_untimed = habits.minutes.get(target) == 0 and not elapsed[target]
        elapsed[target] += resource.minutes
        if target in habits.completed or is_untimed or habits.minutes.get(target, 0) >= READ_FROM * elapsed[target]:
            studied.add(resource.key)
    return studied


def _favourite(resources: list[Resource], studied: Collection[str]) -> Format | None:
    """The format that they take up far more readily than the rest of what the course offers."""
    for form in Format:
        own = [resource.key in studied for resource in resources if resource.format is form]
        others = [resource.key in studied for resource in resources if resource.format is not form]
        if others and sum(own) >= FAVOURITE_FROM and sum(own) / len(own) >= FAVOURED * sum(others) / len(others):
            return form
    return None
