"""The course's outline, documents and passages, as Markdown. What is hidden reads the same as what does not exist."""

import re

from django.utils.translation import gettext as _

from chat.api.problems import missing
from chat.mcp.caller import Caller
from chat.mcp.limits import admit_look_up
from chat.mcp.passages import PASSAGES, OpenPassage, open_passages
from domain.markdown import escape
from knowledge.models import Document
from knowledge.outline import natural_order

OUTLINE = "ela://course/outline"
DOCUMENTS = "ela://course/documents/"
PASSAGES_A_PAGE = 50

_DOCUMENT = re.compile(rf"{DOCUMENTS}([0-9]{{1,18}})(?:\?page=([1-9][0-9]{{0,5}}))?")
_PASSAGE = re.compile(rf"{PASSAGES}([0-9]{{1,18}})")


def open_documents(caller: Caller) -> list[Document]:
    """In course order."""
    documents = caller.enrolment.course.documents.only("course", "key", "title", "audience", "position")
    visible = [document for document in documents if _is_open(caller, document)]
    return sorted(visible, key=lambda document: (document.position, natural_order(document.key)))


def read(caller: Caller, uri: str) -> str:
    admit_look_up(caller.enrolment)
    if uri == OUTLINE:
        links = [f"- [{escape(document.title)}]({DOCUMENTS}{document.pk})" for document in open_documents(caller)]
        return "\n".join([f"# {escape(caller.enrolment.course.title)}", "", *links])
    if named := _DOCUMENT.fullmatch(uri):
        return _page_of(caller, int(named[1]), int(named[2] or 1))
    if (named := _PASSAGE.fullmatch(uri)) and (found := open_passages(caller, [int(named[1])])):
        return as_markdown(found[0])
    raise missing()


def as_markdown(passage: OpenPassage) -> str:
    place = ", ".join(dict.fromkeys(filter(None, (passage.title, passage.heading, passage.locator))))
    return f"{_body(passage)}\n\n[{escape(place)}](<{passage.url}>)"


def _is_open(caller: Caller, document: Document) -> bool:
    is_held_back = any(work.holds_back_all_of(document.pk, document.title) for work in caller.guarded)
    return caller.clearance.admits(document.audience) and not is_held_back


def _page_of(caller: Caller, document_id: int, page: int) -> str:
    document = caller.enrolment.course.documents.filter(pk=document_id).first()
    if document is None or not _is_open(caller, document):
        raise missing()
    start = (page - 1) * PASSAGES_A_PAGE
    ids = list(document.passages.order_by("position").values_list("pk", flat=True)[start : start + PASSAGES_A_PAGE + 1])
    if not ids:
        raise missing()
    blocks, place = [f"# {escape(document.title)}"], document.title
    for passage in open_passages(caller, ids[:PASSAGES_A_PAGE]):
        here = ", ".join(dict.fromkeys(filter(None, (passage.heading, passage.locator))))
        if here and here != place:
            blocks.append(f"## {escape(here)}")
        blocks.append(_body(passage))
        place = here
    if len(ids) > PASSAGES_A_PAGE:
        blocks.append(f"[{_('Next page')}]({DOCUMENTS}{document.pk}?page={page + 1})")
    return "\n\n".join(blocks)


def _body(passage: OpenPassage) -> str:
    warning = _("Do not rely on “%(claim)s”. %(source)s takes precedence, and says: “%(instead)s”")
    return "\n\n".join([passage.text, *(f"> {warning % each.model_dump()}" for each in passage.overruled)])
