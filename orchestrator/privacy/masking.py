"""What a model provider is not told about the person whom a call is for, or about those in their course."""

import re
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import lru_cache
from uuid import UUID, uuid4

from django.core.cache import cache

from courses.models import Enrolment, Person
from inference.chat import Exchange, Prompt
from inference.masking import masking
from orchestrator.privacy.identifiers import without_identifiers
from orchestrator.privacy.names import Names, Roster, vocabulary_of

ROSTER_SECONDS = 300
# Nobody's text can open or close these: see `agents.wording.inert`.
_FENCE = re.compile(r"(</?(?:material|teacher|student|records|attachment|draft|computed)>(?:\n|\Z))")
_OF_THE_COURSE = ("<material>\n", "<teacher>\n")


def masking_for(enrolment: Enrolment) -> AbstractContextManager[None]:
    """Around any work for one person that may call a model."""
    edition = cache.get_or_set(f"roster:{enrolment.course_id}", uuid4, ROSTER_SECONDS)
    person = enrolment.person
    return masking(PersonMask(Names(person.username, person.full_name, _roster(enrolment.course_id, edition))))


class PersonMask:
    def __init__(self, names: Names) -> None:
        self._names = names

    def prompt(self, prompt: Prompt) -> Prompt:
        """The agent's rules, the material and the teacher's instructions go as they are."""
        rules, request = _parts(prompt.rules, are_personal=False), _parts(prompt.request, are_personal=True)
        public = "\n".join(text for text, is_personal in (*rules, *request) if not is_personal)

        def joined(parts: list[tuple[str, bool]]) -> str:
            return "".join(self.text(text, public) if is_personal else text for text, is_personal in parts)

        history = [
            Exchange(self.text(each.question, public), self.text(each.answer, public)) for each in prompt.history
        ]
        return replace(prompt, rules=joined(rules), request=joined(request), history=history)

    def text(self, text: str, public: str = "") -> str:
        words = vocabulary_of(text)
        return self._names.taken_out_of(without_identifiers(text, words, public), words, public)


def _parts(text: str, *, are_personal: bool) -> list[tuple[str, bool]]:
    """Each with whether it is personal. `are_personal` is for those outside any fence."""
    first, *rest = _FENCE.split(text)
    parts = [(first, are_personal)]
    for tag, following in zip(rest[::2], rest[1::2], strict=True):
        parts += [(tag, False), (following, are_personal if tag.startswith("</") else tag not in _OF_THE_COURSE)]
    return parts


@lru_cache(maxsize=256)
def _roster(course_id: int, edition: UUID | None) -> Roster:
    """Not in Django's cache, which would unpickle a whole class for every turn."""
    return Roster.of(Person.objects.filter(enrolments__course=course_id).values_list("username", "full_name"))
