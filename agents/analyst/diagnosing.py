"""The diagnosis, in code's own words."""

from agents.planner.reasons import NAMES_IN_A_SENTENCE, has_practised, joined, listed
from agents.wording import Wording
from domain.paths import ConceptState, Diagnosis, Grasp, Learner
from domain.vocabulary import Language

WORDING = Wording("analyst")


def diagnose(learner: Learner, language: Language) -> Diagnosis:
    mastered, weak, not_studied = (
        tuple(concept.id for concept in concepts_with(grasp, learner))
        for grasp in (Grasp.MASTERED, Grasp.WEAK, Grasp.NOT_STUDIED)
    )
    return Diagnosis(mastered, weak, not_studied, _preferences(learner, language), _summary(learner, language))


def concepts_with(grasp: Grasp, learner: Learner) -> list[ConceptState]:
    """The weakest of the weak first. Otherwise the course's central concepts lead, in its order."""
    found = [concept for concept in learner.concepts.values() if concept.grasp is grasp]
    return sorted(found, key=lambda each: (each.mastery or 0) if grasp is Grasp.WEAK else not each.core)


def _summary(learner: Learner, language: Language) -> str:
    if not learner.concepts:
        return WORDING.phrase("no_concepts", language)
    if learner.has_mastered_all:
        return WORDING.phrase("all_mastered", language)
    if not has_practised(learner):
        return WORDING.phrase("newcomer", language)
    sentences = []
    for grasp in (Grasp.MASTERED, Grasp.DEVELOPING, Grasp.WEAK, Grasp.NOT_STUDIED):
        concepts = concepts_with(grasp, learner)
        if grasp is Grasp.DEVELOPING:  # opening a page is no sign of headway
            concepts = [concept for concept in concepts if concept.mastery is not None]
        if concepts:
            names = listed((concept.name for concept in concepts), language)
            if len(concepts) > NAMES_IN_A_SENTENCE and grasp is not Grasp.WEAK:
                names = WORDING.phrase("among_others", language, names=names)
            sentences.append(WORDING.phrase(grasp, language, names=names))
    return " ".join(sentences) or WORDING.phrase("newcomer", language)


def likes_of(learner: Learner, language: Language) -> list[str]:
    settings = {"format": learner.favourite_format, **vars(learner.preferences)}
    keys = (name if value is True else f"{name}_{value}" for name, value in settings.items() if value)
    return [WORDING.phrase(key, language) for key in keys]


def _preferences(learner: Learner, language: Language) -> str:
    sentences = []
    if likes := likes_of(learner, language):
        sentences.append(WORDING.phrase("likes", language, likes=joined(likes, language)))
    if learner.usual_minutes:
        sentences.append(WORDING.phrase("usual_minutes", language, minutes=max(1, round(learner.usual_minutes))))
    return " ".join(sentences) or WORDING.phrase("no_preferences", language)
