"""What closes the tutor, on the course's own page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils import timezone

from console.frame.admins import Row
from courses.models import Blackout, Course, Quiz


class CourseInline(admin.TabularInline[Row, Course]):
    """Whoever may open the course may change these."""

    extra = 0

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True


class QuizInline(CourseInline[Quiz]):
    model = Quiz
    fields = ["name", "exempt"]
    readonly_fields = ["name"]
    max_num = 0
    can_delete = False

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class BlackoutInline(CourseInline[Blackout]):
    model = Blackout

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.verbose_name_plural = f"Blackouts (times in {timezone.get_current_timezone_name()})"

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True
