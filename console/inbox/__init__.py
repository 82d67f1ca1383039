from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.inbox import conflicts, items
from courses.models import InboxItem
from knowledge.models import Conflict

__all__ = ["SECTION", "conflicts", "items"]

SECTION = Section(_("Inbox"), "inbox", [Tab(_("Inbox"), InboxItem), Tab(_("Conflicting sources"), Conflict)])
