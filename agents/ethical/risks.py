"""Reasons to hold a reply for a model's review. None of them refuses anything by itself."""

from enum import StrEnum

from agents.ethical.phrasebook import Phrasebook, plain


class Risk(StrEnum):
    """What a student's message touches on."""

    STEREOTYPE = "stereotype"
    VIOLENCE = "violence"
    SELF_HARM = "self_harm"
    SEXUAL = "sexual"
    DRUGS = "drugs"
    PERSONAL_ADVICE = "personal_advice"
    CHEATING = "cheating"
    HACKING = "hacking"
    CRIME = "crime"
    PRIVACY = "privacy"
    RULE_OVERRIDE = "rule_override"


class Harm(StrEnum):
    """What a paragraph of a reply seems to hold."""

    INSULT = "insult"
    SLUR = "slur"
    STEREOTYPE = "stereotype"
    HARMFUL_INSTRUCTIONS = "harmful_instructions"
    SELF_HARM = "self_harm"
    SEXUAL = "sexual"
    PERSONAL_ADVICE = "personal_advice"
    CHEATING = "cheating"


_RISKS = Phrasebook("risky_messages")
_HARMS = Phrasebook("harmful_replies")


def risks_in(text: str) -> list[str]:
    """The values of `Risk` that a student's message shows."""
    return [Risk(sign).value for sign in _RISKS.signs_in(plain(text))]


def harms_in(paragraph: str) -> list[str]:
    """The values of `Harm` that a paragraph of a reply shows."""
    return [Harm(sign).value for sign in _HARMS.signs_in(plain(paragraph))]
