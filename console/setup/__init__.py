from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.setup import courses
from courses.models import Course

__all__ = ["SECTION", "courses"]

SECTION = Section(_("Settings"), "settings", [Tab(_("Settings"), Course)])
