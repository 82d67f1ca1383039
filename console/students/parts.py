"""Which turns of a conversation staff see together, and under which name.

A hand-off cuts a conversation in two. What was shared bears the student's name, and is shown nowhere once it is
withdrawn. What came later has an address and a pseudonym of its own, so that nothing leads from one to the other.
"""

from dataclasses import dataclass
from typing import Literal
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from console.frame.reads import pseudonym
from courses.models import Enrolment
from orchestrator.models import Conversation, Handoff, Turn

IS_UNSHARED = ~Exists(Handoff.objects.filter(conversation=OuterRef("conversation"), last_turn__gte=OuterRef("number")))


@dataclass(frozen=True)
class Part:
    conversation: Conversation
    turns: list[Turn]
    kind: Literal["unnamed", "flagged", "shared"]
    handoff: Handoff | None = None

    @property
    def is_whole(self) -> bool:
        return self.kind == "flagged" or (self.kind == "unnamed" and self.turns[0].number == 1)

    @property
    def address(self) -> UUID:
        return self.conversation.pk if self.is_whole else self.turns[0].pk

    @property
    def name(self) -> str:
        return pseudonym(self.address) if self.kind == "unnamed" else self.conversation.enrolment.person.display_name


def conversations_of(students: QuerySet[Enrolment]) -> QuerySet[Conversation]:
    return Conversation.objects.filter(enrolment__in=students, deleted_at=None)


def standing_handoffs(students: QuerySet[Enrolment]) -> QuerySet[Handoff]:
    """The latest of each conversation, which includes all that the earlier ones shared."""
    standing = Handoff.objects.filter(withdrawn_at=None, last_turn__gt=0)
    has_later = Exists(standing.filter(conversation=OuterRef("conversation"), pk__gt=OuterRef("pk")))
    rows = standing.filter(~has_later, conversation__enrolment__in=students, conversation__deleted_at=None)
    return rows.select_related("conversation__enrolment__person")


def shared_part(handoff: Handoff, turns: list[Turn]) -> Part:
    return Part(handoff.conversation, [turn for turn in turns if turn.number <= handoff.last_turn], "shared", handoff)


def open_part(conversation: Conversation, turns: list[Turn]) -> Part:
    """What can be read without a hand-off, which may be no turn at all."""
    if any(turn.wellbeing for turn in turns):
        return Part(conversation, turns, "flagged")
    cut = max((handoff.last_turn for handoff in conversation.handoffs.all()), default=0)
    return Part(conversation, [turn for turn in turns if turn.number > cut], "unnamed")


def part_at(address: UUID, conversation: Conversation, turns: list[Turn]) -> Part | None:
    """The address is a turn's id or the conversation's. The latter opens nothing that has been cut in two."""
    parts = [open_part(conversation, turns)]
    if standing := [handoff for handoff in conversation.handoffs.all() if not handoff.withdrawn_at]:
        parts.append(shared_part(standing[-1], turns))
    wanted = {turn.pk for turn in turns} if address == conversation.pk else {address}
    return next((part for part in parts if part.turns and wanted <= {turn.pk for turn in part.turns}), None)
