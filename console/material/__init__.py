from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.material import concepts, documents, graded, items, quiz_map, xapi
from knowledge.models import Concept, Document

__all__ = ["SECTION", "concepts", "documents", "graded", "items", "quiz_map", "xapi"]

SECTION = Section(_("Material"), "library_books", [Tab(_("Files"), Document), Tab(_("Concepts"), Concept)])
