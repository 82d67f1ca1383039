"""Storing a bank. A question that is imported again keeps its row, and with it the teacher's decisions."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

from django.db import transaction
from rapidfuzz import fuzz

from courses.models import Course
from domain.bloom import Bloom, level_of_request
from domain.exercises import Kind
from domain.vocabulary import Language
from knowledge.graph.loading import digest_of
from learners.items.banks import read_bank
from learners.items.banks.entries import Entry
from learners.items.storing import lock_items
from learners.models import Item

EXAM_WARNING = "An export holds the whole bank, exam questions included. Release only what students may practise."

_ALIKE = 80  # of 100
_IMPORTED = ("fingerprint", "file_name", "category", "name")
_WORDING = ("content", "explanation", "language", "bloom")

# How a question is recognised, surest first: as it was, moved or renamed, reworded, or with other options.
_IDENTITIES: list[Callable[[Item], Hashable]] = [
    lambda item: (item.fingerprint, item.category, item.name),
    lambda item: (item.fingerprint, item.category),
    lambda item: item.fingerprint,
    lambda item: item.name and (item.category, item.name),
    lambda item: (item.category, item.file_name, item.content["kind"], item.content["stem"]),
]


@dataclass(frozen=True)
class Imported:
    items: list[Item]
    added: int
    updated: int
    skipped: list[str]

    def __str__(self) -> str:
        unchanged = len(self.items) - self.added - self.updated
        return f"{self.added} added, {self.updated} updated, {unchanged} unchanged, {len(self.skipped)} skipped"


def import_bank(course: Course, file_name: str, data: bytes) -> Imported:
    """All of it or nothing. New questions are not released. Raises `Refused`."""
    bank = read_bank(data, Language(course.language))
    drafts = [_item(course, file_name, entry) for entry in bank.entries]
    distinct = list({(item.category, item.name, item.fingerprint): item for item in drafts}.values())
    with transaction.atomic():
        lock_items(course)
        pairs = list(_recognised(distinct, list(course.items.filter(source=Item.Source.BANK).order_by("pk"))))
        updated = sum(_update(old, new) for new, old in pairs if old)
        added = Item.objects.bulk_create([new for new, old in pairs if old is None], batch_size=200)
    return Imported([old or new for new, old in pairs], len(added), updated, bank.skipped)


def _item(course: Course, file_name: str, entry: Entry) -> Item:
    exercise = entry.question.exercise
    shown = sorted(option.text for option in (*exercise.options, *exercise.prompts))
    is_worked_out = exercise.kind is Kind.NUMERICAL or "```" in exercise.stem
    return Item(
        course=course,
        source=Item.Source.BANK,
        fingerprint=digest_of("\n".join([exercise.kind, exercise.stem, *shown])),
        file_name=file_name,
        category=entry.category,
        name=entry.name,
        content=exercise.model_dump(mode="json"),
        explanation=entry.question.explanation,
        language=entry.question.language.value,
        bloom=(Bloom.APPLY if is_worked_out else min(level_of_request(exercise.stem), Bloom.UNDERSTAND)).value,
    )


def _recognised(drafts: list[Item], known: list[Item]) -> Iterator[tuple[Item, Item | None]]:
    for identity in _IDENTITIES:
        waiting = defaultdict(list)
        for item in known:
            waiting[identity(item)].append(item)
        unknown, taken = [], set()
        for draft in drafts:
            fitting = waiting[identity(draft)] if identity(draft) else []
            if fitting and _is_same(fitting[0], draft):
                taken.add(fitting[0].pk)
                yield draft, fitting.pop(0)
            else:
                unknown.append(draft)
        drafts, known = unknown, [item for item in known if item.pk not in taken]
    yield from ((draft, None) for draft in drafts)


def _is_same(old: Item, new: Item) -> bool:
    """Two files may each have a "Q1" of their own."""
    is_alike = fuzz.ratio(old.content["stem"][:1000], new.content["stem"][:1000]) >= _ALIKE
    return old.fingerprint == new.fingerprint or old.file_name == new.file_name or is_alike


def _update(old: Item, new: Item) -> bool:
    """Whether more than its file's name changed."""
    fields = _IMPORTED if old.edited else _IMPORTED + _WORDING
    changed = {field: getattr(new, field) for field in fields if getattr(old, field) != getattr(new, field)}
    if old.category and changed.get("category") and old.state == Item.State.APPROVED:
        changed["state"] = Item.State.UNREVIEWED  # it may have been moved into an exam
    Item.objects.filter(pk=old.pk).update(**changed)
    return bool(changed.keys() - {"file_name"})
