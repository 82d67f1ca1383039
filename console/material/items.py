"""Practice questions: uploading banks, releasing them, and reviewing what code and the chat model wrote."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import reverse

from console.frame.access import courses_of
from console.frame.admins import CourseScopedAdmin, OwnCourseFilter
from console.material.item_forms import BankForm, ItemForm, form_for
from knowledge.readers.source import one_line
from knowledge.sections import Refused
from learners import items
from learners.items import Item
from orchestrator import tasks
from orchestrator.models import Job

_SKIPPED_SHOWN = 50


@admin.register(Item)
class ItemAdmin(CourseScopedAdmin[Item]):
    editable = True
    list_display = ["question", "course", "source", "category", "kind", "standing", "concept"]
    list_filter = [("course", OwnCourseFilter), "source", "state", "category", "retired"]
    list_select_related = ["course", "concept"]
    search_fields = ["name", "content__stem", "category", "concept__name"]
    ordering = ["retired", "source", "category", "pk"]
    readonly_fields = ["source", "category", "standing", "cites"]
    actions = ["approve", "withdraw", "reject"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """Questions are added by uploading a bank."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = BankForm(request.POST, request.FILES) if request.method == "POST" else BankForm()
        _offer(form.fields["course"], courses_of(request).distinct())
        if form.is_valid():
            course, file = form.cleaned_data["course"], form.cleaned_data["file"]
            try:
                imported = items.import_bank(course, one_line(file.name), file.read(items.MAX_BYTES + 1))
            except Refused as refusal:
                form.add_error("file", f"{file.name} {refusal}.")
            else:
                tasks.request_job(Job.Kind.STUDY, course)
                self.message_user(request, f"{file.name}: {imported}.")
                for line in (*(f"Skipped {line}." for line in imported.skipped[:_SKIPPED_SHOWN]), items.EXAM_WARNING):
                    self.message_user(request, line, messages.WARNING)
                listing = reverse("admin:learners_item_changelist")
                return HttpResponseRedirect(f"{listing}?course__id__exact={course.pk}&source__exact=bank")
        context = {"title": "Upload a question bank", "form": form, "warning": items.EXAM_WARNING}
        return TemplateResponse(request, "console/upload_bank.html", self.admin_site.each_context(request) | context)

    def get_fieldsets(self, request: HttpRequest, obj: Item | None = None) -> Any:
        key = {"fields": form_for(obj).lines if obj else [], "description": "Empty an answer to remove it."}
        return [
            (None, {"fields": ["source", "category", "standing", "state", "concept", "cites", "stem"]}),
            ("Answers", key),
            (None, {"fields": ["explanation"]}),
        ]

    def get_form(self, request: HttpRequest, obj: Item | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs, form=form_for(obj) if obj else ItemForm)
        if obj:
            in_material = Q(introduction__isnull=False) | Q(pk=obj.concept_id)
            _offer(
                form.base_fields["concept"], obj.course.concepts.filter(in_material).defer("vector").order_by("name")
            )
        return form

    def save_model(self, request: HttpRequest, obj: Item, form: ItemForm, change: bool) -> None:
        if form.is_reworded:
            items.edit(obj, form.exercise, form.cleaned_data["explanation"])
        if "concept" in form.changed_data:
            items.choose_concept(obj, form.cleaned_data["concept"])
        if "state" in form.changed_data:
            items.decide(Item.objects.filter(pk=obj.pk), form.cleaned_data["state"])

    def question(self, item: Item) -> str:
        return str(item)

    def kind(self, item: Item) -> str:
        return str(item.content["kind"]).replace("_", " or ")

    def standing(self, item: Item) -> str:
        return items.standing_of(item)

    def cites(self, item: Item) -> str:
        return f"{item.passage.document.title}: {item.passage.text}" if item.passage else "No passage"

    @admin.action(description="Release or approve the selected questions")
    def approve(self, request: HttpRequest, selected: QuerySet[Item]) -> None:
        self.message_user(request, f"Released or approved: {items.decide(selected, Item.State.APPROVED)}.")

    @admin.action(description="Withdraw the selected bank questions")
    def withdraw(self, request: HttpRequest, selected: QuerySet[Item]) -> None:
        self.message_user(request, f"Withdrawn: {items.withdraw(selected)}.")

    @admin.action(description="Reject the selected questions")
    def reject(self, request: HttpRequest, selected: QuerySet[Item]) -> None:
        self.message_user(request, f"Rejected: {items.decide(selected, Item.State.REJECTED)}.")


def _offer(field: forms.Field, rows: QuerySet[Any]) -> None:
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = rows
