"""The sidebar, the tabs over a page and the choice of course, all from the sections."""

from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from console import operators
from console.admin import SECTIONS
from console.frame.access import courses_of, current_course, is_operator
from console.frame.sections import Section, Tab
from console.frame.simulated import is_filling_in
from courses.models import Course, InboxItem
from courses.staff import posts_of
from orchestrator.inbox import items_seen_from

MOST_COURSES_OFFERED = 15  # an operator finds the rest in the list of courses


def sidebar(request: HttpRequest) -> list[dict[str, Any]]:
    course, (here, _link) = current_course(request), _place_of(request)
    items = [
        {
            "title": section.title,
            "icon": section.icon,
            "link": links[0][1],
            "active": section is here,
            "count": section.badge(request, course) if section.badge and course else 0,
        }
        for section in SECTIONS
        if (links := _links(request, section))
    ]
    return [{"items": items}]


def page_context(request: HttpRequest) -> dict[str, Any]:
    course = current_course(request)
    others = _other_courses(request, course) if course else []
    urgent = _urgent_elsewhere(request, course) if course and others else []
    section, here = _place_of(request)
    return {
        "current_course": course,
        "other_courses": others,
        "urgent_in": urgent,
        "section_tabs": _tabs(request, section, here),
        "shows_simulated": course is not None and course.simulated and section is not operators.SECTION,
        "is_filling_in": course is not None and is_filling_in(course),
    }


def _urgent_elsewhere(request: HttpRequest, current: Course) -> list[Course]:
    """One course shows at a time, and a student who needs someone must not wait for its turn."""
    urgent = (InboxItem.Kind.WELLBEING, InboxItem.Kind.HANDOFF)
    items = items_seen_from(posts_of(request.user.pk or 0)).filter(kind__in=urgent, resolved=False)
    return list(Course.objects.filter(pk__in=items.values("course"), simulated=False).exclude(pk=current.pk))


def _tabs(request: HttpRequest, section: Section | None, here: str) -> list[dict[str, Any]]:
    links = _links(request, section) if section else []
    return [{"title": tab.title, "link": link, "active": link == here} for tab, link in links if len(links) > 1]


def _other_courses(request: HttpRequest, current: Course) -> list[dict[str, str]]:
    choices = [
        {"title": course.title, "code": course.code, "link": reverse("console:overview", args=[course.pk])}
        for course in courses_of(request).exclude(pk=current.pk)[:MOST_COURSES_OFFERED]
    ]
    if len(choices) == MOST_COURSES_OFFERED:
        choices.append({"title": _("All courses"), "link": reverse("admin:courses_course_changelist")})
    return choices


def _place_of(request: HttpRequest) -> tuple[Section | None, str]:
    """The section and tab with the longest address that this page lies under."""
    above = [
        (address, section, link)
        for section in SECTIONS
        for tab, link in _links(request, section)
        for address in (link, *map(_list_of, tab.also))
        if request.path.startswith(address)
    ]
    return max(above, key=lambda place: len(place[0]))[1:] if above else (None, "")


def _links(request: HttpRequest, section: Section) -> list[tuple[Tab, str]]:
    return [(tab, link) for tab in section.tabs if (link := _link(request, tab))]


def _link(request: HttpRequest, tab: Tab) -> str:
    if isinstance(tab.target, str):
        if tab.for_operators:
            return reverse(tab.target) if is_operator(request) else ""
        course = current_course(request)
        return reverse(f"console:{tab.target}", args=[course.pk]) if course else ""
    if not admin.site.get_model_admin(tab.target).has_view_permission(request):
        return ""
    return _list_of(tab.target)


def _list_of(model: type[Model]) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
