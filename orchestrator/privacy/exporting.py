"""A copy of a person's data: one ZIP with a page to read, the same as JSON, and their files."""

import json
import re
from collections.abc import Iterable
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import BinaryField, Field, Model
from django.template.loader import render_to_string
from django.utils import timezone

from courses.exam_lock import refuse_if_locked
from courses.models import Enrolment, Group, Person
from knowledge.models import Concept
from learners.models import Assessment
from orchestrator.models.attachments import AttachmentContent
from orchestrator.privacy.holdings import IN_A_COURSE, OF_THE_ACCOUNT, Holding

FORMAT = 1
Row = dict[str, Any]
Tables = dict[str, list[Row]]

_NAMED = (Concept, Group, Assessment)  # a number for these would tell the reader nothing
_PICTURES = {"image/jpeg": ".jpg", "image/png": ".png"}


def enrolments_of(person: Person) -> list[Enrolment]:
    return list(person.enrolments.select_related("person", "course__site").order_by("pk"))


def refuse_during_an_exam(person: Person) -> None:
    """In any of their courses: a copy would hold the conversations that the lock hides."""
    for enrolment in enrolments_of(person):
        if enrolment.active:
            refuse_if_locked(enrolment)


def write_export(target: IO[bytes], person: Person, enrolments: Iterable[Enrolment], *, whole: bool = False) -> None:
    """Only a `whole` one has answer keys, withheld drafts and the names of staff."""
    with ZipFile(target, "w", ZIP_DEFLATED) as archive:
        account, courses = _tables(OF_THE_ACCOUNT, person, whole), []
        for enrolment in enrolments:
            tables = _tables(IN_A_COURSE, enrolment, whole)
            _add_files(archive, tables["Attachment"])
            courses.append({"code": enrolment.course.code, "title": enrolment.course.title, "tables": tables})
        data = {"format": FORMAT, "exported_at": timezone.now(), "account": account, "courses": courses}
        archive.writestr("data.json", json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=1))
        archive.writestr("index.html", _page(person, account, courses))


def _tables(holdings: Iterable[Holding], owner: Person | Enrolment, whole: bool) -> Tables:
    return {holding.name: _rows(holding, owner, () if whole else holding.withheld) for holding in holdings}


def _rows(holding: Holding, owner: Person | Enrolment, withheld: tuple[str, ...]) -> list[Row]:
    fields = [each for each in holding.model._meta.fields if each.name not in withheld]
    columns = [column for field in fields for column in _columns(field)]
    return list(holding.of(owner).values(*columns))


def _columns(field: "Field[Any, Any]") -> list[str]:
    if isinstance(field, BinaryField):
        return []
    related: type[Model] | str | None = field.related_model
    return [field.name, f"{field.name}__name"] if related in _NAMED else [field.name]


def _add_files(archive: ZipFile, attachments: list[Row]) -> None:
    """One at a time, as together they may be large."""
    for row in attachments:
        for data in AttachmentContent.objects.filter(pk=row["id"]).values_list("data", flat=True):
            name, ending = re.sub(r"[^\w.-]+", "_", row["name"]).strip(".")[-100:], _PICTURES.get(row["media_type"], "")
            row["file"] = f"files/{row['id']}-{name.removesuffix(ending)}{ending}"
            archive.writestr(row["file"], data, ZIP_STORED)


def _page(person: Person, account: Tables, courses: list[Row]) -> str:
    shown = [
        {**course, "conversations": _dialogues(course["tables"]), "sections": _sections(IN_A_COURSE, course["tables"])}
        for course in courses
    ]
    context = {"name": person.display_name, "sections": _sections(OF_THE_ACCOUNT, account), "courses": shown}
    return render_to_string("privacy/export.html", context)


def _sections(holdings: Iterable[Holding], tables: Tables) -> list[Row]:
    return [
        {
            "title": holding.title,
            "columns": [column.replace("__", " ").replace("_", " ") for column in rows[0]],
            "rows": [["" if value is None else str(value) for value in row.values()] for row in rows],
        }
        for holding in holdings
        if (rows := tables[holding.name])
    ]


def _dialogues(tables: Tables) -> list[Row]:
    by_id = {each["id"]: {**each, "turns": [], "replies": []} for each in tables["Conversation"]}
    files: dict[object, list[Row]] = {}
    for file in tables["Attachment"]:
        files.setdefault(file["turn"], []).append(file)
    # A conversation may have begun, or been handed over, while the tables were being read.
    for turn in sorted(tables["Turn"], key=lambda turn: turn["number"]):
        if conversation := by_id.get(turn["conversation"]):
            conversation["turns"].append({**turn, "files": files.get(turn["id"], [])})
    handed_over = {each["id"]: by_id.get(each["conversation"]) for each in tables["Handoff"]}
    for reply in tables["TeacherReply"]:
        if conversation := handed_over.get(reply["handoff"]):
            conversation["replies"].append(reply)
    return sorted((each for each in by_id.values() if not each["deleted_at"]), key=lambda each: each["created_at"])
