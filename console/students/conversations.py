"""The list of conversations. It decrypts nobody's words, and has no filter that could single out a student."""

from collections import Counter, defaultdict
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from console.frame.pages import CoursePage
from console.students.listing import id_in, page_of
from console.students.parts import IS_UNSHARED, Part, conversations_of, open_part, shared_part, standing_handoffs
from orchestrator.models import Outcome, Turn
from rl.models import Reward

SHOWING = {
    "": _("All but those handed over"),
    "unhelpful": _("With an answer that did not help"),
    "not_covered": _("With a question that the material does not cover"),
    "flagged": _("Flagged for wellbeing"),
    "shared": _("Handed over by the student"),
}
_UNCOVERED = (Outcome.NOT_COVERED, Outcome.OUTSIDE)
_CONCEPTS_NAMED = 3


class ConversationsPage(CoursePage):
    template_name = "console/students/conversations.html"
    title = _("Conversations")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        showing, concept = self.request.GET.get("showing", ""), id_in(self.request, "concept")
        if showing == "shared":
            page = page_of(self.request, self._handoffs(concept))
            turns = _metadata([handoff.conversation_id for handoff in page])
            parts = [shared_part(handoff, turns[handoff.conversation_id]) for handoff in page]
        else:
            page = page_of(self.request, self._conversations(showing, concept).values_list("pk", flat=True))
            turns = _metadata(list(page))
            rows = conversations_of(self.students).select_related("enrolment__person").prefetch_related("handoffs")
            found = rows.defer("title").in_bulk(list(page))
            parts = [open_part(found[pk], turns[pk]) for pk in page if pk in found]
        listed = [turn.pk for part in parts for turn in part.turns]
        rewards = dict(Reward.objects.filter(turn_id__in=listed).values_list("turn_id", "value"))
        concepts = self.course.concepts.filter(Q(core=True, hidden=False) | Q(pk=concept))
        return super().get_context_data(**kwargs) | {
            "page": page,
            "rows": [self._row(part, rewards) for part in parts if part.turns],
            "showings": SHOWING,
            "showing": showing,
            "concepts": concepts.order_by("name").values_list("pk", "name"),
            "concept": concept,
        }

    def _conversations(self, showing: str, concept: int | None) -> QuerySet[Any]:
        wanted = {
            "unhelpful": Q(pk__in=Reward.objects.filter(course=self.course, value__lt=0).values("turn_id")),
            "not_covered": Q(outcome__in=_UNCOVERED),
            "flagged": Q(wellbeing=True),
        }.get(showing, Q()) & (Q(concept=concept) if concept else Q())
        turns = Turn.objects.filter(wanted, Q(IS_UNSHARED) | Q(wellbeing=True))
        has_one = (
            Q(pk__in=turns.values("conversation")) if wanted else Exists(turns.filter(conversation=OuterRef("pk")))
        )
        return conversations_of(self.students).filter(has_one).order_by("-active_at", "pk")

    def _handoffs(self, concept: int | None) -> QuerySet[Any]:
        handoffs = standing_handoffs(self.students).defer("note", "conversation__title").order_by("-pk")
        shared = Turn.objects.filter(conversation=OuterRef("conversation"), number__lte=OuterRef("last_turn"))
        return handoffs.filter(Exists(shared.filter(concept=concept))) if concept else handoffs

    def _row(self, part: Part, rewards: dict[UUID, int]) -> dict[str, Any]:
        reactions = Counter(rewards.get(turn.pk) for turn in part.turns)
        concepts = Counter(turn.concept.name for turn in part.turns if turn.concept)
        return {
            "part": part,
            "link": reverse("console:conversation", args=[self.course.pk, part.address]),
            "at": part.turns[-1].created_at,
            "concepts": [name for name, _count in concepts.most_common(_CONCEPTS_NAMED)],
            "helped": reactions[1],
            "did_not_help": reactions[-1],
            "is_uncovered": any(turn.outcome in _UNCOVERED for turn in part.turns),
        }


def _metadata(conversation_ids: list[UUID]) -> dict[UUID, list[Turn]]:
    turns = Turn.objects.filter(conversation__in=conversation_ids).select_related("concept").order_by("number")
    grouped = defaultdict(list)
    for turn in turns.only("conversation", "number", "created_at", "outcome", "wellbeing", "concept__name"):
        grouped[turn.conversation_id].append(turn)
    return grouped
