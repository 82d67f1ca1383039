"""Simulated students. Each is drawn from the course and a seed alone, knowing nothing of the planner."""

from dataclasses import replace
from random import Random
from statistics import fmean

from django.utils import timezone

from domain.paths import Learner, Wish
from learners.mastery import Standing
from learners.paths.catalogue import Catalogue
from learners.paths.profiling import learner_with
from learners.tracing.bkt import DEFAULTS, advance, chance

PROGRESS = 0.2, 1.0  # the share of the course that is behind them
OPENED = 0.85  # of those resources
PRACTISED = 0.8  # of those resources' core concepts
ANSWERS = 3, 6  # on each
ABILITY = 0.5, 0.9  # the chance of knowing a concept
WITHOUT_A_PREREQUISITE = 0.6  # times that chance
PACE_SPREAD = 0.35  # log-normal, about the usual durations: nine in ten take 0.56 to 1.78 times as long
FORUM_USERS, FORUM_MINUTES = 0.5, 2.0  # their minutes a day are exponential, with this mean
MINUTES_AVAILABLE = None, None, None, None, 30, 45, 60, 120


def simulated_student(catalogue: Catalogue, random: Random) -> tuple[Learner, Wish]:
    behind = catalogue.resources[: max(1, round(random.uniform(*PROGRESS) * len(catalogue.resources)))]
    studied = [resource for resource in behind if random.random() < OPENED]
    met = {resource.key for resource in behind}
    ability, unknown, standings = random.uniform(*ABILITY), set[int](), {}
    for concept in catalogue.concepts:
        if concept.core and catalogue.homes.get(concept.id) in met and random.random() < PRACTISED:
            knows = random.random() < ability * (WITHOUT_A_PREREQUISITE if unknown & {*concept.prerequisites} else 1)
            unknown |= set() if knows else {concept.id}
            standings[concept.id] = _practice(knows, random)
    learner = replace(
        learner_with(catalogue, standings, {resource.key for resource in studied}),
        usual_minutes=random.lognormvariate(0, PACE_SPREAD) * fmean(each.minutes for each in studied or behind),
        forum_minutes=random.expovariate(1 / FORUM_MINUTES) if random.random() < FORUM_USERS else 0,
    )
    return learner, Wish(minutes=random.choice(MINUTES_AVAILABLE))


def _practice(knows: bool, random: Random) -> Standing:
    """A few answers with slips and guesses, traced as a real student's are."""
    answers, mastery, failures = random.randint(*ANSWERS), None, 0
    for _ in range(answers):
        is_right = random.random() < chance(DEFAULTS, float(knows))
        mastery, failures = advance(DEFAULTS, mastery, float(is_right)), 0 if is_right else failures + 1
    return Standing(mastery or 0, answers, True, failures, timezone.now())
