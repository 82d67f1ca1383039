from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path

from console.frame.access import courses_of
from console.frame.admins import CourseScopedAdmin, OwnCourseFilter
from console.inbox.handoffs import handoff_page, reply_came_too_late, shared_file
from courses.access import courses_taught_by
from courses.models import InboxItem

_NAMED = (InboxItem.Kind.WELLBEING, InboxItem.Kind.HANDOFF)


def inbox_of(request: HttpRequest) -> QuerySet[InboxItem]:
    """A student hands a conversation to their teachers, so being an operator is not enough to read it."""
    handed_to_me = Q(course__in=courses_taught_by(request.user.pk or 0), handoff__conversation__deleted_at=None)
    return InboxItem.objects.filter(~Q(kind=InboxItem.Kind.HANDOFF) | handed_to_me, course__in=courses_of(request))


@admin.register(InboxItem)
class InboxAdmin(CourseScopedAdmin[InboxItem]):
    editable = True
    list_display = ["kind", "course", "who", "created_at", "resolved"]
    list_filter = ["resolved", "kind", ("course", OwnCourseFilter)]
    list_select_related = ["course", "student"]
    readonly_fields = ["kind", "course", "who", "created_at", "note"]
    fields = [*readonly_fields, "resolved"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[InboxItem]:
        return inbox_of(request)

    def get_urls(self) -> list[URLPattern]:
        download = self.admin_site.admin_view(self.download)
        return [path("<int:item_id>/files/<uuid:file_id>", download, name="shared_file"), *super().get_urls()]

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        item = self.get_object(request, object_id)
        if item and item.kind == InboxItem.Kind.HANDOFF:
            return handoff_page(request, item)
        if item is None and request.POST.get("action") == "reply":
            return reply_came_too_late(request)
        return super().change_view(request, object_id, form_url, extra_context)

    def download(self, request: HttpRequest, item_id: int, file_id: UUID) -> HttpResponseBase:
        return shared_file(get_object_or_404(inbox_of(request), pk=item_id), file_id)

    @admin.display(description="student")
    def who(self, item: InboxItem) -> str:
        """Staff must be able to reach a student who asks or may be in danger; a withheld reply needs no name."""
        if item.student is None:
            return "-"
        return item.student.username if item.kind in _NAMED else "not shown"
