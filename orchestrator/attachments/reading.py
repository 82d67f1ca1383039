"""The slow part of reading, done once for each file: PDFs by their parser, pictures by a vision model or OCR."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from uuid import UUID

from agents.viewer import describe
from domain.vocabulary import Language
from inference.chat import ChatModel, Usage
from inference.errors import ContentFiltered, ModelError
from inference.models import vision_model
from knowledge.readers import ocr
from knowledge.readers.pictures import picture_paragraphs
from knowledge.readers.uploads import Extract, pdf_extract
from knowledge.sections import Refused
from orchestrator.attachments.keeping import FILES_A_MESSAGE
from orchestrator.models.attachments import AttachmentContent
from storage.connections import release_connection

logger = logging.getLogger(__name__)

Reader = AttachmentContent.Reader


def read_unread(ids: Sequence[UUID], question: str, language: Language, usage: Usage) -> None:
    """Side by side. Each is saved as it ends, so a second attempt at the turn pays for none twice."""
    unread = list(AttachmentContent.objects.filter(pk__in=ids, read_by="").select_related("attachment"))
    release_connection()
    tallies = [Usage() for _ in unread]
    model = vision_model() if unread else None

    def read_and_save(content: AttachmentContent, tally: Usage) -> None:
        extract, reader = _read(content, question, language, model, tally)
        try:
            AttachmentContent.objects.filter(pk=content.pk).update(read_by=reader, **vars(extract))
        finally:
            release_connection()

    try:
        with ThreadPoolExecutor(FILES_A_MESSAGE, "attachment") as pool:
            # With this thread's context, which holds the student's mask.
            readings = [partial(read_and_save, *each) for each in zip(unread, tallies, strict=True)]
            jobs = [pool.submit(copy_context().run, reading) for reading in readings]
            for job in jobs:
                job.result()
    finally:
        for tally in tallies:
            usage.calls += tally.calls
            for name, tokens in tally.by_model.items():
                usage.count(name, *tokens)


def _read(
    content: AttachmentContent, question: str, language: Language, model: ChatModel | None, usage: Usage
) -> tuple[Extract, str]:
    """Names no reader where a later try may do better."""
    if not content.attachment.is_image:
        try:
            return pdf_extract(content.data, language), Reader.PARSER
        except Refused:
            return Extract(), Reader.PARSER
    if model:
        try:
            return Extract(describe(content.data, question, language, model, usage), usage.cut_short), Reader.VISION
        except ModelError as error:
            if isinstance(error, ContentFiltered) and error.self_harm:
                raise
            logger.warning("The vision model failed, so OCR reads the picture. %s", error)
    text = _by_ocr(content.data, language)
    return Extract(text), Reader.OCR if text or not model else ""


def _by_ocr(picture: bytes, language: Language) -> str:
    try:
        return "\n\n".join(picture_paragraphs(picture, language)) if ocr.languages() else ""
    except Refused:
        return ""
