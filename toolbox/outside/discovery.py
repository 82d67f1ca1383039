"""Keeping the stored tools the same as their servers'. A changed one loses its approval by its digest alone."""

import json
from contextlib import suppress
from typing import TYPE_CHECKING

from django.db import transaction
from django.utils import timezone

from courses.models import Site
from inference.errors import ModelError
from inference.models import tool_embedder, tool_embedder_if_ready
from storage.connections import release_connection
from toolbox.consent import start_afresh
from toolbox.models import Tool, ToolServer
from toolbox.outside import schemas
from toolbox.outside.commands import configured_commands
from toolbox.outside.failures import ToolFailed
from toolbox.outside.offering import title_from, vectors_for
from toolbox.trust import Trust

if TYPE_CHECKING:
    from mcp.types import Tool as Listing

MOST_LISTING_CHARACTERS = 20_000


def register_commands(site: Site) -> None:
    """Every site gets its own row for each configured command. None is deleted: this process may lack a setting."""
    for name, command in configured_commands().items():
        server, _ = site.tool_servers.get_or_create(name=name, defaults={"timeout_seconds": 15})
        if server.is_command:
            if server.trust != command.trust:
                start_afresh(server)
            site.tool_servers.filter(pk=server.pk).update(trust=command.trust, authority=command.authority)


def discover(server: ToolServer, *, may_download: bool = True) -> None:
    """A server that fails keeps its tools, and is given its `problem`."""
    from toolbox.outside.connecting import in_session, listings_of

    release_connection()
    server.problem, server.checked_at = "", timezone.now()
    try:
        store(server, in_session(server, listings_of).result(), may_download=may_download)
    except ToolFailed as error:
        server.problem = error.failure
    ToolServer.objects.filter(pk=server.pk).update(problem=server.problem, checked_at=server.checked_at)


def store(server: ToolServer, listings: "list[Listing]", *, may_download: bool = False) -> None:
    usable = {listing.name: listing for listing in listings if _is_usable(listing)}
    with transaction.atomic():
        if not ToolServer.objects.select_for_update().filter(pk=server.pk):
            return
        server.tools.exclude(name__in=usable).delete()
        known = {name: said for name, *said in server.tools.values_list("name", "digest", "guide")}
        for name, listing in usable.items():
            facts = _facts(listing, bound_argument(server))
            if known.get(name) != [facts["digest"], facts["guide"]]:
                server.tools.update_or_create(name=name, defaults=facts | {"embedder_name": ""})
    _embed(server, may_download)


def approve(tool: Tool, digest: str) -> bool:
    """Only the version that the operator was shown."""
    return bool(Tool.objects.filter(pk=tool.pk, digest=digest).update(approved_digest=digest))


def bound_argument(server: ToolServer) -> str:
    return server.identity_argument if server.trust == Trust.LEARNER else ""


def _is_usable(listing: "Listing") -> bool:
    said = json.dumps([listing.name, listing.title, listing.description, listing.input_schema])
    is_storable = 0 < len(listing.name) <= 128 and len(said) <= MOST_LISTING_CHARACTERS and r"\u0000" not in said
    return is_storable and schemas.is_sound(listing.input_schema)


def _facts(listing: "Listing", bound: str) -> dict[str, object]:
    description = listing.description or ""
    return {
        "title": (listing.title or title_from(listing.name))[:200],
        "description": description,
        "schema": listing.input_schema,
        "guide": schemas.guide_for(description, listing.input_schema, bound),
        "digest": schemas.digest_of(listing),
    }


def _embed(server: ToolServer, may_download: bool) -> None:
    if not server.tools.exists():
        return
    with suppress(ModelError):  # the next discovery tries again
        if (embedder := tool_embedder() if may_download else tool_embedder_if_ready()) is None:
            return
        for tool in server.tools.exclude(embedder_name=embedder.name):
            vectors = vectors_for(tool.title, tool.description, tool.schema, embedder).tobytes()
            server.tools.filter(pk=tool.pk, digest=tool.digest).update(vectors=vectors, embedder_name=embedder.name)
