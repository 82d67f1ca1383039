from django.urls import path
from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.material import concepts, documents, graded, items, quiz_map, xapi
from console.material.concept_map import ConceptMap
from console.material.quality import QualityExport, QualityPage
from console.material.review import ReviewPage
from console.material.uploading import FileActions, UploadPage
from knowledge.models import Concept, Document, Edge
from learners.models import GradedWork, Item, QuizQuestion, XapiActivity, XapiCredential

__all__ = ["SECTION", "concepts", "documents", "graded", "items", "quiz_map", "xapi"]

SECTION = Section(
    _("Material"),
    "library_books",
    tabs=[
        Tab(_("Files"), Document),
        Tab(_("Upload"), "upload"),
        Tab(_("Concepts"), "concept-map", also=[Concept, Edge]),
        Tab(_("Questions"), "question-review", also=[Item, QuizQuestion]),
        Tab(_("Graded work"), GradedWork),
        Tab(_("Outside activities"), XapiActivity, also=[XapiCredential]),
        Tab(_("Quality"), "quality"),
    ],
    pages=[
        path("material/upload/", UploadPage.as_view(), name="upload"),
        path("material/files/", FileActions.as_view(), name="file-actions"),
        path("material/concepts/", ConceptMap.as_view(), name="concept-map"),
        path("material/questions/", ReviewPage.as_view(), name="question-review"),
        path("material/quality/", QualityPage.as_view(), name="quality"),
        path("material/quality/export/", QualityExport.as_view(), name="quality-export"),
    ],
)
