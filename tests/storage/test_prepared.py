from datetime import timedelta

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from courses.models import Blackout, Person
from storage import writing
from storage.prepared import prepared
from tests.support import all_at_once


@prepared
def people(ids, site_id):
    return Person.objects.filter(id__in=ids, site=site_id).select_related("site").order_by("pk")


@prepared
def reasons(now):
    return Blackout.objects.filter(starts_at__lte=now, ends_at__gt=now).values_list("reason", flat=True)


def test_each_call_reads_by_its_own_arguments(student, classmate):
    ana, ben, site_id = student.person, classmate.person, student.course.site_id

    assert people((ana.pk,), site_id) == [ana]
    assert people((ben.pk,), site_id) == [ben]
    assert people((ben.pk, ana.pk), site_id) == [ana, ben]
    assert people((ana.pk,), site_id + 1) == people((), site_id) == []
    assert people((ana.pk, *range(-100, 0)), site_id) == [ana]


def test_moments_are_compared_as_django_would(course):
    now = timezone.now()
    course.blackouts.create(reason="Exam", starts_at=now, ends_at=now + timedelta(hours=1))

    assert [reasons(now + timedelta(microseconds=offset)) for offset in (-1, 0)] == [[], ["Exam"]]


def test_threads_share_a_query_but_not_its_arguments(transactional_db, student, classmate):
    both = [student.person, classmate.person]

    found = all_at_once(8, lambda number: people((both[number % 2].pk,), student.course.site_id))

    assert found == [[person] for person in both * 4]


def test_plain_writes_encrypt_and_match_only_their_row(student):
    person = Person(site=student.course.site, username="cleo", full_name="Cleo'); --")
    writing.insert(person)
    changed = [writing.update(Person, {"id": person.pk, "time_zone": zone}, email="c@x.example") for zone in ("x", "")]

    [read] = people((person.pk,), person.site_id)
    with connection.cursor() as cursor:
        cursor.execute("SELECT full_name, email FROM courses_person")
        stored = str(cursor.fetchall())
    assert (changed, read.full_name, read.email) == ([0, 1], "Cleo'); --", "c@x.example")
    assert "Cleo" not in stored
    assert "x.example" not in stored


def test_a_connection_closed_in_a_transaction_comes_back_clean_and_lets_others_write(transactional_db, student):
    def rename_and_fail():
        with transaction.atomic():
            Person.objects.update(time_zone="Mars")
            connection.close()
            raise OperationalError

    with pytest.raises(OperationalError):
        rename_and_fail()

    assert all_at_once(2, lambda _: transaction.atomic(Person.objects.filter(time_zone="").count)()) == [1, 1]
