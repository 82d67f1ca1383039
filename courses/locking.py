"""The lock on a person's row, under which their messages, files and erasure take turns. Call it in a transaction."""

from django.db.models import QuerySet

from courses.models import Person
from storage.prepared import prepared


def lock_person(person_id: int) -> None:
    if not lock_person_if_any(person_id):
        raise Person.DoesNotExist


@prepared
def lock_person_if_any(person_id: int) -> QuerySet[Person, tuple[int]]:
    return Person.objects.select_for_update(no_key=True).filter(pk=person_id).values_list("pk")
