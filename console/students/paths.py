from typing import Any

from django.contrib import admin
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from console.frame.access import courses_of
from console.frame.admins import CourseScopedAdmin, OwnCourseFilter
from knowledge.models import Concept
from learners.models import LearningPath
from learners.paths.keeping import diagnosis_of
from learners.risk.alerts import alerts_in
from orchestrator.models import Run


@admin.register(LearningPath)
class LearningPathAdmin(CourseScopedAdmin[LearningPath]):
    """A student is named only while they have an open alert, and the words of their goal are never shown."""

    course_path = "enrolment__course"
    list_display = ["created_at", "course", "student", "origin", "seen", "progress"]
    list_filter = [("enrolment__course", OwnCourseFilter), "origin", "seen"]
    ordering = ["-pk"]
    fieldsets = [
        (None, {"fields": ["course", "student", "origin", "created_at", "minutes_available", "by_model", "progress"]}),
        ("Diagnosis", {"fields": ["summary", "preferences", "mastered", "weak", "not_yet_studied"]}),
        ("Reasons", {"fields": ["reason", "changed"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[LearningPath]:
        alerts = alerts_in(courses_of(request)).open().filter(enrolment=OuterRef("enrolment"))
        paths = super().get_queryset(request).filter(closed_at=None)
        return paths.select_related("enrolment__course", "enrolment__person").annotate(
            has_alert=Exists(alerts),
            step_count=Count("steps"),
            done_count=Count("steps", filter=Q(steps__done_at__isnull=False)),
        )

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        path: LearningPath = context["original"]
        of_the_turn = Run.objects.filter(turn=path.planned_in).order_by("-pk").values_list("steps", flat=True)
        nodes = (of_the_turn.first() or []) if path.planned_in else path.flow_steps
        start = next((place for place, node in enumerate(nodes) if node["node"] == "study_plan"), 0)
        context |= {"path_steps": path.steps.select_related("concept"), "nodes": nodes[start:]}
        return super().render_change_form(request, context, *args, **kwargs)

    def course(self, path: LearningPath) -> str:
        return path.enrolment.course.code

    def student(self, path: Any) -> str:
        return str(path.enrolment.person) if path.has_alert else "Not named"

    def progress(self, path: Any) -> str:
        return f"{path.done_count} of {path.step_count} steps"

    def summary(self, path: LearningPath) -> str:
        return diagnosis_of(path).summary

    def preferences(self, path: LearningPath) -> str:
        return diagnosis_of(path).preferences

    def mastered(self, path: LearningPath) -> str:
        return _names(diagnosis_of(path).mastered)

    def weak(self, path: LearningPath) -> str:
        return _names(diagnosis_of(path).weak)

    def not_yet_studied(self, path: LearningPath) -> str:
        return _names(diagnosis_of(path).not_studied)


def _names(concept_ids: tuple[int, ...]) -> str:
    names = dict(Concept.objects.filter(pk__in=concept_ids).values_list("pk", "name"))
    return ", ".join(names[pk] for pk in concept_ids if pk in names) or "None"
