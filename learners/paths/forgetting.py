"""Taking out of a path whatever a student's records may have put there."""

from django.db.models import F, QuerySet

from courses.models import Enrolment
from learners.models import LearningPath, PathStep


def forget_records_in_paths(enrolments: QuerySet[Enrolment]) -> None:
    """A path that they asked for keeps its steps and their own ticks, and is worded again when it is next read."""
    paths = LearningPath.objects.filter(enrolment__in=enrolments)
    paths.filter(origin=LearningPath.Origin.OFFERED).delete()
    paths.update(reason="", changed="", diagnosis="", basis="", news=F("news") + 1)
    steps = PathStep.objects.filter(path__in=paths)
    steps.update(reason="", causes="")
    steps.filter(done_by=PathStep.DoneBy.MOODLE).update(done_by="", done_at=None)
