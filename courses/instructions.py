"""The versions of a course's objectives and of its teachers' instructions to the agents."""

from collections.abc import Mapping

from django.db import transaction

from courses.models import Course, Instructions


class ChangedMeanwhile(Exception):
    """Somebody saved a version that the author has not seen."""


def current_instructions(course: Course) -> Instructions:
    """An empty version 0, and no query, for a course that never had any."""
    number = course.instructions_version
    return course.instructions.get(number=number) if number else Instructions(course=course, number=0)


@transaction.atomic
def revise(
    course: Course, texts: Mapping[str, str], author: str, *, seen: int, restored_from: int | None = None
) -> Instructions | None:
    """The new version, or None if nothing differs. `seen` is the version that the author started from."""
    course = Course.objects.select_for_update(no_key=True).get(pk=course.pk)
    current = current_instructions(course)
    if current.texts == texts:
        return None
    if current.number != seen:
        raise ChangedMeanwhile
    course.instructions_version += 1
    course.save(update_fields=["instructions_version"])
    return course.instructions.create(
        number=course.instructions_version, author=author, restored_from=restored_from, **texts
    )
