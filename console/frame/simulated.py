"""The demo's simulated class, which is switched off while it is being played."""

from courses.models import Course

UNFINISHED_TITLE = "Cost Accounting (simulated class, still filling in)"


def is_filling_in(course: Course) -> bool:
    return course.simulated and course.title == UNFINISHED_TITLE
