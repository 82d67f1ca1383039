from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext as _

from courses.models import Course


def operators_quotas() -> dict[str, int]:
    return {"messages_per_day": settings.MESSAGES_PER_DAY, "messages_per_minute": settings.MESSAGES_PER_MINUTE}


class CourseForm(forms.ModelForm[Course]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, limit in operators_quotas().items():
            if field := self.fields.get(name):
                field.help_text = _("Leave it empty for the institution’s limit, which is %(limit)d.") % {
                    "limit": limit
                }
        if contacts := self.fields.get("support_contacts"):
            contacts.widget.attrs["rows"] = 3

    def clean(self) -> None:
        super().clean()
        for name, limit in operators_quotas().items():
            if (self.cleaned_data.get(name) or 0) > limit:
                self.add_error(name, _("It cannot be above the institution’s limit of %(limit)d.") % {"limit": limit})
