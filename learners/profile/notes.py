"""Keeping, showing and forgetting the notes of one enrolment."""

from collections.abc import Collection, Sequence
from uuid import UUID

from django.db.models import F, QuerySet

from courses.access import clearance_of
from courses.models import Enrolment
from learners.models import Note, Switches
from storage import writing
from storage.prepared import prepared

MOST_QUESTIONS = 40
MOST_FACTS = 10


def notes_of(enrolment: Enrolment) -> list[Note]:
    """All of them, latest first. Pass them through `visible` before anyone sees one."""
    return _notes(enrolment.pk)


@prepared
def _notes(enrolment_id: int) -> QuerySet[Note]:
    notes = Note.objects.filter(enrolment=enrolment_id).annotate(audience=F("document__audience"))
    return notes.order_by("-at", "-pk")


def visible(enrolment: Enrolment, notes: Sequence[Note]) -> list[Note]:
    """A note that came from material is shown only while that material is."""
    if not any(note.document_id for note in notes):
        return list(notes)
    clearance = clearance_of(enrolment)
    return [note for note in notes if not note.document_id or clearance.admits(vars(note)["audience"] or "")]


def displaced(kept: Sequence[Note], new: Sequence[Note]) -> list[int]:
    """The ids of the kept notes that the new ones repeat, or push over the limits."""
    repeated = {_identity(note) for note in new}
    staying = [*new, *(note for note in kept if _identity(note) not in repeated)]
    questions = [note.pk for note in staying if note.kind == Note.Kind.QUESTION][:MOST_QUESTIONS]
    facts = [note.pk for note in staying if note.kind != Note.Kind.QUESTION][:MOST_FACTS]
    return [note.pk for note in kept if note.pk not in (*questions, *facts)]


def write_notes(enrolment: Enrolment, notes: Sequence[Note], displacing: Collection[int]) -> None:
    """In the caller's transaction."""
    # Memory may have been switched off while the turn ran. The lock puts this before or after the forgetting.
    if not (found := _locked_switches(enrolment.person_id)):
        found = [Switches.objects.select_for_update().get_or_create(person_id=enrolment.person_id)[0]]
    if found[0].memory:
        if displacing:
            Note.objects.filter(pk__in=displacing).delete()
        writing.insert(*notes)


@prepared
def _locked_switches(person_id: int) -> QuerySet[Switches]:
    return Switches.objects.select_for_update().filter(person=person_id)


def note_another_answer(note_id: int, turn_id: UUID) -> None:
    """Whether it helped is now up to this answer."""
    Note.objects.filter(pk=note_id).update(turn_id=turn_id, reward=0)


def note_whether_it_helped(enrolment_id: int, turn_id: UUID, reward: int) -> None:
    Note.objects.filter(enrolment=enrolment_id, turn_id=turn_id, kind=Note.Kind.QUESTION).update(reward=reward)


def _identity(note: Note) -> tuple[UUID | None, str]:
    return note.conversation_id if note.kind == Note.Kind.QUESTION else None, note.text.casefold()
