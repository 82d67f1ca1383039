"""The concept graph. Every change goes through `knowledge.graph`, which keeps it across rebuilds."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextInputWidget

from console.frame.access import current_course
from console.frame.admins import Row
from console.material.base import MaterialAdmin
from console.material.concept_map import CURRENT
from domain.concepts import Relation
from knowledge import graph
from knowledge.models import Concept, Edge


class GraphAdmin(MaterialAdmin[Row]):
    addable = True
    neighbours = "console/material/concept_pages.html"

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Only the action can tell, under its lock, whether a change is allowed."""
        try:
            return super().changeform_view(request, *args, **kwargs)
        except graph.EditRefused as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
            return HttpResponseRedirect(request.get_full_path())


@admin.register(Concept)
class ConceptAdmin(GraphAdmin[Concept]):
    lead = _("Every term that the tutor found in the material. It tracks what students know of the main topics.")
    list_display = ["name", "core", "hidden", "origin"]
    list_filter = ["core", "hidden"]
    search_fields = ["name"]
    ordering = ["-core", "-centrality", "name"]
    readonly_fields = ["other_names", "core", "introduced_by"]
    actions = ["hide", "show"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Concept]:
        """Not those that have left the material, unless a teacher added them."""
        concepts = super().get_queryset(request).filter(CURRENT).defer("vector")
        is_a_choice = request.resolver_match and request.resolver_match.url_name == "autocomplete"
        return concepts.filter(course=current_course(request), hidden=False) if is_a_choice else concepts

    def get_fields(self, request: HttpRequest, obj: Concept | None = None) -> list[Any]:
        return ["name", "hidden", *self.readonly_fields] if obj else ["course", "name"]

    def save_model(self, request: HttpRequest, obj: Concept, form: "forms.ModelForm[Concept]", change: bool) -> None:
        if not change:
            obj.pk = graph.add_concept(obj.course, obj.name).pk
            if not obj.mentions.exists():
                self.message_user(request, _("Students will see it once the material names it."), messages.WARNING)
            return
        if "name" in form.changed_data:
            graph.rename_concept(obj, form.cleaned_data["name"])
        if "hidden" in form.changed_data:
            graph.hide_concept(obj, hidden=form.cleaned_data["hidden"])

    @admin.display(description=_("other names"))
    def other_names(self, concept: Concept) -> str:
        return ", ".join(concept.aliases) or "-"

    @admin.display(description=_("where it is introduced"))
    def introduced_by(self, concept: Concept) -> str:
        passage = concept.introduction
        return f"{passage.document.title}: {passage.text}" if passage else gettext("No passage names it.")

    @admin.action(description=_("Remove the selected concepts"))
    def hide(self, request: HttpRequest, selected: QuerySet[Concept]) -> None:
        for concept in selected:
            graph.hide_concept(concept)

    @admin.action(description=_("Bring the selected concepts back"))
    def show(self, request: HttpRequest, selected: QuerySet[Concept]) -> None:
        for concept in selected:
            graph.hide_concept(concept, hidden=False)


class EdgeForm(forms.ModelForm[Edge]):
    reason = forms.CharField(
        label=_("Reason"),
        required=False,
        max_length=500,
        widget=UnfoldAdminTextInputWidget,
        help_text=_("Kept as the link’s evidence."),
    )

    def _post_clean(self) -> None:
        """Leave the row alone: `set_edge` checks the pair, and replaces a link that it already has."""


@admin.register(Edge)
class EdgeAdmin(GraphAdmin[Edge]):
    form = EdgeForm
    lead = _("How the concepts bear on each other. Learning paths follow “is needed for” and “expands on”.")
    list_display = ["source", "relation", "target", "origin", "evidence"]
    list_filter = ["relation", "origin"]
    list_select_related = ["source", "target"]
    search_fields = ["source__name", "target__name"]
    ordering = ["source__name", "target__name"]
    autocomplete_fields = ["source", "target"]
    actions = ["reverse", "remove"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Edge]:
        return super().get_queryset(request).filter(removed=False)

    def get_fields(self, request: HttpRequest, obj: Edge | None = None) -> list[Any]:
        return ["source", "relation", "target", "reason", *(["evidence", "origin"] if obj else [])]

    def get_readonly_fields(self, request: HttpRequest, obj: Edge | None = None) -> list[str]:
        return ["source", "target", "evidence", "origin"] if obj else []

    def save_model(self, request: HttpRequest, obj: Edge, form: EdgeForm, change: bool) -> None:
        entered = form.cleaned_data
        relation = Relation(entered["relation"])
        if not change:
            pair = entered["source"], entered["target"]
            replaced = self.get_queryset(request).filter(source__in=pair, target__in=pair).first()
            obj.pk = graph.set_edge(pair[0], relation, pair[1], entered["reason"]).pk
            if replaced:
                notice = _("Two concepts have only one link, so this one replaced “%(link)s”.") % {"link": replaced}
                self.message_user(request, notice, messages.WARNING)
        elif form.has_changed():
            obj.pk = graph.retype_edge(obj, relation, entered["reason"]).pk
        obj.refresh_from_db()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """A link has no related rows."""

    @admin.action(description=_("Reverse the selected links"))
    def reverse(self, request: HttpRequest, selected: QuerySet[Edge]) -> None:
        for edge in selected:
            try:
                graph.reverse_edge(edge)
            except graph.EditRefused as refusal:
                self.message_user(request, f"{edge}: {refusal}", messages.ERROR)

    @admin.action(description=_("Remove the selected links"))
    def remove(self, request: HttpRequest, selected: QuerySet[Edge]) -> None:
        for edge in selected:
            graph.remove_edge(edge)
