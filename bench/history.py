"""Filling a running tutor's database with last month's turns, by copying one that it has."""

from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from courses.models import Charge, Enrolment
from orchestrator.models import Conversation, Run, Turn, TurnEvent
from rl.models import Reward

TURNS = 1_000_000
TURNS_A_CONVERSATION = 20


def fill() -> int:
    """Spread over every student. Each turn has a run, an event, a charge and a reward, with their long texts empty."""
    long_ago = timezone.now() - timedelta(days=35)
    when = f"'{connection.ops.adapt_datetimefield_value(long_ago)}'"
    new_id = "lower(hex(randomblob(16)))" if connection.vendor == "sqlite" else "gen_random_uuid()"
    students = list(Enrolment.objects.all())
    Conversation.objects.bulk_create(
        Conversation(enrolment=students[number % len(students)], turn_count=TURNS_A_CONVERSATION, active_at=long_ago)
        for number in range(TURNS // TURNS_A_CONVERSATION)
    )
    conversations = f"(SELECT id, enrolment_id FROM {Conversation._meta.db_table} WHERE active_at = {when}) AS c"
    turns = f"(SELECT id, enrolment_id FROM {Turn._meta.db_table} WHERE created_at = {when}) AS t"
    for number in range(1, TURNS_A_CONVERSATION + 1):  # in steps, so that the tutor's own writes get their turn
        place = {"conversation_id": "c.id", "enrolment_id": "c.enrolment_id", "number": str(number)}
        _copy(Turn, conversations, id=new_id, created_at=when, finished_at=when, citations="''", reply="''", **place)
    _copy(Run, turns, turn_id="t.id", started_at=when, contents="''", steps="'[]'")
    _copy(TurnEvent, turns, turn_id="t.id", text="''")
    _copy(Charge, turns, turn_id="t.id", created_at=when)
    _copy(Reward, turns, turn_id="t.id", student_id="t.enrolment_id", answered_at=when, value="0")
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint(TRUNCATE)")
    return Turn.objects.count()


@transaction.atomic
def _copy(model: type[Model], once_for: str, **changes: str) -> None:
    quote, meta = connection.ops.quote_name, model._meta
    columns = [str(field.column) for field in meta.concrete_fields if field is not meta.auto_field]
    values = ", ".join(changes.get(column, f"one.{quote(column)}") for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {meta.db_table} ({', '.join(map(quote, columns))}) "
            f"SELECT {values} FROM (SELECT * FROM {meta.db_table} LIMIT 1) AS one, {once_for}"
        )
