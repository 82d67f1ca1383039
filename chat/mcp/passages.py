"""Every passage that leaves through `/mcp` passes here: the access gate first, then the graded-work rule."""

from collections.abc import Sequence

from pydantic import BaseModel

from chat.mcp.caller import Caller
from chat.reading import Bookmark
from domain.bloom import Bloom
from domain.citations import Citation
from knowledge.citing import Citable, citables
from knowledge.conflicts import disagreements
from knowledge.models import Passage

PASSAGES = "ela://course/passages/"


class Overruled(BaseModel):
    claim: str
    instead: str  # what a source of more authority says
    source: str


class OpenPassage(BaseModel):
    uri: str
    title: str
    heading: str
    locator: str
    url: str
    text: str
    overruled: list[Overruled]


def open_passages(caller: Caller, passage_ids: Sequence[int]) -> list[OpenPassage]:
    """In the order given, without those that the caller may not have."""
    conflicts = disagreements(caller.clearance, passage_ids, Bloom.UNDERSTAND)
    found = _allowed(caller, {*passage_ids, *(conflict.leading.passage_id for conflict in conflicts)})
    passages = {pk: _described(caller, found[pk]) for pk in passage_ids if pk in found}
    for conflict in conflicts:
        if (passage := passages.get(conflict.other.passage_id)) and (leading := found.get(conflict.leading.passage_id)):
            passage.overruled.append(
                Overruled(claim=conflict.other.claim, instead=conflict.leading.claim, source=leading.citation.title)
            )
    return list(passages.values())


def link_to(caller: Caller, cited: Citation) -> str:
    if cited.url or not cited.is_of_material:
        return cited.url
    bookmark = Bookmark.today(caller.enrolment.pk, cited.document_id, cited.passage_id)
    return caller.request.build_absolute_uri(f"{bookmark.path()}#cited")


def _allowed(caller: Caller, passage_ids: set[int]) -> dict[int, Citable]:
    visible = citables(caller.clearance, passage_ids)
    # All of its headings count: a document can be read whole, with "Question 1" under "Solutions".
    headings = dict(Passage.objects.filter(pk__in=visible).values_list("pk", "headings"))
    return {
        pk: visible[pk]
        for pk, above in headings.items()
        if not any(work.holds_back(visible[pk].citation, " ".join(above)) for work in caller.guarded)
    }


def _described(caller: Caller, citable: Citable) -> OpenPassage:
    cited = citable.citation
    return OpenPassage(
        uri=f"{PASSAGES}{cited.passage_id}",
        title=cited.title,
        heading=citable.heading,
        locator=cited.locator,
        url=link_to(caller, cited),
        text=cited.excerpt,
        overruled=[],
    )
