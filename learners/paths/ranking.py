"""Which resources a student would gain most from, and why."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from domain.paths import MOST_CANDIDATES, Candidate, Cause, Format, Grasp, Learner, Resource, Why
from knowledge.graph.paths import best_paths
from learners.paths.catalogue import Catalogue
from learners.paths.planning.proximity import gaps_below
from learners.tracing.bkt import DEFAULTS

# How much a concept matters now, against a weak one.
WEIGHTS = {Why.GOAL: 2.0, Why.WEAK: 1.0, Why.ERRORS: 0.5, Why.PREREQUISITE: 0.5, Why.DEADLINE: 0.6, Why.LINKED: 0.15}
UNSETTLED = 0.4  # for one that was practised, and is neither weak nor mastered
# How much a resource matters, whatever it teaches.
NEXT, SKIPPED, REVIEW = 0.3, 0.1, 0.02
FADING = 0.75  # with each link of a chain, each place among the new resources, and each further prerequisite
NOT_ITS_HOME = 0.7  # of the gain, from a resource that takes up a concept which another introduced
ALREADY_READ = 0.85
NEW_WHILE_SHAKY = 0.25  # weak concepts come before new material
BESIDE_THE_GOAL = 0.05
LIKED_FORMAT = 1.2
MASTERY_OF_THE_READ = 0.5  # assumed until there is evidence
MOST_ALIKE = 3  # candidates of one difficulty, while others are on offer


@dataclass(frozen=True)
class Aim:
    """What a goal or a deadline calls for."""

    why: Why
    name: str = ""  # of the activity
    concept_ids: Collection[int] = ()
    resources: Mapping[str, float] = field(default_factory=dict)  # by key, how well each fits; the best has 1


class Motive(NamedTuple):
    weight: float
    cause: Cause


def rank(
    catalogue: Catalogue, learner: Learner, aims: Collection[Aim] = (), done: Collection[str] = ()
) -> tuple[Candidate, ...]:
    judge = _Judge(catalogue, learner, aims, done)
    found = [each for resource in catalogue.resources if resource.key not in done and (each := judge.weigh(resource))]
    if not found:
        return ()
    found.sort(key=lambda candidate: -candidate.gain * _suits(candidate.resource, learner))
    essential = replace(_essential(found, catalogue, learner, judge.goal), is_essential=True)
    chosen = _shortlist([essential, *found], catalogue, learner)
    return tuple(sorted(chosen, key=lambda candidate: (not candidate.is_essential, -candidate.gain)))


class _Judge:
    def __init__(self, catalogue: Catalogue, learner: Learner, aims: Collection[Aim], done: Collection[str]) -> None:
        self._catalogue, self._learner, self._aims = catalogue, learner, aims
        self.goal = next((aim for aim in aims if aim.why is Why.GOAL), None)
        self._elsewhere = BESIDE_THE_GOAL if self.goal else 1
        self._motives: dict[int, list[Motive]] = defaultdict(list)
        for pk, motive in self._of_concepts():
            self._motives[pk].append(motive)
        is_shaky = any(concept.grasp is Grasp.WEAK for concept in learner.concepts.values())
        self._readiness = NEW_WHILE_SHAKY if is_shaky else 1
        self._is_finished = learner.has_mastered_all
        open_ = [each for each in catalogue.resources if each.key not in done and not self._is_mastered(each)]
        self._open = {resource.key for resource in open_}
        self._reached = max((each.position for each in catalogue.resources if self._was_met(each)), default=-1)
        new = [each.key for each in open_ if each.position > self._reached]
        self._new = {key: place for place, key in enumerate(new[:MOST_CANDIDATES])}

    def weigh(self, resource: Resource) -> Candidate | None:
        motives, gains = list(self._of_resource(resource)), {}
        whole = sum(motive.weight for motive in motives)
        groundings = 0
        for pk in resource.concept_ids:
            if own := self._motives.get(pk):
                share = self._room(pk) * (1 if self._catalogue.homes[pk] == resource.key else NOT_ITS_HOME)
                if all(motive.cause.why in (Why.PREREQUISITE, Why.LINKED, Why.DEADLINE) for motive in own):
                    share, groundings = share * FADING**groundings, groundings + 1  # or a list of terms would win
                motives += [Motive(weight * share, cause) for weight, cause in own]
                gains[pk] = share * sum(motive.weight for motive in own)
        is_to_review = resource.key in self._open and resource.key in self._learner.studied and not self._is_finished
        if not (motives or is_to_review):
            return None
        ordered = _strongest_first(motives)
        scale = DEFAULTS.learn * (ALREADY_READ if resource.key in self._learner.studied else 1)
        if ordered and self._is_liked(resource.format):
            scale, ordered = scale * LIKED_FORMAT, [*ordered, Cause(Why.FORMAT)]
        gain = scale * (whole + sum(gains.values()) or REVIEW * self._elsewhere)
        return Candidate(resource, tuple(ordered), gain, tuple((pk, scale * part) for pk, part in gains.items()))

    def _of_concepts(self) -> Iterator[tuple[int, Motive]]:
        concepts, goal = self._learner.concepts, self.goal
        wanted = [pk for pk in (goal.concept_ids if goal else ()) if pk in concepts]
        near_goal = {*wanted, *gaps_below(wanted, concepts)}
        weak = [pk for pk, concept in concepts.items() if concept.grasp is Grasp.WEAK]
        for pk in wanted:
            yield pk, Motive(WEIGHTS[Why.GOAL], Cause(Why.GOAL, concepts[pk].name))
        for pk, concept in concepts.items():
            focus = 1 if pk in near_goal else self._elsewhere
            if concept.mastery is not None and concept.grasp is not Grasp.MASTERED:
                weight = WEIGHTS[Why.WEAK] if concept.grasp is Grasp.WEAK else UNSETTLED * (1 - concept.mastery)
                yield pk, Motive(weight * focus, Cause(Why.WEAK, concept.name))
            if concept.has_recurring_errors:
                yield pk, Motive(WEIGHTS[Why.ERRORS] * focus, Cause(Why.ERRORS, concept.name))
        groundings: dict[int, Motive] = {}
        for above in (*wanted, *weak):
            weight = WEIGHTS[Why.PREREQUISITE] * (1 if above in near_goal else self._elsewhere)
            for pk, links in gaps_below([above], concepts).items():
                motive = Motive(weight * FADING ** (links - 1), Cause(Why.PREREQUISITE, concepts[above].name))
                groundings[pk] = max(groundings.get(pk, motive), motive, key=lambda motive: motive.weight)
        yield from groundings.items()
        ends = list(dict.fromkeys((*wanted, *weak)))
        paths = best_paths(ends, lambda pk: self._catalogue.successors.get(pk, ()))
        for pk in sorted({pk for path in paths for pk in path.nodes[1:-1]} - set(ends)):
            if self._is_unmastered(pk):
                yield pk, Motive(WEIGHTS[Why.LINKED] * self._elsewhere, Cause(Why.LINKED, concepts[pk].name))
        due = {pk: aim.name for aim in reversed([*self._aims]) if aim.why is Why.DEADLINE for pk in aim.concept_ids}
        for pk in filter(self._is_unmastered, due):
            yield pk, Motive(WEIGHTS[Why.DEADLINE] * self._elsewhere, Cause(Why.DEADLINE, due[pk]))

    def _of_resource(self, resource: Resource) -> Iterator[Motive]:
        key, concepts = resource.key, self._learner.concepts
        subject = next((concepts[pk].name for pk in resource.concept_ids if self._is_unmastered(pk)), "")
        for aim in self._aims:
            if (fit := aim.resources.get(key)) and aim.why is Why.GOAL:
                named = [pk for pk in resource.concept_ids if pk in aim.concept_ids and pk in concepts]
                yield Motive(WEIGHTS[aim.why] * fit / 2, Cause(aim.why, concepts[named[0]].name if named else subject))
            elif fit and key in self._open:
                yield Motive(WEIGHTS[aim.why] * fit * self._elsewhere / 2, Cause(aim.why, aim.name))
        if self._is_finished or key not in self._open:
            return
        if key in self._new:
            yield Motive(NEXT * FADING ** self._new[key] * self._elsewhere * self._readiness, Cause(Why.NEXT, subject))
        elif self._learner.studied and resource.position < self._reached and not self._was_met(resource):
            yield Motive(SKIPPED * self._elsewhere, Cause(Why.SKIPPED, subject))

    def _room(self, pk: int) -> float:
        """What is left to master."""
        concept = self._learner.concepts[pk]
        assumed = MASTERY_OF_THE_READ if concept.grasp is Grasp.DEVELOPING else DEFAULTS.prior
        return 1 - (assumed if concept.mastery is None else concept.mastery)

    def _is_unmastered(self, pk: int) -> bool:
        return pk in self._learner.concepts and self._learner.concepts[pk].grasp is not Grasp.MASTERED

    def _is_mastered(self, resource: Resource) -> bool:
        concepts = [self._learner.concepts[pk] for pk in resource.concept_ids if pk in self._learner.concepts]
        return {each.grasp for each in concepts if each.core or each.mastery is not None} == {Grasp.MASTERED}

    def _was_met(self, resource: Resource) -> bool:
        return resource.key in self._learner.studied or (self._is_mastered(resource) and self._introduces(resource))

    def _introduces(self, resource: Resource) -> bool:
        return self._catalogue.homes[resource.concept_ids[0]] == resource.key

    def _is_liked(self, form: Format) -> bool:
        learner, offered = self._learner, {resource.format for resource in self._catalogue.resources}
        said = {"visual": (Format.VIDEO, Format.SLIDES), "text": (Format.TEXT,), None: (learner.favourite_format,)}
        return len(offered) > 1 and form in said[learner.preferences.form]


def _strongest_first(motives: list[Motive]) -> list[Cause]:
    """One cause of each kind. What a resource teaches itself is not also something that it leads up to."""
    taught = {cause.about for _, cause in motives if cause.why in (Why.GOAL, Why.WEAK)}
    causes: dict[Why, Cause] = {}
    for _, cause in sorted(motives, key=lambda motive: (motive.cause.why is not Why.GOAL, -motive.weight)):
        if cause.why is not Why.PREREQUISITE or cause.about not in taught:
            causes.setdefault(cause.why, cause)
    return list(causes.values())


def _suits(resource: Resource, learner: Learner) -> float:
    """Only for the shortlist, which should leave the planner resources of the right length."""
    load = learner.load
    return (min(load, resource.minutes) / max(load, resource.minutes)) ** 0.5 if load else 1


def _essential(found: list[Candidate], catalogue: Catalogue, learner: Learner, goal: Aim | None) -> Candidate:
    if on_goal := [each for each in found if each.causes[:1] and each.causes[0].why is Why.GOAL]:
        fits = goal.resources if goal else {}
        return max(on_goal, key=lambda candidate: (fits.get(candidate.resource.key, 0), candidate.gain))
    weak = [concept for concept in learner.concepts.values() if concept.grasp is Grasp.WEAK]
    for concept in sorted(weak, key=lambda concept: (concept.mastery or 0, -concept.failures_in_a_row)):
        if teacher := _teacher_of(concept.id, found, catalogue):
            return teacher
    return max(found, key=lambda candidate: candidate.gain)


def _teacher_of(pk: int, found: list[Candidate], catalogue: Catalogue) -> Candidate | None:
    teachers = [candidate for candidate in found if pk in candidate.resource.concept_ids]
    return max(teachers, key=lambda candidate: candidate.resource.key == catalogue.homes[pk], default=None)


def _shortlist(found: list[Candidate], catalogue: Catalogue, learner: Learner) -> list[Candidate]:
    """The best, each with the resources on its weak prerequisites, over enough levels of difficulty to climb."""
    chosen: dict[str, Candidate] = {}
    for most_alike in (MOST_ALIKE, MOST_CANDIDATES):
        for candidate in found[: 2 * MOST_CANDIDATES]:
            alike = sum(each.resource.difficulty == candidate.resource.difficulty for each in chosen.values())
            if alike < most_alike and candidate.resource.key not in chosen:
                group = _with_prerequisites(candidate, found, catalogue, learner) | chosen
                if len(group) <= MOST_CANDIDATES or not chosen:
                    chosen = dict(list(group.items())[:MOST_CANDIDATES])
    return list(chosen.values())


def _with_prerequisites(
    candidate: Candidate, found: list[Candidate], catalogue: Catalogue, learner: Learner
) -> dict[str, Candidate]:
    group, waiting = {candidate.resource.key: candidate}, [candidate]
    while waiting:
        above = waiting.pop().resource
        easier = [each for each in found if each.resource.difficulty < above.difficulty]
        for pk in sorted(gaps_below(above.concept_ids, learner.concepts).keys() - above.covered):
            teacher = _teacher_of(pk, easier, catalogue) if learner.concepts[pk].grasp is Grasp.WEAK else None
            if teacher and teacher.resource.key not in group:
                group[teacher.resource.key] = teacher
                waiting.append(teacher)
    return group
