"""Every access to learner data through a tool, and whether the chain holds. Only operators reach it."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from console.frame.access import is_operator
from console.frame.admins import ThemedAdmin
from console.frame.translating import translated
from courses.models import Course, Enrolment
from toolbox import audit
from toolbox.models import AuditEntry

MOST_VERIFIED_UNASKED = 10_000  # a longer chain would hold up every page of the log


@admin.register(AuditEntry)
class AuditAdmin(ThemedAdmin[AuditEntry]):
    change_list_template = "console/tools/audit_log.html"
    list_display = ["entry", "time", "student", "course", "what", "happened", "through"]
    list_display_links = None
    search_fields = ["tool"]
    search_help_text = _("Username, course code or tool")
    ordering = ["-number"]
    sortable_by = ()

    def has_module_permission(self, request: HttpRequest, obj: AuditEntry | None = None) -> bool:
        return is_operator(request)

    def has_add_permission(self, request: HttpRequest, obj: AuditEntry | None = None) -> bool:
        return False

    has_view_permission = has_module_permission
    has_change_permission = has_delete_permission = has_add_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        username = Enrolment.objects.filter(pk=OuterRef("enrolment_number")).values("person__username")
        code = Course.objects.filter(pk=OuterRef("course_number")).values("code")
        return super().get_queryset(request).annotate(username=Subquery(username), code=Subquery(code))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[AuditEntry], search_term: str
    ) -> tuple[QuerySet[AuditEntry], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        whose = Q(enrolment_number__in=Enrolment.objects.filter(person__username__iexact=term).values("pk"))
        where = Q(course_number__in=Course.objects.filter(code__iexact=term).values("pk"))
        return queryset.filter(whose | where | Q(tool__icontains=term)), False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context: dict[str, object] = {"title": _("Audit log"), "days": settings.AUDIT_DAYS}
        if is_operator(request) and ("verify" in request.POST or AuditEntry.objects.count() <= MOST_VERIFIED_UNASKED):
            try:
                context["head"] = audit.verify()
            except audit.BrokenChain as error:
                context["fault"] = translated(str(error))
        response: HttpResponse = super().changelist_view(request, context)
        return response

    @admin.display(description=_("Entry"))
    def entry(self, entry: AuditEntry) -> int:
        return entry.number

    @admin.display(description=_("Time"))
    def time(self, entry: AuditEntry) -> object:
        return entry.at

    @admin.display(description=_("Student"))
    def student(self, entry: AuditEntry) -> object:
        return vars(entry)["username"] or _("(erased)")

    @admin.display(description=_("Course"))
    def course(self, entry: AuditEntry) -> object:
        return vars(entry)["code"] or _("(erased)")

    @admin.display(description=_("Server or tool"))
    def what(self, entry: AuditEntry) -> str:
        return entry.tool

    @admin.display(description=_("What happened"))
    def happened(self, entry: AuditEntry) -> str:
        return entry.get_action_display()

    @admin.display(description=_("Through"))
    def through(self, entry: AuditEntry) -> str:
        return entry.get_channel_display()
