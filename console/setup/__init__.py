from django.http import HttpRequest
from django.urls import path
from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.setup import courses, instructions, preview, prices
from courses.models import Course, ModelPrice
from courses.spending import budgets_now

__all__ = ["SECTION", "prices"]


def spending_warnings(request: HttpRequest, course: Course) -> int:
    return sum(budget.is_low for budget in budgets_now(course))


SECTION = Section(
    _("Settings"),
    "settings",
    [
        Tab(_("Settings"), "settings"),
        Tab(_("Objectives and instructions"), "instructions"),
        Tab(_("Try it as a student"), "preview"),
        Tab(_("All courses"), "admin:courses_course_changelist", for_operators=True),
        Tab(_("Model prices"), ModelPrice),
    ],
    pages=[
        path("settings/", courses.SettingsPage.as_view(), name="settings"),
        path("settings/sync/", courses.SyncNow.as_view(), name="sync-now"),
        path("instructions/", instructions.InstructionsPage.as_view(), name="instructions"),
        path("instructions/compare/", instructions.ComparisonPage.as_view(), name="compare-instructions"),
        path("preview/", preview.PreviewPage.as_view(), name="preview"),
        path("preview/turns/", preview.PreviewTurns.as_view(), name="preview-turns"),
    ],
    badge=spending_warnings,
)
