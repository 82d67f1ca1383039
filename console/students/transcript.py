"""One conversation, as far as the student's notice lets staff read it."""

from typing import Any
from uuid import UUID

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from console.frame.pages import CoursePage
from console.frame.reads import log_read
from console.students.choices import how_chosen, reaction_to
from console.students.masking import masked, why_left_out
from console.students.parts import Part, conversations_of, part_at
from courses.models import StaffRead
from domain.citations import load_citations
from orchestrator.models import Attachment, Run, Turn
from rl.models import Reward


class TranscriptPage(CoursePage):
    template_name = "console/students/transcript.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        address: UUID = kwargs["address"]
        conversations = conversations_of(self.students).select_related("enrolment__person").prefetch_related("handoffs")
        of_the_turn = Turn.objects.filter(pk=address).values("conversation")
        conversation = get_object_or_404(conversations, Q(pk=address) | Q(pk__in=of_the_turn))
        part = part_at(address, conversation, list(conversation.turns.order_by("number")))
        if part is None:
            return self.render_to_response(self.get_context_data(), status=404)
        whats = {"shared": StaffRead.What.HANDOFF, "flagged": StaffRead.What.FLAG}
        log_read(request, whats.get(part.kind, StaffRead.What.CONVERSATION), conversation)
        return self.render_to_response(self.get_context_data(title=part.name, part=part, exchanges=_exchanges(part)))


def _exchanges(part: Part) -> list[dict[str, Any]]:
    rewards = {each.turn_id: each for each in Reward.objects.filter(turn_id__in=[turn.pk for turn in part.turns])}
    runs = {run.turn_id: run for run in Run.objects.filter(turn__in=part.turns).defer("contents").order_by("pk")}
    files = Attachment.objects.filter(turn__conversation=part.conversation)
    spans = list(files.values_list("turn__number", "last_used_in__number"))
    return [_exchange(part, turn, rewards.get(turn.pk), runs.get(turn.pk), spans) for turn in part.turns]


def _exchange(
    part: Part, turn: Turn, reward: Reward | None, run: Run | None, file_spans: list[tuple[Any, Any]]
) -> dict[str, Any]:
    def shown(text: str) -> str:
        return masked(text, part.conversation.enrolment.person) if part.kind == "unnamed" else text

    if part.handoff:
        left_out, has_reply = "", turn.finished_at is not None and turn.finished_at <= part.handoff.created_at
    else:
        uses_a_file = any(first <= turn.number <= (last or first) for first, last in file_spans)
        left_out = why_left_out(turn, run, is_named=part.kind == "flagged", draws_on_a_file=uses_a_file)
        has_reply = not left_out
    return {
        "id": turn.pk,
        "at": turn.created_at,
        "message": shown(turn.message),
        "has_file": any(first == turn.number for first, _last in file_spans),
        "is_flagged": turn.wellbeing,
        "reply": shown(turn.reply) if has_reply else "",
        "left_out": left_out if turn.reply else "",
        "citations": load_citations(turn.citations) if has_reply else [],
        "reward": reward.value if reward else 0,
        "reaction": reaction_to(turn, reward),
        "comment": shown(turn.comment),
        "how": how_chosen(turn),
        "run": run.pk if run and part.is_whole else None,  # a run bears the whole conversation's pseudonym
    }
