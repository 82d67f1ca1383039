"""The outside tools that one person's question may use."""

from collections.abc import Collection

import numpy as np
from django.db.models import F, QuerySet

from courses.models import Enrolment
from inference.models import tool_embedder_if_ready
from storage.prepared import prepared
from toolbox.consent import servers_agreed
from toolbox.models import Tool, ToolServer
from toolbox.outside.offering import nearest
from toolbox.trust import Trust


def tools_offered(enrolment: Enrolment, question: str, levels: Collection[Trust]) -> list[Tool]:
    """Raises `ModelError` if the embedder does."""
    if (embedder := tool_embedder_if_ready()) is None:
        return []
    usable = Tool.objects.filter(
        server__courses=enrolment.course_id,
        server__active=True,
        server__trust__in=levels,
        approved_digest=F("digest"),
        embedder_name=embedder.name,
    )
    rows = list(usable.order_by("pk").values_list("pk", "vectors", "server_id", "server__trust"))
    agreed = servers_agreed(enrolment) if any(trust == Trust.LEARNER for *_, trust in rows) else set()
    rows = [row for row in rows if row[3] != Trust.LEARNER or row[2] in agreed]
    if not rows:
        return []
    asked = embedder.embed([question])[0]
    vectors = [np.frombuffer(row[1], np.float32).reshape(-1, len(asked)) for row in rows]
    chosen = [rows[place][0] for place in nearest(asked, vectors, embedder)]
    found = usable.select_related("server").defer("vectors").in_bulk(chosen)
    return [found[pk] for pk in chosen if pk in found and _can_be_bound(found[pk])]


def _can_be_bound(tool: Tool) -> bool:
    return tool.server.trust != Trust.LEARNER or tool.server.identity_argument in tool.schema.get("properties", {})


@prepared
def servers_of(course_id: int) -> QuerySet[ToolServer, tuple[int]]:
    return ToolServer.objects.filter(courses=course_id, active=True).values_list("pk")
