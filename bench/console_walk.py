"""Every address of the console, from the resolver, filled in with one course's rows. Django must be set up."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, UUIDField
from django.urls import URLPattern, URLResolver

from console.urls import urlpatterns
from courses.models import Course, Enrolment

Rows = dict[type[Model], list[Any]]

_PARAMETER = re.compile(r"<(?:(\w+):)?(\w+)>")
_OLD_STYLE = re.compile(r"\(\?P<(\w+)>[^)]*\)")
_NOT_PAGES = ("logout/", "language/setlang/", "<url>")  # the last is the admin's catch-all
# A parameter that names no model needs its values here.
_MODELS = {"student": Enrolment}
_WORDS: dict[str, Sequence[object]] = {
    "step": [0],
    "table": ["summary", "use", "concepts", "questions"],
    "app_label": sorted({model._meta.app_label for model in admin.site._registry}),
}


class CannotFill(Exception):
    """A new address has a parameter that this module must be told about."""


def routes(patterns: Sequence[URLPattern | URLResolver] = urlpatterns, above: str = "") -> Iterator[str]:
    for pattern in patterns:
        route = above + _OLD_STYLE.sub(r"<\1>", str(pattern.pattern)).strip("^$")
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, route)
        elif route not in _NOT_PAGES:
            yield route


def addresses(rows: Rows, courses: Sequence[Course]) -> dict[str, str]:
    """Each address with its route. Every one of `courses` is tried with each of `rows`."""
    found: dict[str, str] = {}
    for route in routes():
        values = [_values(route, kind, name, rows, courses) for kind, name in _PARAMETER.findall(route)]
        template = _PARAMETER.sub("{}", route)
        found |= {f"/admin/{template.format(*chosen)}": route for chosen in product(*values)}
    return found


def _values(route: str, kind: str, name: str, rows: Rows, courses: Sequence[Course]) -> Sequence[object]:
    if name == "course_id":
        return [course.pk for course in courses]
    if route.startswith("r/"):  # the admin's "view on site"
        return [courses[0].pk if name == "object_id" else ContentType.objects.get_for_model(Course).pk]
    if name in _WORDS:
        return _WORDS[name]
    stem = _stem(name)
    models = [_MODELS[stem]] if stem in _MODELS else [m for m in rows if m._meta.model_name == stem]
    models = models or [m for m in rows if route.startswith(f"{m._meta.app_label}/{m._meta.model_name}/")]
    if kind == "uuid":
        models = [m for m in models if _has_uuid(m)] or [m for m in rows if _has_uuid(m)]
    if keys := [row.pk for model in models for row in rows.get(model, [])]:
        return keys
    raise CannotFill(f"Nothing fills <{name}> in {route}")


def _has_uuid(model: type[Model]) -> bool:
    return isinstance(model._meta.pk, UUIDField)


def models_walked() -> list[type[Model]]:
    """Those that are registered, or that a parameter is named after."""
    stems = {_stem(name) for route in routes() for _kind, name in _PARAMETER.findall(route)}
    named = [model for model in apps.get_models() if model._meta.model_name in stems]
    return [*admin.site._registry, *named]


def _stem(parameter: str) -> str:
    return parameter.removesuffix("_id").replace("_", "")


def first_rows() -> Rows:
    """Call it while the database holds only the course that is to be walked."""
    return {model: list(model._default_manager.order_by("pk")[:1]) for model in apps.get_models()}
