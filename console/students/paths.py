"""Learning paths. They bear names, so they show neither the student's own words nor when those were written."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from console.students.named import NamedRowsAdmin
from knowledge.models import Concept
from learners.models import LearningPath
from learners.paths.keeping import diagnosis_of
from learners.risk.gathering import permitted_students


def current_paths() -> QuerySet[LearningPath]:
    """An offer tells of an alert, which needs the student's consent to be shown."""
    may_show = Q(origin=LearningPath.Origin.ASKED) | Q(enrolment__in=permitted_students())
    return LearningPath.objects.filter(may_show, closed_at=None)


def described(path: LearningPath) -> dict[str, Any]:
    diagnosis = diagnosis_of(path)
    grasps = [
        (_("Weak"), diagnosis.weak),
        (_("Not yet studied"), diagnosis.not_studied),
        (_("Mastered"), diagnosis.mastered),
    ]
    concepts = Concept.objects.filter(pk__in=[pk for _label, ids in grasps for pk in ids])
    names = dict(concepts.values_list("pk", "name"))
    return {
        "path": path,
        "diagnosis": diagnosis,
        "grasps": [(label, [names[pk] for pk in ids if pk in names]) for label, ids in grasps],
        "steps": path.steps.select_related("concept"),
        "shows_reasons": not path.goal,  # they may quote it
    }


@admin.register(LearningPath)
class LearningPathAdmin(NamedRowsAdmin[LearningPath]):
    change_list_template = "console/students/paths.html"
    list_display = ["student", "origin", "seen", "progress", "details"]
    list_filter = ["origin", "seen"]
    ordering = ["-planned_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[LearningPath]:
        paths = super().get_queryset(request).filter(pk__in=current_paths())
        done = Count("steps", filter=Q(steps__done_at__isnull=False))
        return paths.annotate(step_count=Count("steps"), done_count=done)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """The admin would otherwise take `?planned_in=<turn>` from the address, and name that turn's student."""
        return lookup in ("origin__exact", "seen__exact")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Learning paths")})

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if (path := self.get_object(request, object_id)) is None:
            raise Http404
        context = {"title": path.enrolment.person.display_name, "plan": described(path)}
        return TemplateResponse(request, "console/students/path.html", self.admin_site.each_context(request) | context)

    @admin.display(description=_("Steps done"), ordering="done_count")
    def progress(self, path: Any) -> str:
        return f"{path.done_count} / {path.step_count}"

    @admin.display(description="")
    def details(self, path: LearningPath) -> str:
        page = reverse("admin:learners_learningpath_change", args=[path.pk])
        return format_html('<a class="link" href="{}">{}</a>', page, _("Diagnosis and steps"))
