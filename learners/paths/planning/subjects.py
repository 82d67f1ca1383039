"""The concept that a step is about, which its reason names and its aids work on."""

from domain.paths import Candidate, ConceptState, Learner, Why
from learners.paths.planning.proximity import gaps_below


def subject_of(candidate: Candidate, learner: Learner) -> ConceptState | None:
    """The one that it was chosen for, or else its main one."""
    concepts = learner.concepts
    taught = [concepts[pk] for pk in candidate.resource.concept_ids if pk in concepts]
    for cause in candidate.causes[:1]:
        named = [pk for pk, concept in concepts.items() if concept.name == cause.about]
        chosen_for = gaps_below(named, concepts) if cause.why is Why.PREREQUISITE else named
        taught.sort(key=lambda concept: concept.id not in chosen_for)
    return next(iter(taught), None)
