"""Registering a server by its address. A command can be named only in the configuration."""

from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from unfold.widgets import (
    UnfoldAdminPasswordWidget,
    UnfoldAdminRadioSelectWidget,
    UnfoldAdminTextInputWidget,
    UnfoldBooleanSwitchWidget,
)

from console.tools.words import MEANINGS
from orchestrator.models.webhooks import validate_address
from toolbox.models import ToolServer
from toolbox.models.servers import TRUST_LEVELS
from toolbox.outside.commands import configured_commands
from toolbox.trust import Trust

MOST_CACHE_MINUTES = 7 * 24 * 60


class CommandForm(forms.ModelForm[ToolServer]):
    """What the console may set for either kind of server."""

    class Meta:
        help_texts = {
            "name": _("Teachers see it, and students see it as the source of what it finds."),
            "authority": _("Where it disagrees with the course’s material, the more trusted one leads."),
            "timeout_seconds": _("After that, the tutor answers without it."),
            "cache_minutes": _("Level A only. With 0, every question is sent again."),
            "identity_argument": _("Level C only. The tutor fills it in with the student’s username."),
            "active": _("Switched off, it is used in no course, and keeps its approvals."),
        }

    def clean_cache_minutes(self) -> int:
        minutes: int = self.cleaned_data["cache_minutes"]
        if minutes > MOST_CACHE_MINUTES:
            raise forms.ValidationError(_("At most %(most)d, which is a week."), params={"most": MOST_CACHE_MINUTES})
        return minutes


class ServerForm(CommandForm):
    address = forms.CharField(
        label=_("Address"),
        max_length=2000,
        validators=[validate_address],
        widget=UnfoldAdminTextInputWidget,
        help_text=_("Its Streamable HTTP endpoint, such as https://library.example.edu/mcp."),
    )
    token = forms.CharField(
        label=_("Bearer token"),
        required=False,
        max_length=4000,
        validators=[RegexValidator(r"\A[!-~]+\Z", _("Paste the token alone: it has no spaces or accents."))],
        widget=UnfoldAdminPasswordWidget(attrs={"autocomplete": "new-password"}),
        help_text=_(
            "If the server needs one. It is never shown again. "
            "Leave it empty to keep the current one, unless you change the address."
        ),
    )
    remove_token = forms.BooleanField(label=_("Remove the token"), required=False, widget=UnfoldBooleanSwitchWidget)
    trust = forms.ChoiceField(
        label=_("Level of trust"),
        initial=Trust.PUBLIC.value,
        choices=[(level.value, TRUST_LEVELS[level]) for level in (Trust.PUBLIC, Trust.LEARNER)],
        widget=UnfoldAdminRadioSelectWidget,
        help_text=format_lazy(
            "<b>A:</b> {}<br><b>C:</b> {}<br>{}",
            MEANINGS[Trust.PUBLIC],
            MEANINGS[Trust.LEARNER],
            _("Level B needs the sandbox, so it is only for commands in ELA_MCP_SERVERS."),
        ),
    )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        # A token belongs to its server, and must not follow a changed address to another host.
        if not (given.get("token") or given.get("remove_token") or "address" in self.changed_data):
            given["token"] = self.instance.token
        site = self.instance.site if self.instance.pk else given.get("site")
        others = ToolServer.objects.filter(site=site).exclude(pk=self.instance.pk)
        name = given.get("name", "") if "name" in self.changed_data else ""
        if name in configured_commands() or others.filter(name=name).exists():
            self.add_error("name", _("Another server has this name."))
        return super().clean() or {}
