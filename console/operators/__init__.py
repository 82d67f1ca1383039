from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.operators import lti, sites
from courses.models import Enrolment, Site

__all__ = ["SECTION", "lti", "sites"]

SECTION = Section(_("Operations"), "dns", [Tab(_("Sites"), Site), Tab(_("Enrolments"), Enrolment)])
