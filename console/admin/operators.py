"""Pages under Django's ordinary permissions, which teachers do not have."""

from django.contrib import admin
from django.http import HttpRequest

from courses.models import AccessToken, Enrolment, Site


@admin.register(Site)
class SiteAdmin(admin.ModelAdmin[Site]):
    list_display = ["name", "slug", "time_zone"]


@admin.register(Enrolment)
class EnrolmentAdmin(admin.ModelAdmin[Enrolment]):
    list_display = ["person", "course", "role", "active"]
    list_filter = ["course", "role", "active"]
    search_fields = ["person__username"]
    readonly_fields = ["person", "course"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(AccessToken)
class AccessTokenAdmin(admin.ModelAdmin[AccessToken]):
    list_display = ["enrolment", "created_at", "expires_at", "revoked"]
    list_select_related = ["enrolment__person", "enrolment__course"]
    search_fields = ["enrolment__person__username"]
    readonly_fields = ["enrolment"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
