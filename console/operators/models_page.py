"""Which models are set, and how they have done. Keys and addresses, which may hold a password, are never shown."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from console.frame.access import is_operator
from inference.config import ChatConfig, EmbeddingConfig
from inference.errors import ModelUnavailable
from inference.models import chat_status, embedder_status
from knowledge.models import Document
from orchestrator.models import Outcome, Turn
from orchestrator.models.attachments import AttachmentContent

DAYS = 7
_STATES = {
    "none": (_("Switched off"), ""),
    "fetching": (_("Downloading"), "warning"),
    "loading": (_("Loading"), "warning"),
    "ready": (_("Ready"), "good"),
    "failed": (_("Failed"), "bad"),
}


def models_page(request: HttpRequest) -> HttpResponse:
    if not is_operator(request):
        raise PermissionDenied
    context = admin.site.each_context(request) | {"title": _("Models")} | _configured() | _use()
    return render(request, "console/operators/models.html", context)


def _configured() -> dict[str, Any]:
    try:
        chat, embedding = ChatConfig.read(), EmbeddingConfig.read()
    except ModelUnavailable as error:
        return {"fault": str(error)}
    status, embedder = chat_status(), embedder_status()
    vision = chat.vision_model if chat.has_endpoint and not chat.is_off else None
    return {
        "chat": status.model or chat.chat_model,
        "state": _STATES[status.state],
        "detail": status.detail if status.state == "failed" else "",
        "fallback": chat.fallback and chat.fallback_model,
        "agents": chat.agent_models.items(),
        "vision": vision,
        "vision_state": _STATES[status.state if vision else "none"],  # it is at the chat model's endpoint
        "embedding": embedding.embedding_model,
        "embedding_state": (_("Not loaded yet"), "") if embedder.state == "none" else _STATES[embedder.state],
        "embedding_detail": embedder.detail,
    }


def _use() -> dict[str, Any]:
    since = timezone.now() - timedelta(DAYS)
    outcomes = (Outcome.FAILED, Outcome.PARTIAL, Outcome.FILTERED, Outcome.QUOTED)
    counts = {outcome.value: Count("pk", filter=Q(outcome=outcome)) for outcome in outcomes}
    turns = Turn.objects.filter(created_at__gte=since, enrolment__course__simulated=False)
    pictures = AttachmentContent.objects.filter(read_by=AttachmentContent.Reader.VISION)
    return {
        "days": DAYS,
        "answers": turns.values("model").annotate(total=Count("pk"), **counts).order_by("-total"),
        "pictures": pictures.filter(attachment__created_at__gte=since).count(),
        "indexes": Document.objects.values_list("embedder_name").annotate(Count("pk")).order_by("embedder_name"),
    }
