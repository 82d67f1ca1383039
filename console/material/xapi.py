"""Outside activities: who may send statements, and what their results bear on."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from console.frame.admins import Row
from console.material.base import MaterialAdmin
from learners.models import XapiActivity, XapiCredential
from learners.xapi.activities import map_activity
from learners.xapi.credentials import issue


class XapiAdmin(MaterialAdmin[Row]):
    addable = True
    neighbours = "console/material/xapi_pages.html"


@admin.register(XapiCredential)
class XapiCredentialAdmin(XapiAdmin[XapiCredential]):
    lead = _("Each outside system needs a credential to report results to this course.")
    list_display = ["name", "key", "created_at", "used_at", "revoked"]
    list_filter = ["revoked"]
    actions = ["revoke"]

    def get_readonly_fields(self, request: HttpRequest, obj: XapiCredential | None = None) -> list[str]:
        return ["key", "used_at", "revoked"] if obj else []

    def get_fields(self, request: HttpRequest, obj: XapiCredential | None = None) -> list[Any]:
        return ["name", "mail_domain", *(self.get_readonly_fields(request, obj) or ["course"])]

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
            "title": _("Credential for %(name)s") % {"name": obj.name},
            "endpoint": request.build_absolute_uri("/xapi/"),
            "key": obj.key,
            "secret": vars(request)["xapi_secret"],
        }
        return TemplateResponse(request, "console/material/xapi_credential.html", context)

    @admin.action(description=_("Revoke the selected credentials"))
    def revoke(self, request: HttpRequest, selected: QuerySet[XapiCredential]) -> None:
        self.message_user(request, _("Credentials revoked: %(count)d") % {"count": selected.update(revoked=True)})


class ActivityForm(forms.ModelForm[XapiActivity]):
    def clean(self) -> None:
        course = self.cleaned_data.get("course") or (self.instance.course if self.instance.pk else None)
        if course and any(concept.course_id != course.pk for concept in self.cleaned_data.get("concepts", [])):
            self.add_error("concepts", _("Choose concepts of %(course)s.") % {"course": course})


@admin.register(XapiActivity)
class XapiActivityAdmin(XapiAdmin[XapiActivity]):
    form = ActivityForm
    lead = _(
        "Labs, simulators and other systems can report students’ results by xAPI, a standard for this. Choose "
        "which concepts each activity counts towards."
    )
    list_display = ["__str__", "iri", "bears_on", "by_teacher"]
    list_filter = ["by_teacher"]
    search_fields = ["name", "iri"]
    autocomplete_fields = ["concepts"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[XapiActivity]:
        return super().get_queryset(request).prefetch_related("concepts")

    def get_readonly_fields(self, request: HttpRequest, obj: XapiActivity | None = None) -> list[str]:
        return ["iri"] if obj else []

    def get_fields(self, request: HttpRequest, obj: XapiActivity | None = None) -> list[Any]:
        return [*([] if obj else ["course"]), "iri", "name", "concepts"]

    def save_model(self, request: HttpRequest, obj: XapiActivity, form: ActivityForm, change: bool) -> None:
        map_activity(obj, [concept.pk for concept in form.cleaned_data["concepts"]])

    @admin.display(description=_("counts towards"))
    def bears_on(self, activity: XapiActivity) -> str:
        return ", ".join(concept.name for concept in activity.concepts.all()) or gettext("No concept")
