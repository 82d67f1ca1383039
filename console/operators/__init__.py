from django.contrib.auth.models import Group, User
from django.utils.translation import gettext_lazy as _

from chat.models import LtiInvitation, LtiRegistration
from console.frame.sections import Section, Tab
from console.operators import accounts, jobs, lti, sites
from courses.models import AccessToken, Enrolment, Site
from orchestrator.models import Job

__all__ = ["SECTION", "accounts", "jobs", "lti", "sites"]

SECTION = Section(
    _("Operations"),
    "dns",
    [
        Tab(_("Sites"), Site),
        Tab(_("Models"), "console-models", for_operators=True),
        Tab(_("Jobs"), Job),
        Tab(_("Enrolments"), Enrolment),
        Tab(_("Access tokens"), AccessToken),
        Tab(_("LTI links"), LtiInvitation),
        Tab(_("LTI registrations"), LtiRegistration),
        Tab(_("Users"), User),
        Tab(_("Permission groups"), Group),
    ],
)
