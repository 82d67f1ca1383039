"""What the lists and forms of this section share."""

from typing import Any

from django import forms
from django.db.models import ForeignKey, QuerySet
from django.http import HttpRequest, HttpResponse
from django_stubs_ext import StrOrPromise

from console.frame.access import current_course, editable_courses_of
from console.frame.admins import CourseScopedAdmin, Row
from knowledge.models import Concept


class MaterialAdmin(CourseScopedAdmin[Row]):
    """New rows go to the course that was open when the form was drawn, and offer only its concepts."""

    editable = True
    addable = False
    lead: StrOrPromise = ""
    neighbours = ""  # the template that links to the other pages of its tab
    list_before_template = "console/material/lead.html"

    class Media:
        css = {"all": ["console/material.css"]}

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.addable and self.may_change(request)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        name = str(self.opts.verbose_name_plural)
        title = name if name.startswith("xAPI") else name.capitalize()
        context = {"title": title, "may_edit": self.may_change(request), **(extra_context or {})}
        response: HttpResponse = super().changelist_view(request, context)
        return response

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name != "course":
            return super().formfield_for_dbfield(db_field, request, **kwargs)
        courses = editable_courses_of(request).distinct()
        return forms.ModelChoiceField(courses, initial=current_course(request), widget=forms.HiddenInput)

    def formfield_for_foreignkey(self, db_field: "ForeignKey[Any, Any]", request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, queryset=concepts_here(request))

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_manytomany(db_field, request, queryset=concepts_here(request))

    def get_form(self, request: HttpRequest, obj: Row | None = None, change: bool = False, **kwargs: Any) -> Any:
        """Concepts are edited on their own pages, not in a pop-up beside each field."""
        form = super().get_form(request, obj, change, **kwargs)
        for widget in (field.widget for field in form.base_fields.values()):
            widget.can_add_related = widget.can_change_related = widget.can_view_related = False
        return form


def concepts_here(request: HttpRequest) -> QuerySet[Concept]:
    return Concept.objects.filter(course=current_course(request)).defer("vector").order_by("name")
