"""The concept graph. Every change goes through `knowledge.graph`, which keeps it across rebuilds."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import ForeignKey, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from console.frame.access import courses_of
from console.frame.admins import CourseScopedAdmin, OwnCourseFilter, Row
from domain.concepts import Relation
from knowledge import graph
from knowledge.models import Concept, Edge, Origin


class GraphAdmin(CourseScopedAdmin[Row]):
    editable = True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Only the action can tell, under its lock, whether a change is allowed."""
        try:
            return super().changeform_view(request, *args, **kwargs)
        except graph.EditRefused as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
            return HttpResponseRedirect(request.get_full_path())


@admin.register(Concept)
class ConceptAdmin(GraphAdmin[Concept]):
    list_display = ["name", "course", "core", "centrality", "hidden", "origin"]
    list_filter = [("course", OwnCourseFilter), "core", "hidden"]
    search_fields = ["name"]
    ordering = ["-core", "-centrality", "name"]
    readonly_fields = ["other_names", "core", "centrality", "introduced_by"]
    actions = ["hide", "show"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Concept]:
        """Not those that have left the material, unless a teacher added them."""
        concepts = super().get_queryset(request).defer("vector")
        return concepts.filter(introduction__isnull=False) | concepts.filter(origin=Origin.TEACHER)

    def get_fields(self, request: HttpRequest, obj: Concept | None = None) -> list[Any]:
        return ["name", "hidden", *self.readonly_fields] if obj else ["course", "name"]

    def formfield_for_foreignkey(self, db_field: "ForeignKey[Any, Any]", request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, queryset=courses_of(request).distinct())

    def save_model(self, request: HttpRequest, obj: Concept, form: "forms.ModelForm[Concept]", change: bool) -> None:
        if not change:
            obj.pk = graph.add_concept(obj.course, obj.name).pk
            if not obj.mentions.exists():
                self.message_user(request, "Students will see it once the material names it.", messages.WARNING)
            return
        if "name" in form.changed_data:
            graph.rename_concept(obj, form.cleaned_data["name"])
        if "hidden" in form.changed_data:
            graph.hide_concept(obj, hidden=form.cleaned_data["hidden"])

    def other_names(self, concept: Concept) -> str:
        return ", ".join(concept.aliases) or "None"

    def introduced_by(self, concept: Concept) -> str:
        passage = concept.introduction
        return f"{passage.document.title}: {passage.text}" if passage else "No passage names it."

    @admin.action(description="Hide the selected concepts")
    def hide(self, request: HttpRequest, selected: QuerySet[Concept]) -> None:
        for concept in selected:
            graph.hide_concept(concept)

    @admin.action(description="Show the selected concepts again")
    def show(self, request: HttpRequest, selected: QuerySet[Concept]) -> None:
        for concept in selected:
            graph.hide_concept(concept, hidden=False)


class EdgeForm(forms.ModelForm[Edge]):
    reason = forms.CharField(required=False, max_length=500, help_text="Kept as the link's evidence.")

    def _post_clean(self) -> None:
        """Leave the row alone: `set_edge` checks the pair, and replaces a link that it already has."""


@admin.register(Edge)
class EdgeAdmin(GraphAdmin[Edge]):
    form = EdgeForm
    list_display = ["source", "relation", "target", "course", "origin", "evidence"]
    list_filter = [("course", OwnCourseFilter), "relation", "origin"]
    list_select_related = ["source", "target", "course"]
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

    def formfield_for_foreignkey(self, db_field: "ForeignKey[Any, Any]", request: HttpRequest, **kwargs: Any) -> Any:
        own = Concept.objects.filter(course__in=courses_of(request))
        return super().formfield_for_foreignkey(db_field, request, queryset=own)

    def save_model(self, request: HttpRequest, obj: Edge, form: EdgeForm, change: bool) -> None:
        entered = form.cleaned_data
        relation = Relation(entered["relation"])
        if not change:
            pair = entered["source"], entered["target"]
            replaced = self.get_queryset(request).filter(source__in=pair, target__in=pair).first()
            obj.pk = graph.set_edge(pair[0], relation, pair[1], entered["reason"]).pk
            if replaced:
                notice = f"Two concepts have only one link, so this one replaced “{replaced}”."
                self.message_user(request, notice, messages.WARNING)
        elif form.has_changed():
            obj.pk = graph.retype_edge(obj, relation, entered["reason"]).pk
        obj.refresh_from_db()

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """A link has no related rows."""

    @admin.action(description="Reverse the selected links")
    def reverse(self, request: HttpRequest, selected: QuerySet[Edge]) -> None:
        for edge in selected:
            try:
                graph.reverse_edge(edge)
            except graph.EditRefused as refusal:
                self.message_user(request, f"{edge}: {refusal}", messages.ERROR)

    @admin.action(description="Remove the selected links")
    def remove(self, request: HttpRequest, selected: QuerySet[Edge]) -> None:
        for edge in selected:
            graph.remove_edge(edge)
