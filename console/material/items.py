"""Practice questions: uploading banks, releasing them, and reviewing what code and the chat model wrote."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from console.frame.access import current_course, editable_courses_of
from console.material.base import MaterialAdmin
from console.material.item_forms import BankForm, ItemForm, form_for
from console.material.wording import KINDS, STANDINGS, refusal
from knowledge.readers.source import one_line
from knowledge.sections import Refused
from learners import items
from learners.items import Item
from orchestrator import tasks
from orchestrator.models import Job

_SKIPPED_SHOWN = 50
_EXAM_WARNING = _("An export holds the whole bank, exam questions included. Release only what students may practise.")


@admin.register(Item)
class ItemAdmin(MaterialAdmin[Item]):
    addable = True
    lead = _(
        "What students practise with: your question banks, and questions written from the material. A bank’s "
        "questions are used only once you release them."
    )
    neighbours = "console/material/question_pages.html"
    list_display = ["question", "source", "category", "kind", "standing", "concept"]
    list_filter = ["source", "state", "category", "retired"]
    list_select_related = ["course", "concept"]
    search_fields = ["name", "content__stem", "category", "concept__name"]
    ordering = ["retired", "source", "category", "pk"]
    readonly_fields = ["source", "category", "standing", "cites", "wording"]
    actions = ["approve", "withdraw", "reject"]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        """Questions are added by uploading a bank."""
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = BankForm(request.POST or None, request.FILES or None, initial={"course": current_course(request)})
        _offer(form.fields["course"], editable_courses_of(request).distinct())
        if form.is_valid():
            course, file = form.cleaned_data["course"], form.cleaned_data["file"]
            try:
                imported = items.import_bank(course, one_line(file.name), file.read(items.MAX_BYTES + 1))
            except Refused as cause:
                form.add_error("file", refusal(file.name, cause))
            else:
                tasks.request_job(Job.Kind.STUDY, course)
                counts = {"added": imported.added, "updated": imported.updated, "skipped": len(imported.skipped)}
                told = _("%(added)d added, %(updated)d updated, %(skipped)d skipped.") % counts
                self.message_user(request, f"{file.name}: {told}")
                skipped = (_("Skipped %(what)s.") % {"what": line} for line in imported.skipped[:_SKIPPED_SHOWN])
                for line in (*skipped, str(_EXAM_WARNING)):
                    self.message_user(request, line, messages.WARNING)
                listing = reverse("admin:learners_item_changelist")
                return HttpResponseRedirect(f"{listing}?source__exact=bank")
        context = {"title": _("Upload a question bank"), "form": form, "warning": _EXAM_WARNING}
        return TemplateResponse(
            request, "console/material/upload_bank.html", self.admin_site.each_context(request) | context
        )

    def get_fieldsets(self, request: HttpRequest, obj: Item | None = None) -> Any:
        if not self.may_change(request):
            return [
                (None, {"fields": ["source", "category", "standing", "concept", "cites", "wording", "explanation"]})
            ]
        key = {"fields": form_for(obj).answer_fields if obj else [], "description": _("Empty an answer to remove it.")}
        return [
            (None, {"fields": ["source", ("category", "standing"), ("state", "concept"), "cites", "stem"]}),
            (_("Answers"), key),
            (None, {"fields": ["explanation"]}),
        ]

    def get_form(self, request: HttpRequest, obj: Item | None = None, change: bool = False, **kwargs: Any) -> Any:
        form = super().get_form(request, obj, change, **kwargs, form=form_for(obj) if obj else ItemForm)
        if obj and "concept" in form.base_fields:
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

    @admin.display(description=_("question"))
    def question(self, item: Item) -> str:
        return str(item)

    @admin.display(description=_("kind"))
    def kind(self, item: Item) -> str:
        return str(KINDS[item.content["kind"]])

    @admin.display(description=_("state"))
    def standing(self, item: Item) -> str:
        return str(STANDINGS[items.standing_of(item)])

    @admin.display(description=_("question"))
    def wording(self, item: Item) -> str:
        exercise = item.exercise
        lines = (f"{line.value} ({line.credit:.0%}) {line.feedback}" for line in items.key_lines(exercise))
        return "\n".join([exercise.stem, *lines])

    @admin.display(description=_("source passage"))
    def cites(self, item: Item) -> str:
        return f"{item.passage.document.title}: {item.passage.text}" if item.passage else gettext("No passage")

    @admin.action(description=_("Release or approve the selected questions"))
    def approve(self, request: HttpRequest, selected: QuerySet[Item]) -> None:
        self.message_user(
            request, _("Released or approved: %(count)d.") % {"count": items.decide(selected, Item.State.APPROVED)}
        )

    @admin.action(description=_("Withdraw the selected bank questions"))
    def withdraw(self, request: HttpRequest, selected: QuerySet[Item]) -> None:
        self.message_user(request, _("Withdrawn: %(count)d.") % {"count": items.withdraw(selected)})

    @admin.action(description=_("Reject the selected questions"))
    def reject(self, request: HttpRequest, selected: QuerySet[Item]) -> None:
        self.message_user(request, _("Rejected: %(count)d.") % {"count": items.decide(selected, Item.State.REJECTED)})


def _offer(field: forms.Field, rows: QuerySet[Any]) -> None:
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = rows
