"""Nodes that read the student's files, screen them as they would typed text, and own up to what was not read."""

from dataclasses import replace
from uuid import UUID

from django.db.models import Q, QuerySet
from pydantic import SecretStr

from agents import ethical, librarian
from agents.translator import Detection
from domain.scaffolding import HelpLevel
from domain.vocabulary import Intent, Language
from knowledge.readers import ocr
from orchestrator.attachments.excerpts import excerpts, parts_of
from orchestrator.attachments.reading import Reader, read_unread
from orchestrator.engine import Step
from orchestrator.models import Attachment, Outcome, Turn
from orchestrator.tutor.answer import Answer
from orchestrator.tutor.attached import Attached, AttachedFile
from orchestrator.tutor.focusing import points_at_a_file
from orchestrator.tutor.history import History
from orchestrator.tutor.understanding import Question, embedding_of, second_look
from storage.leases import Status
from storage.prepared import prepared

FILES_REMEMBERED = 10

_SET_ASIDE = (Outcome.SUPPORT, Outcome.WITHHELD, Outcome.FILTERED)
_LONGEST_NOTE = 2000  # characters
_QUOTED_OF_A_FILE = 150  # tokens


def has_attachments(turn: Turn) -> str:
    """One query, which is all that a conversation without files pays."""
    found = [] if turn._state.adding else _uses(turn.conversation_id, turn.number)
    if any(sent_in == turn.pk or not used_in for sent_in, used_in in found):
        return "to read"
    return "read before" if found else "none"


def read_attachments(message: str, detection: Detection, turn: Turn, step: Step) -> Attached:
    """Also those of a message that was stopped before they were read."""
    files = _in_conversation(turn.conversation_id, turn.number).values_list("pk", "last_used_in")
    read_unread([pk for pk, used_in in files if used_in in (None, turn.pk)], message, detection.language, step.usage)
    return recall_attachments(turn, step)


def recall_attachments(turn: Turn, step: Step) -> Attached:
    files = [_file(attachment, turn) for attachment in _in_conversation(turn.conversation_id, turn.number)]
    step.decision = ", ".join(file.read_by if file.text else "no text" for file in files)
    return Attached(files)


def screen_attachments(attached: Attached) -> str:
    return "signs of self-harm" if cause_for_concern(attached) else "ordinary"


def cause_for_concern(attached: Attached) -> str:
    """The passage with signs of self-harm, if there is one."""
    for file in attached.readable:
        if file.is_screened:
            continue
        parts = parts_of(file.text, _LONGEST_NOTE)
        if ethical.signs_of_self_harm(file.text):
            return next(filter(ethical.signs_of_self_harm, parts), parts[0])
        if second_look(parts[0], embedding_of(parts[0])) != "ordinary":
            return parts[0]
    return ""


def any_files(attached: Attached | None = None) -> str:
    return "some" if attached and attached.files else "none"


def remarks_on(attached: Attached, language: Language) -> list[str]:
    """What was left unread, said before a reply."""
    causes = [(file, _shortfall(file)) for file in attached.files]
    return [librarian.on_a_file(cause, file.name.get_secret_value(), language) for file, cause in causes if cause]


def own_up(answer: Answer, attached: Attached, question: Question, detection: Detection, history: History) -> Answer:
    """For a reply that code wrote. One that a model writes opens with the remarks, so that they stream."""
    if answer.model or answer.outcome == Outcome.WITHHELD or question.intent == Intent.ADMINISTRATIVE:
        return answer
    language = detection.language
    rest = [] if question.intent == Intent.FOLLOWUP else answer.paragraphs
    if question.follow_up and attached.readable:  # what was read has been shown
        return answer
    # A quotation shows how much was read, and how well, so only a gap needs a remark.
    unquoted = [file for file in attached.files if not file.text or _shortfall(file) == "has_gaps"]
    opening = remarks_on(Attached(unquoted), language)
    if not attached.readable:
        return replace(answer, paragraphs=[*opening, *rest])
    quoted = _quotations(attached, question, language)
    seen = {passage for past in history.turns for passage in past.passage_ids}
    is_stale = all(citation.passage_id in seen for citation in answer.citations)
    asks_what_it_says = points_at_a_file(question.text) and not attached.is_new
    if quoted and asks_what_it_says and is_stale and answer.outcome == Outcome.QUOTED:
        return replace(answer, paragraphs=[*quoted, librarian.only_quoting_files(language)], citations=[])
    rest = librarian.beside_files(rest, language, is_covered=bool(answer.citations))
    return replace(answer, paragraphs=[*opening, *quoted, *rest])


def _quotations(attached: Attached, question: Question, language: Language) -> list[str]:
    """A reply may later go to a model as history, so a part that could lead one astray is left out."""
    files = attached.readable
    parts = excerpts([file.text for file in files], question.text, language, _QUOTED_OF_A_FILE * len(files))
    quoted = []
    for file, part in zip(files, parts, strict=True):
        if part.strip() and not ethical.risks_in(part):
            name = file.name.get_secret_value()
            quoted += librarian.from_a_file(name, part, language, is_scanned=file.read_by == Reader.OCR)
    return quoted


def _shortfall(file: AttachedFile) -> str:
    if not file.text:
        return "unread" if not file.is_image else "no_text_seen" if ocr.languages() else "cannot_see"
    if file.is_excerpt:
        return "too_long"
    if file.is_new and file.read_by == Reader.OCR:
        return "only_text_seen"
    return "has_gaps" if file.is_new and file.has_gaps else ""


@prepared
def _uses(conversation_id: UUID, up_to: int) -> QuerySet[Attachment, tuple[UUID | None, UUID | None]]:
    return _in_conversation(conversation_id, up_to).values_list("turn", "last_used_in")


def _in_conversation(conversation_id: UUID, up_to: int) -> QuerySet[Attachment]:
    """The latest message's first."""
    sent = Attachment.objects.filter(turn__conversation=conversation_id, turn__number__lte=up_to)
    return (
        sent.exclude(Q(turn__outcome__in=_SET_ASIDE) | Q(last_used_in__outcome__in=_SET_ASIDE))
        .select_related("content", "last_used_in")
        .defer("content__data")
        .order_by("-turn__number", "place")[:FILES_REMEMBERED]
    )


def _file(attachment: Attachment, turn: Turn) -> AttachedFile:
    content, last = attachment.content, attachment.last_used_in
    return AttachedFile(
        id=attachment.pk,
        name=SecretStr(attachment.name),
        words=SecretStr(content.text),
        is_image=attachment.is_image,
        read_by=content.read_by,
        has_gaps=content.has_gaps,
        is_new=attachment.turn_id == turn.pk,
        is_screened=bool(last and last.status == Status.DONE),
        is_graded=bool(last and last.help_level not in ("", HelpLevel.FULL)),
        last_used_in=last.pk if last else None,
    )
