"""The empathetic agent looks after tone and motivation. As a partner it shapes the other's answer, with no call."""

import re
from collections.abc import Generator

from agents.teaching import TeachingAgent
from agents.teaching.agent import Brief
from domain.markdown import bullets, escape
from domain.text import fold
from domain.vocabulary import Language
from inference.chat import ChatModel, Usage
from inference.errors import MalformedAnswer

_OWN_DISTRESS = re.compile(
    r"(?:estoy|me siento|i am|im|i feel) (?:\w+ )?"
    r"(?:trist|estres|frustr|agobi|cansad|perdid|stress|overwhelm|stupid|lost)"
)


class EmpatheticAgent(TeachingAgent):
    def write(self, brief: Brief, model: ChatModel, usage: Usage) -> Generator[str]:
        """A small model sometimes carries on the student's complaint in the student's own voice."""
        for paragraph in super().write(brief, model, usage):
            if _OWN_DISTRESS.match(fold(paragraph)):
                raise MalformedAnswer("The model spoke as the student.")
            yield paragraph


EMPATHETIC = EmpatheticAgent("empathetic")

_COURTESIES = {
    "farewell": re.compile(
        r"\b(bye|goodbye|see (you|ya)|good ?night|adios|chao|chau|hasta (luego|manana|pronto)|nos vemos)\b"
    ),
    "thanks": re.compile(r"\b(thanks?|thx|ty|cheers|gracias|agradezco)\b"),
    "acknowledgement": re.compile(
        r"^\W*(ok\w*|k+|sure|yes|yeah|yep|no|right|alright|got it|si|vale|dale|listo|bueno|ya)?\W*$"
    ),
}
_OPENING = re.compile(
    r"\b(hi+|he+y|hello|howdy|yo|sup|morning|afternoon|evening|hola+|buen[oa]s|saludos|que tal|help|ayuda\w*"
    r"|(who|what|how) (are|can|do) (you|u)|(quien|que|como) (eres|estas|puedes|haces))\b"
)


def care_for(language: Language, *, is_upset: bool, is_unsure: bool) -> str:
    """Guidance on tone for the partner's prompt."""
    return EMPATHETIC.wording.prompt("care", language, is_upset=is_upset, is_unsure=is_unsure)


def small_talk(message: str, language: Language, course: str, topics: list[str], *, pleased: bool) -> list[str]:
    """Courtesies need no model, and a model would only be tempted to chat about things outside the course."""
    phrase = EMPATHETIC.wording.phrase
    kind = next((kind for kind, pattern in _COURTESIES.items() if pattern.search(fold(message))), None)
    if pleased and kind != "farewell":
        return [phrase("pleased", language)]
    if kind:
        return [phrase(kind, language)]
    introduction = phrase(
        "introduction" if _OPENING.search(fold(message)) else "off_topic", language, course=escape(course)
    )
    if not topics:
        return [introduction, phrase("no_material", language)]
    return [introduction, phrase("topics", language), bullets(topics)]


def nothing_to_follow(language: Language) -> list[str]:
    return [EMPATHETIC.wording.phrase("nothing_to_follow", language)]


def encouragement(language: Language) -> list[str]:
    """What the agent says while it has no model."""
    return [EMPATHETIC.wording.phrase("encouragement", language)]
