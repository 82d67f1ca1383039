"""The last facts that Moodle gave."""

from collections.abc import Collection, Mapping
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel, JsonValue
from pydantic_core import to_jsonable_python

from courses.access import may_use_records
from courses.models import Enrolment, Person
from learners.models import KeptFacts
from learners.quiz_results import forget_quiz_results


class Kept(BaseModel):
    read_at: datetime
    facts: JsonValue


@transaction.atomic
def keep(enrolment: Enrolment, parts: Mapping[str, object]) -> None:
    # Consent may have been withdrawn while Moodle was answering. The lock puts this before or after the forgetting.
    Person.objects.select_for_update().filter(pk=enrolment.person_id).first()
    if not may_use_records(Enrolment.objects.select_related("person", "course__site").get(pk=enrolment.pk)):
        return
    kept = {part: Kept(read_at=timezone.now(), facts=to_jsonable_python(facts)) for part, facts in parts.items()}
    KeptFacts.objects.bulk_create(
        [KeptFacts(enrolment=enrolment, part=part, facts=row.model_dump_json()) for part, row in kept.items()],
        update_conflicts=True,
        unique_fields=["enrolment", "part"],
        update_fields=["facts"],
    )


def kept_parts(enrolment: Enrolment, parts: Collection[str]) -> dict[str, Kept]:
    return {row.part: Kept.model_validate_json(row.facts) for row in enrolment.kept_facts.filter(part__in=parts)}


def forget_records(person: Person) -> None:
    KeptFacts.objects.filter(enrolment__person=person).delete()
    forget_quiz_results(person.enrolments.all())
