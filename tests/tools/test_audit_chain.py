from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support import all_at_once
from toolbox import audit
from toolbox.models import AuditEntry, AuditHead


@pytest.fixture
def log(student):
    for tool in ("grades", "deadlines", "mastery"):
        audit.record(student, tool)


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda: AuditEntry.objects.filter(number=2).update(enrolment_number=999), "Entry 2 has been changed"),
        (lambda: AuditEntry.objects.filter(number=1).delete(), "Entry 1 is missing"),
        (lambda: AuditEntry.objects.filter(number=3).delete(), "after 2 are missing"),
        (lambda: AuditHead.objects.all().delete(), "last entry is missing"),
    ],
)
def test_tampering_is_found(log, tamper, complaint):
    tamper()

    with pytest.raises(audit.BrokenChain, match=complaint):
        audit.verify()


def test_a_chain_forged_whole_differs_from_the_head_noted_elsewhere(log, student):
    noted = {3: audit.verify().last_digest}
    AuditEntry.objects.all().delete()
    AuditHead.objects.all().delete()
    for _ in range(3):
        audit.record(student, "nothing")

    with pytest.raises(audit.BrokenChain, match="not the one that was noted"):
        audit.verify(noted)


def test_the_chain_outlives_pruning_and_the_student(log, student):
    audit.prune(timezone.now() + timedelta(seconds=1))
    audit.record(student, "grades")
    student.delete()

    assert (audit.verify().last_number, AuditEntry.objects.count()) == (4, 1)


def test_accesses_at_the_same_moment_form_one_chain(transactional_db, student):
    all_at_once(8, lambda _: audit.record(student, "grades"))

    assert audit.verify().last_number == 8
