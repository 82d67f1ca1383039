"""Taking out of a path whatever a student's records, an alert or a deleted conversation may have put there."""

from django.db.models import F, QuerySet

from courses.models import Enrolment
from learners.models import LearningPath, PathStep


def forget_records_in_paths(enrolments: QuerySet[Enrolment]) -> None:
    """A path that they asked for keeps its steps and their own ticks, and is worded again when it is next read."""
    paths = LearningPath.objects.filter(enrolment__in=enrolments)
    paths.filter(origin=LearningPath.Origin.OFFERED).delete()
    _forget_wording(paths)
    PathStep.objects.filter(path__in=paths, done_by=PathStep.DoneBy.MOODLE).update(done_by="", done_at=None)


def forget_goals(paths: QuerySet[LearningPath]) -> None:
    """A goal is the student's own words, which the path's wording may quote. The steps stay."""
    paths.update(goal="")
    _forget_wording(paths)


def forget_offers(person_id: int) -> None:
    """An unseen offer goes. Any other becomes an ordinary path, and is worded as one when it is next read."""
    offers = LearningPath.objects.filter(enrolment__person=person_id, origin=LearningPath.Origin.OFFERED)
    offers.filter(seen=False).delete()
    offers.update(origin=LearningPath.Origin.ASKED, reason="", flow_steps=[], news=F("news") + 1)


def _forget_wording(paths: QuerySet[LearningPath]) -> None:
    paths.update(reason="", changed="", diagnosis="", basis="", news=F("news") + 1)
    PathStep.objects.filter(path__in=paths).update(reason="", causes="")
