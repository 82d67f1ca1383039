"""Fitting the model to a site's finished courses, with activity and mastery."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from courses.models import Site
from learners.models import CourseResult
from learners.models.risk import RiskFit
from learners.risk.contest import challenge
from learners.risk.features import features_of
from learners.risk.gathering import cohort_of, permitted_students
from learners.risk.model import FITTED_AT, Example, RiskModel, default_model

MAX_ENROLMENTS = 20_000  # more would only cost time; the newest courses are read first


def own_model(site: Site) -> RiskModel | None:
    coefficients = RiskFit.objects.filter(site=site).values_list("coefficients", flat=True).first()
    return RiskModel(coefficients) if coefficients else None


def model_in_use(site: Site) -> str:
    fit = RiskFit.objects.filter(site=site).first()
    if fit and fit.coefficients:
        name = "This site's own model is in use, on submissions, lateness, scores, activity and mastery."
    else:
        name = (
            "The default model is in use, on submissions, lateness and scores. It was fitted on the Open University's "
            "students (OULAD), so trust its ranking more than its percentages."
        )
    return f"{name} Last refit, {fit.tried_at:%Y-%m-%d}: {fit.verdict}" if fit else name


def sites_to_refit() -> QuerySet[Site]:
    """With those whose results have all been deleted, so that a model does not outlive its data."""
    has_results = Exists(CourseResult.objects.filter(enrolment__course__site=OuterRef("pk")))
    has_model = Exists(RiskFit.objects.filter(site=OuterRef("pk")).exclude(coefficients={}))
    return Site.objects.filter(Q(has_results) | Q(has_model))


def refit(site: Site, checkpoint: Callable[[], None] = lambda: None) -> str:
    """`checkpoint` raises if the work is no longer ours."""
    now = timezone.now()
    model, verdict = challenge(default_model(), _examples(site, now))
    fit = {"coefficients": model.coefficients if model else {}, "verdict": verdict, "tried_at": now}
    with transaction.atomic():
        checkpoint()
        RiskFit.objects.update_or_create(site=site, defaults=fit)
    return verdict


def _examples(site: Site, now: datetime) -> list[Example]:
    """Each student as they stood at several moments before they left. Together, those count as one."""
    by_enrolment: dict[int, list[Example]] = defaultdict(list)
    for course in site.courses.filter(ends_at__lte=now, simulated=False).order_by("-ends_at"):
        permitted = permitted_students().filter(course=course)
        results = list(CourseResult.objects.filter(enrolment__in=permitted).select_related("enrolment").order_by("pk"))
        if not results or len(by_enrolment) >= MAX_ENROLMENTS:
            continue
        cohort = cohort_of(course, now)
        for moment in (cohort.start + stage * cohort.length for stage in FITTED_AT):
            known = cohort.facts_at(moment)
            for result in results:
                facts = known.get(result.pk)
                if facts and facts.is_enough and (result.left_at is None or result.left_at > moment):
                    student = str(result.enrolment.person_id)
                    by_enrolment[result.pk].append(Example(student, features_of(facts), result.failed_or_left))
    return [example._replace(weight=1 / len(own)) for own in by_enrolment.values() for example in own]
