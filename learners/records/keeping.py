"""The last facts that Moodle gave."""

from courses.models import Person
from learners.models import KeptFacts


def forget_records(person: Person) -> None:
    KeptFacts.objects.filter(enrolment__person=person).delete()
