"""Outside activities: who may send statements, and what their results bear on."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import ForeignKey, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from console.frame.access import courses_of
from console.frame.admins import CourseScopedAdmin, OwnCourseFilter, Row
from knowledge.models import Concept
from learners.models import XapiActivity, XapiCredential
from learners.xapi.activities import map_activity
from learners.xapi.credentials import issue


class XapiAdmin(CourseScopedAdmin[Row]):
    editable = True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def formfield_for_foreignkey(self, db_field: "ForeignKey[Any, Any]", request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, queryset=courses_of(request).distinct())


@admin.register(XapiCredential)
class XapiCredentialAdmin(XapiAdmin[XapiCredential]):
    list_display = ["name", "course", "key", "created_at", "used_at", "revoked"]
    list_filter = [("course", OwnCourseFilter), "revoked"]
    actions = ["revoke"]

    def get_readonly_fields(self, request: HttpRequest, obj: XapiCredential | None = None) -> list[str]:
        return ["course", "key", "used_at", "revoked"] if obj else []

    def save_model(self, request: HttpRequest, obj: XapiCredential, form: Any, change: bool) -> None:
        if change:
            obj.save(update_fields=form.changed_data)
        else:
            vars(request)["xapi_secret"] = issue(obj)

    def response_add(
        self, request: HttpRequest, obj: XapiCredential, post_url_continue: str | None = None
    ) -> HttpResponse:
        """A page, as a message would put the secret in a cookie."""
        context = {
            **self.admin_site.each_context(request),
            "title": f"Credential for {obj.name}",
            "endpoint": request.build_absolute_uri("/xapi/"),
            "key": obj.key,
            "secret": vars(request)["xapi_secret"],
        }
        return TemplateResponse(request, "console/xapi_credential.html", context)

    @admin.action(description="Revoke the selected credentials")
    def revoke(self, request: HttpRequest, selected: QuerySet[XapiCredential]) -> None:
        self.message_user(request, f"Credentials revoked: {selected.update(revoked=True)}")


class ActivityForm(forms.ModelForm[XapiActivity]):
    def clean(self) -> None:
        course = self.cleaned_data.get("course") or (self.instance.course if self.instance.pk else None)
        if course and any(concept.course_id != course.pk for concept in self.cleaned_data.get("concepts", [])):
            self.add_error("concepts", f"Choose concepts of {course}.")


@admin.register(XapiActivity)
class XapiActivityAdmin(XapiAdmin[XapiActivity]):
    form = ActivityForm
    fields = ["course", "iri", "name", "concepts"]
    list_display = ["__str__", "course", "iri", "bears_on", "by_teacher"]
    list_filter = [("course", OwnCourseFilter), "by_teacher"]
    search_fields = ["name", "iri"]
    autocomplete_fields = ["concepts"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[XapiActivity]:
        return super().get_queryset(request).prefetch_related("concepts")

    def get_readonly_fields(self, request: HttpRequest, obj: XapiActivity | None = None) -> list[str]:
        return ["course", "iri"] if obj else []

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        own = Concept.objects.filter(course__in=courses_of(request))
        return super().formfield_for_manytomany(db_field, request, queryset=own)

    def save_model(self, request: HttpRequest, obj: XapiActivity, form: ActivityForm, change: bool) -> None:
        map_activity(obj, [concept.pk for concept in form.cleaned_data["concepts"]])

    def bears_on(self, activity: XapiActivity) -> str:
        return ", ".join(concept.name for concept in activity.concepts.all()) or "No concept"
