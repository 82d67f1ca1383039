"""How a part of the console says where it appears."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.db.models import Model
from django.http import HttpRequest
from django.urls import URLPattern
from django_stubs_ext import StrOrPromise

from courses.models import Course


@dataclass(frozen=True)
class Tab:
    title: StrOrPromise
    target: type[Model] | str  # a model's list, or the name of one of the section's `pages`
    for_operators: bool = False  # then a name is that of a page outside any course
    also: Sequence[type[Model]] = ()  # models whose pages lie under this tab


@dataclass(frozen=True)
class Section:
    """One entry of the sidebar, which opens its first tab."""

    title: StrOrPromise
    icon: str  # a Material Symbols name
    tabs: Sequence[Tab]
    pages: Sequence[URLPattern] = ()  # served under `admin/course/<id>/`, and named `console:<name>`
    badge: Callable[[HttpRequest, Course], int] | None = None
