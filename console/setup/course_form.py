from typing import Any

from django import forms
from django.utils.translation import gettext as _

from courses.models import Course, Site


def operators_quotas(site: Site) -> dict[str, int]:
    return {"messages_per_day": site.quota_a_day, "messages_per_minute": site.quota_a_minute}


class CourseForm(forms.ModelForm[Course]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, limit in operators_quotas(self.instance.site).items():
            if field := self.fields.get(name):
                field.help_text = _("Leave it empty for the institution’s limit, which is %(limit)d.") % {
                    "limit": limit
                }
        if contacts := self.fields.get("support_contacts"):
            contacts.widget.attrs["rows"] = 3

    def clean(self) -> None:
        super().clean()
        for name, limit in operators_quotas(self.instance.site).items():
            if (self.cleaned_data.get(name) or 0) > limit:
                self.add_error(name, _("It cannot be above the institution’s limit of %(limit)d.") % {"limit": limit})
