from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from console.frame.admins import ThemedAdmin
from orchestrator.models import Job


@admin.register(Job)
class JobAdmin(ThemedAdmin[Job]):
    """Read-only, and without the steps' contents, which may be about students."""

    list_display = ["kind", "course", "site", "status", "created_at", "result"]
    list_filter = ["status", "kind", "site"]
    list_select_related = ["course", "site"]
    fields = ["kind", "course", "site", "status", "created_at", "result", "attempt", "finished_at"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        return super().get_queryset(request).defer("contents", "steps")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return False
