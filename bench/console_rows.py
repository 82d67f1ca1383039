"""Synthetic rows for the console: any model's, from its fields alone. Django must be set up."""

from typing import Any
from uuid import uuid4

from django.db import models
from django.utils import timezone

_PLAIN: list[tuple[type["models.Field[Any, Any]"], Any]] = [
    (models.DateTimeField, timezone.now),
    (models.DateField, timezone.localdate),
    (models.UUIDField, uuid4),
    (models.JSONField, list),
    (models.BinaryField, bytes),
    (models.BooleanField, bool),
    (models.URLField, lambda: "https://example.invalid/"),
]
# What a field's type does not tell.
_SHAPED: dict[str, dict[str, object]] = {
    "learners.Item": {"content": {"kind": "short", "stem": "Name a cost.", "answers": [{"value": "rent"}]}},
    "toolbox.ToolServer": {"name": "Library"},  # every course of the site sees it
}


def fill_gaps(wanted: list[type[models.Model]], given: list[models.Model], word: str) -> None:
    """Gives a row to each wanted model that has none. It points at the `given` rows, and its texts are `word`."""
    known = {type(row): row for row in given}

    def row_of(model: type[models.Model]) -> models.Model:
        if model not in known:
            known[model] = model._default_manager.order_by("pk").first() or made(model)
        return known[model]

    def made(model: type[models.Model]) -> models.Model:
        values: dict[str, object] = {}
        for field in model._meta.concrete_fields:
            if isinstance(field, models.ForeignKey):
                if not field.null or field.related_model in map(type, given):
                    values[field.name] = row_of(field.related_model)
            elif not (field.has_default() or field.null or (field.blank and not field.choices)):
                values[field.name] = _value_for(field, word)
        return model._default_manager.create(**values | _SHAPED.get(model._meta.label, {}))

    for model in wanted:
        row_of(model)


def _value_for(field: "models.Field[Any, Any]", word: str) -> object:
    if field.choices:
        return field.flatchoices[0][0]
    if make := next((make for kind, make in _PLAIN if isinstance(field, kind)), None):
        return make()
    return word[: field.max_length] if isinstance(field, models.CharField | models.TextField) else 1
