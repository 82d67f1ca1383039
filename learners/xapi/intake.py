"""Taking in a batch of statements: all of it or, as in any record store, none."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from pydantic import ValidationError

from courses.models import Course, Enrolment
from learners.mastery import Observation, Source, record_evidence, withdraw_evidence
from learners.mastery.replaying import lock
from learners.models.xapi import XapiCredential, XapiStatement, XapiVoiding
from learners.xapi.activities import ActivityMap, UnknownConcept, item_of, lock_intake
from learners.xapi.actors import Roster, UnknownActor
from learners.xapi.statements import Statement


class Fault(NamedTuple):
    position: int  # in the batch, from 0
    path: str  # within the statement, such as "result/score"
    detail: str


class BatchRefused(Exception):
    def __init__(self, *faults: Fault) -> None:
        super().__init__(faults[0].detail)
        self.faults = faults


class IdTaken(BatchRefused):
    """Another statement has that id."""


@dataclass(frozen=True)
class _Arrival:
    position: int
    id: UUID
    statement: Statement
    at: datetime
    enrolment: Enrolment | None  # None for a voiding, which an administrator or a program may send


@transaction.atomic
def receive(credential: XapiCredential, documents: Sequence[object]) -> list[UUID]:
    """Returns the statements' ids, in their order."""
    course, arrivals = credential.course, _read(credential, documents)
    lock_intake(course)
    for enrolment_id in sorted({arrival.enrolment.pk for arrival in arrivals if arrival.enrolment}):
        lock(enrolment_id)
    _void(course, {target for arrival in arrivals if (target := arrival.statement.voids)})
    ids = [arrival.id for arrival in arrivals]
    voided = set(course.xapi_voidings.filter(statement_id__in=ids).values_list("statement_id", flat=True))
    digests = dict(
        XapiStatement.objects.filter(course=course, statement_id__in=ids).values_list("statement_id", "digest")
    )
    activities = ActivityMap(course)
    for arrival in sorted(arrivals, key=lambda arrival: arrival.at):
        if arrival.enrolment is None or arrival.id in voided:
            continue
        if (erased_at := arrival.enrolment.erased_at) and arrival.at < erased_at:  # it was waiting at its sender
            continue
        if arrival.id not in digests:
            digests[arrival.id] = arrival.statement.digest
            _store(arrival, arrival.enrolment, activities)
        elif digests[arrival.id] != arrival.statement.digest:
            raise IdTaken(Fault(arrival.position, "id", "A different statement already has this id."))
    XapiCredential.objects.filter(pk=credential.pk).update(used_at=timezone.now())
    return ids


def _read(credential: XapiCredential, documents: Sequence[object]) -> list[_Arrival]:
    roster, now = Roster(credential), timezone.now()
    arrivals, faults = [], []
    for position, document in enumerate(documents):
        try:
            statement = Statement.model_validate(document)
            enrolment = None if statement.voids else roster.find(statement.actor)
        except ValidationError as error:
            first = error.errors()[0]
            detail = "It must be a JSON object" if first["type"] == "model_type" else first["msg"]
            faults.append(Fault(position, "/".join(map(str, first["loc"])), f"{detail.removeprefix('Value error, ')}."))
        except UnknownActor as cause:
            faults.append(Fault(position, "actor", str(cause)))
        else:
            at = min(statement.timestamp or now, now)  # a fast clock would otherwise outrank every later answer
            arrivals.append(_Arrival(position, statement.id or statement.new_id(), statement, at, enrolment))
    if faults:
        raise BatchRefused(*faults)
    return arrivals


def _void(course: Course, ids: set[UUID]) -> None:
    if ids:
        XapiVoiding.objects.bulk_create(
            [XapiVoiding(course=course, statement_id=id) for id in ids], ignore_conflicts=True
        )
        XapiStatement.objects.filter(course=course, statement_id__in=ids).delete()
        withdraw_evidence(course.enrolments.all(), Source.XAPI, map(str, ids))


def _store(arrival: _Arrival, enrolment: Enrolment, activities: ActivityMap) -> None:
    statement = arrival.statement
    enrolment.xapi_statements.create(
        course_id=enrolment.course_id, statement_id=arrival.id, digest=statement.digest, at=arrival.at
    )
    if statement.score is None or statement.object.id is None:
        return
    try:
        concept_ids = activities.concepts_of(statement)
    except UnknownConcept as cause:
        raise BatchRefused(Fault(arrival.position, "", str(cause))) from None
    item = item_of(statement.object.id)
    record_evidence(
        enrolment, Observation(Source.XAPI, str(arrival.id), item, concept_ids, statement.score, arrival.at)
    )
