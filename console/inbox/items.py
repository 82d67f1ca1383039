"""Who sees which items, and the routes to their pages."""

from typing import Any
from uuid import UUID

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from console.frame.access import current_course, is_operator, may_edit, students_of
from console.frame.admins import CourseScopedAdmin
from console.inbox.flags import flag_page
from console.inbox.handoffs import INBOX, handoff_page, reply_came_too_late, shared_file
from console.inbox.listing import KIND, export, listing
from courses.models import Course, InboxItem
from courses.staff import posts_of
from orchestrator.inbox import Inbox, items_seen_from


def inbox_of(request: HttpRequest) -> QuerySet[InboxItem]:
    """A student hands a conversation to their teachers, so being an operator is not enough to read it."""
    own = items_seen_from(posts_of(request.user.pk or 0))
    if is_operator(request):
        return InboxItem.objects.filter(~Q(kind=InboxItem.Kind.HANDOFF) | Q(pk__in=own))
    return own


def count_open(request: HttpRequest, course: Course) -> int:
    return sum(Inbox(course, inbox_of(request), students_of(request)).counts().values())


@admin.register(InboxItem)
class InboxAdmin(CourseScopedAdmin[InboxItem]):
    def get_queryset(self, request: HttpRequest) -> QuerySet[InboxItem]:
        return inbox_of(request).select_related("course", "student")

    def get_urls(self) -> list[URLPattern]:
        download = self.admin_site.admin_view(self.download)
        return [path("<int:item_id>/files/<uuid:file_id>", download, name="shared_file"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        context = self.admin_site.each_context(request) | {"title": _("Inbox")}
        if course := current_course(request):
            inbox = Inbox(course, inbox_of(request), students_of(request), done="done" in request.GET)
            if "csv" in request.GET:
                return export(inbox, request.GET.get(KIND, ""))
            context |= listing(inbox, request.GET.get(KIND, ""), request.GET.get("page"))
        return TemplateResponse(request, "console/inbox/list.html", context)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        item, action = self.get_object(request, object_id), request.POST.get("action")
        if item is None and action == "reply":
            return reply_came_too_late(request)
        if item is None:
            raise Http404
        may_close = item.student is not None or may_edit(request, item.course)
        if action in ("close", "reopen"):
            if not may_close:
                raise PermissionDenied
            InboxItem.objects.filter(pk=item.pk).update(resolved=action == "close")
            self.message_user(request, _("Moved to Done.") if action == "close" else _("It is open again."))
            return redirect(INBOX)
        if item.kind == InboxItem.Kind.HANDOFF:
            return handoff_page(request, item)
        return flag_page(request, item, may_close=may_close)

    def download(self, request: HttpRequest, item_id: int, file_id: UUID) -> HttpResponseBase:
        return shared_file(request, get_object_or_404(inbox_of(request), pk=item_id), file_id)
