"""Writing a student's records only while they may be used."""

from django.db.models import Q, QuerySet

from courses.access import may_use_records
from courses.models import Course, Enrolment, Erasure, Person, Site


def may_still_keep(enrolment: Enrolment) -> bool:
    """Call it in the transaction that writes.

    Consent may have been withdrawn while Moodle was answering. The lock puts the write before or after the forgetting.
    """
    Person.objects.select_for_update().filter(pk=enrolment.person_id).first()
    current = Enrolment.objects.select_related("person", "course__site").filter(pk=enrolment.pk).first()
    return current is not None and may_use_records(current)


def with_usable_records(enrolments: QuerySet[Enrolment]) -> QuerySet[Enrolment]:
    """`may_use_records`, for many at once."""
    return enrolments.filter(Q(course__site__consent_rule=Site.Consent.INSTITUTION) | Q(person__records_consent=True))


def moodle_students(course: Course) -> dict[int, Enrolment]:
    """Those about whom Moodle may be asked, past ones too, by Moodle's id."""
    students = with_usable_records(course.enrolments.filter(role=Enrolment.Role.STUDENT)).select_related("person")
    students = students.exclude(person__moodle_id__in=Erasure.moodle_ids_in(course))
    return {each.person.moodle_id: each for each in students.order_by("person__moodle_id") if each.person.moodle_id}
