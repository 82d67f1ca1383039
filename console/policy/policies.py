"""A course's teaching policy: what it has learnt, and every way to overrule it."""

import json
from typing import Any

from django.contrib import admin, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_POST

from console.frame.admins import CourseScopedAdmin
from console.policy.policy_form import BAN_FIELDS, PIN_FIELDS, PolicyForm
from courses.models import Course
from rl import controls
from rl.gain import describe_gain
from rl.models import Policy
from rl.overview import overview
from rl.watching import logged_reactions

MOST_REACTIONS_READ = 20_000
MOST_SNAPSHOTS_SHOWN = 20


class NothingChosen(Exception):
    pass


@admin.register(Policy)
class PolicyAdmin(CourseScopedAdmin[Policy]):
    editable = True
    form = PolicyForm
    list_display = ["course", "mode", "trial_cap", "frozen"]
    list_select_related = ["course"]
    fieldsets = [
        ("Learning", {"fields": ["mode", "trial_cap", "frozen", "shares_evidence"]}),
        ("Pin a strategy", {"fields": list(PIN_FIELDS.values())}),
        ("Ban strategies", {"fields": list(BAN_FIELDS.values()), "classes": ["bans"]}),
        ("The gate", {"fields": ["gate_feedback", "gate_margin"], "classes": ["collapse"]}),
    ]

    class Media:
        css = {"all": ["console/policy.css"]}

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.change_table))
        return [path("<int:course_id>/table/", view, name="rl_policy_table"), *super().get_urls()]

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        saved = Policy.objects.select_related("course").get(pk=context["original"].pk)  # not what a refused form holds
        context |= {
            "title": "How the tutor chooses to teach",
            "gain": describe_gain(logged_reactions(saved.pk, most=MOST_REACTIONS_READ)),
            "overview": overview(saved),
            "footprints": [(json.dumps(key), key, value) for key, value in controls.footprints(saved.course).items()],
            "snapshots": saved.course.policy_snapshots.defer("cells")[:MOST_SNAPSHOTS_SHOWN],
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Policy, form: Any, change: bool) -> None:
        controls.save_settings(obj)

    def construct_change_message(self, request: HttpRequest, form: Any, formsets: Any, add: bool = False) -> Any:
        """The history gives the new values, and not only the fields' names."""
        changes = (f"{form[name].label}: {_in_words(form.cleaned_data[name])}." for name in form.changed_data)
        return " ".join(changes) or "Nothing changed."

    def change_table(self, request: HttpRequest, course_id: int) -> HttpResponse:
        policy = self.get_object(request, str(course_id))
        if policy is None:
            raise Http404
        try:
            done = _change_table(policy.course, request)
        except NothingChosen as lack:
            self.message_user(request, str(lack), messages.ERROR)
        else:
            self.log_change(request, policy, done)
            self.message_user(request, done)
        return redirect("admin:rl_policy_change", course_id)


def _change_table(course: Course, request: HttpRequest) -> str:
    author, sent = request.user.get_username(), request.POST
    if "snapshot" in sent:
        note = " ".join(sent.get("note", "").replace("\0", "").split())
        return f"Saved the table as snapshot {controls.take_snapshot(course, note, author).pk}."
    if "reset" in sent:
        return f"Reset the table. The old one is snapshot {controls.reset(course, author).pk}."
    if "age" in sent:
        versions = [
            version for version in controls.footprints(course) if json.dumps(version) in sent.getlist("version")
        ]
        if not versions:
            raise NothingChosen("Tick the evidence to age out.")
        return f"Aged out old evidence. The old table is snapshot {controls.age_out(course, versions, author).pk}."
    snapshots = {str(snapshot.pk): snapshot for snapshot in course.policy_snapshots.defer("cells")}
    if snapshot := snapshots.get(sent.get("restore", "")):
        return f"Restored snapshot {snapshot.pk}. The old table is snapshot {controls.restore(snapshot, author).pk}."
    raise NothingChosen("This course has no such snapshot.")


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (", ".join(value) if isinstance(value, list) else str(value)) or "none"
