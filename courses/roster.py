"""Adding courses and people that do not come from Moodle."""

from django.db import transaction

from courses.models import Course, Enrolment, Person, Site
from domain.vocabulary import Language


def add_course(site: Site, code: str, title: str | None = None, language: Language | None = None) -> Course:
    """Create the course, or change only the given details of the one that has this code."""
    course = site.courses.filter(code__iexact=code).first() or Course(site=site, code=code, title=code)
    course.title = title or course.title
    course.language = language or course.language
    course.full_clean()
    course.save()
    return course


@transaction.atomic
def enrol(username: str, course: Course, role: Enrolment.Role | None = None) -> Enrolment:
    """Enrol a person, who is created if new. Without a role, an existing enrolment keeps its own."""
    person = course.site.people.filter(username__iexact=username).first()
    if person is None:
        person = Person(site=course.site, username=username)
        person.full_clean()
        person.save()
    changes = {"role": role} if role else {}
    return Enrolment.objects.update_or_create(person=person, course=course, defaults=changes)[0]
