"""What closes the tutor, on the course's own page."""

from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from unfold.admin import TabularInline

from courses.models import Blackout, Quiz


class CourseInline(TabularInline):  # type: ignore[misc]
    """Django makes these read-only for whoever may not change the course."""

    extra = 0
    hide_title = True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    has_change_permission = has_add_permission = has_delete_permission = has_view_permission


class QuizInline(CourseInline):
    model = Quiz
    fields = ["name", "exempt"]
    readonly_fields = ["name"]
    verbose_name_plural = gettext_lazy("Quizzes: the tutor closes during an attempt, unless it is a practice quiz")
    max_num = 0
    can_delete = False

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class BlackoutInline(CourseInline):
    model = Blackout

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.verbose_name_plural = _("Blackouts: the tutor is closed to the whole class (times in %(zone)s)") % {
            "zone": timezone.get_current_timezone_name()
        }
