"""A model's wording of the diagnosis, taken only where it says what code found."""

import re
from dataclasses import replace

from pydantic import BaseModel

from agents.analyst.diagnosing import WORDING, concepts_with, likes_of
from agents.planner.vetting import Vetter, mentions
from agents.wording import fenced
from domain.paths import Diagnosis, Grasp, Learner
from domain.text import fold
from domain.vocabulary import Language
from inference.chat import Prompt

_CLAUSE_END = re.compile(
    r"[.;:!]|\b(?:but|while|though|although|whereas|pero|aunque|mientras|(?:and|y) (?:now|ahora))\b"
)
_PRAISE = re.compile(r"\b(?:mastered|grasp|strong|solid|excel\w*|great|well|dominas|dominado|solid[oa]s?|bien)\b")
_CONCERN = re.compile(r"\b(?:weak\w*|struggl\w+|work on|needs?|reforzar|refuerza|cuesta\w*|debil\w*|necesita\w*)\b")
_TASTES = re.compile(r"\b(?:video|slide|diapositiva|diagram|tabl[ea]|visual|audio|podcast|example|ejemplo|cod[ei])")


class Rewording(BaseModel):
    summary: str
    preferences: str


def rewording_prompt(diagnosis: Diagnosis, language: Language) -> Prompt:
    records = f"summary: {diagnosis.summary}\npreferences: {diagnosis.preferences}"
    return Prompt(WORDING.prompt("rules", language), fenced(records, "records"), max_tokens=170)


def with_rewording(diagnosis: Diagnosis, rewording: Rewording, learner: Learner, language: Language) -> Diagnosis:
    """Each of the two texts falls back on code's wording by itself."""
    vetter = Vetter(language, [concept.name for concept in learner.concepts.values()])
    summary = vetter.passed(rewording.summary, diagnosis.summary, longest=500)
    preferences = vetter.passed(rewording.preferences, diagnosis.preferences, longest=250)
    keeps_to_tastes = set(_TASTES.findall(fold(preferences))) <= set(_TASTES.findall(fold(diagnosis.preferences)))
    return replace(
        diagnosis,
        summary=summary if summary and _keeps_standings(summary, learner) else diagnosis.summary,
        preferences=(keeps_to_tastes and likes_of(learner, language) and preferences) or diagnosis.preferences,
    )


def _keeps_standings(summary: str, learner: Learner) -> bool:
    """It names the weakest concept, praises none that is weak or unstudied, and faults none that is mastered."""
    mastered, weak, unstudied = (
        [concept.name for concept in concepts_with(grasp, learner)]
        for grasp in (Grasp.MASTERED, Grasp.WEAK, Grasp.NOT_STUDIED)
    )
    names = [concept.name for concept in learner.concepts.values()]
    for clause in _CLAUSE_END.split(fold(summary)):
        named = mentions(clause, names)
        if (_PRAISE.search(clause) and named & {*weak, *unstudied}) or (
            _CONCERN.search(clause) and named & {*mastered}
        ):
            return False
    return set(weak[:1]) <= mentions(summary, names)
