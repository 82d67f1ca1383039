"""An answer that the student has already had is never passed off as new."""

from dataclasses import replace

from agents import synthesis
from domain.vocabulary import Language
from orchestrator.models import EXPLAINS, Outcome
from orchestrator.tutor.answer import Answer
from orchestrator.tutor.history import History

_WORTH_A_REMARK = (*EXPLAINS, Outcome.OUTSIDE)


def owning_up_to_a_repeat(answer: Answer, history: History, language: Language) -> Answer:
    if answer.outcome not in _WORTH_A_REMARK or not answer.citations:
        return answer
    earlier = [past.reply for past in history.turns if past.outcome in _WORTH_A_REMARK]
    if not synthesis.repeats(synthesis.without_markers(answer.text, answer.citations), earlier):
        return answer
    return replace(answer, paragraphs=[synthesis.repeat_remark(language), *answer.paragraphs])
