from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.students import paths, risk
from learners.models import LearningPath, RiskAlert

__all__ = ["SECTION", "paths", "risk"]

SECTION = Section(_("Students"), "group", [Tab(_("At risk"), RiskAlert), Tab(_("Learning paths"), LearningPath)])
