from django import forms
from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from console.frame.admins import CourseScopedAdmin, OwnCourseFilter
from courses.access import describe_audience
from knowledge.ingest import amend
from knowledge.models import Document

EDITABLE = ["authority", "author", "year"]


@admin.register(Document)
class DocumentAdmin(CourseScopedAdmin[Document]):
    editable = True
    list_display = ["title", "name", "course", "seen_by", "authority", "passage_count", "changed_at"]
    list_filter = ["authority", ("course", OwnCourseFilter)]
    list_select_related = ["course"]
    search_fields = ["title", "name"]
    ordering = ["course", "position", "key"]
    readonly_fields = ["title", "name", "course", "seen_by", "changed_at", "omissions"]
    fields = [*readonly_fields, *EDITABLE]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Document]:
        return super().get_queryset(request).annotate(passage_count=Count("passages"))

    @admin.display(description="passages", ordering="passage_count")
    def passage_count(self, document: Document) -> int:
        return int(vars(document)["passage_count"])

    @admin.display(description="who may see it", ordering="audience")
    def seen_by(self, document: Document) -> str:
        return describe_audience(document.audience)

    def save_model(self, request: HttpRequest, obj: Document, form: forms.ModelForm[Document], change: bool) -> None:
        """Saving the whole row could undo a sync that has just restricted it."""
        amend(Document.objects.get(pk=obj.pk), **{field: form.cleaned_data[field] for field in EDITABLE})
