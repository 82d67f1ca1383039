"""The last facts that Moodle gave."""

from collections.abc import Collection, Mapping
from datetime import datetime

from django.db import transaction
from django.utils import timezone
from pydantic import BaseModel, JsonValue
from pydantic_core import to_jsonable_python

from courses.models import Enrolment, Person
from learners.activity import forget_activity
from learners.consenting import may_still_keep
from learners.coursework import forget_coursework
from learners.models import KeptFacts
from learners.paths.forgetting import forget_records_in_paths
from learners.quiz_results import forget_quiz_results
from learners.risk.forgetting import forget_risk


class Kept(BaseModel):
    read_at: datetime
    facts: JsonValue


@transaction.atomic
def keep(enrolment: Enrolment, parts: Mapping[str, object]) -> None:
    if not may_still_keep(enrolment):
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
    forget_risk(person.pk)
    forget_activity(person.enrolments.all())
    forget_coursework(person.enrolments.all())
    forget_records_in_paths(person.enrolments.all())
