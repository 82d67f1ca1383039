"""The list of files, and each one's page with what the tutor read."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from console.frame.access import current_course
from console.frame.exports import csv_response
from console.frame.translating import translated
from console.material.base import MaterialAdmin
from console.material.indexing import indexing_of, state_of
from console.material.uploading import FILE_AUTHORITIES, set_exclusion
from console.material.wording import audience_in_words
from knowledge.ingest import amend
from knowledge.models import Document

EDITABLE = ["authority", "author", "year"]
PASSAGES_A_PAGE = 50


@admin.register(Document)
class DocumentAdmin(MaterialAdmin[Document]):
    list_display = ["title", "name", "state", "seen_by", "authority", "passage_count"]
    list_filter = ["authority"]
    search_fields = ["title", "name"]
    ordering = ["position", "key"]
    readonly_fields = ["name", "state", "seen_by", "changed_at"]
    fields = [("name", "state"), ("seen_by", "changed_at"), "authority", ("author", "year")]
    actions = ["keep_out", "let_in"]
    list_before_template = "console/material/files.html"
    change_form_outer_before_template = "console/material/file_actions.html"
    change_form_outer_after_template = "console/material/passages.html"

    class Media:
        js = ["console/material.js"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Document]:
        return super().get_queryset(request).annotate(passage_count=Count("passages"))

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        course = current_course(request)
        if course and "csv" in request.GET:
            return self._export(request)
        return super().changelist_view(request, {"indexing": course and indexing_of(course)})

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        document: Document = context["original"]
        passages = document.passages.only("document", "headings", "locator", "text").order_by("position")
        context |= {
            "page": Paginator(passages, PASSAGES_A_PAGE).get_page(request.GET.get("page")),
            "upload": document.course.uploads.filter(key=document.key).defer("data").first(),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def get_form(self, request: HttpRequest, obj: Document | None = None, change: bool = False, **kwargs: Any) -> Any:
        """Only the inbox makes a correction."""
        form = super().get_form(request, obj, change, **kwargs)
        if obj and obj.authority in dict(FILE_AUTHORITIES) and "authority" in form.base_fields:
            form.base_fields["authority"].choices = FILE_AUTHORITIES
        return form

    def save_model(self, request: HttpRequest, obj: Document, form: forms.ModelForm[Document], change: bool) -> None:
        """Saving the whole row could undo a sync that has just restricted it."""
        amend(Document.objects.get(pk=obj.pk), **{field: form.cleaned_data[field] for field in EDITABLE})

    @admin.display(description=_("passages"), ordering="passage_count")
    def passage_count(self, document: Document) -> int:
        return int(vars(document)["passage_count"])

    @admin.display(description=_("who may see it"), ordering="audience")
    def seen_by(self, document: Document) -> str:
        return audience_in_words(document.audience)

    @admin.display(description=_("state"))
    def state(self, document: Document) -> str:
        return format_html('<span class="badge {1}">{0}</span>', *state_of(document))

    @admin.action(description=_("Exclude the selected files from the tutor"))
    def keep_out(self, request: HttpRequest, selected: QuerySet[Document]) -> None:
        if documents := list(selected):
            set_exclusion(request, documents[0].course, documents, excluded=True)

    @admin.action(description=_("Let the tutor use the selected files again"))
    def let_in(self, request: HttpRequest, selected: QuerySet[Document]) -> None:
        if documents := list(selected):
            set_exclusion(request, documents[0].course, documents, excluded=False)

    def _export(self, request: HttpRequest) -> HttpResponse:
        header = [_("title"), _("file"), _("state"), _("who may see it"), _("authority"), _("passages"), _("Left out")]
        rows = (
            (
                row.title,
                row.name,
                state_of(row)[0],
                self.seen_by(row),
                row.get_authority_display(),
                self.passage_count(row),
                translated(row.omissions),
            )
            for row in self.get_queryset(request)
        )
        return csv_response("files", header, rows)
