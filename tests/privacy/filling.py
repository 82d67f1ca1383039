"""A row for one person in every table that hangs from a person."""

from uuid import uuid4

from django.db import models
from django.utils import timezone

from courses.models import Enrolment, Person
from storage.fields import EncryptedTextField


def personal_models():
    """Every model that hangs from a person, however far down."""
    found = [Person]
    for owner in found:
        links = [
            link for link in owner._meta.get_fields(include_hidden=True) if link.auto_created and not link.concrete
        ]
        owned = [link.related_model for link in links if getattr(link, "on_delete", None) is models.CASCADE]
        found += [model for model in dict.fromkeys(owned) if model not in found]
    return found


def make(model, rows):
    """A row with every link filled in, sharing one row of each model."""
    if model not in rows:
        values = {}
        for field in model._meta.fields:
            if field.is_relation:
                if not field.null or field.related_model in (Person, Enrolment):
                    values[field.name] = make(field.related_model, rows)
            elif not (field.null or field.has_default() or field.auto_created):
                values[field.name] = sample(field)
        rows[model] = model.objects.bulk_create([model(**values)])[0]
    return rows[model]


def sample(field):
    now = timezone.now()
    by_type = {"UUID": uuid4(), "DateTime": now, "Date": now.date(), "Binary": b"x", "JSON": {}, "Boolean": True}
    if field.choices:
        return field.choices[0][0]
    kind = field.get_internal_type().removesuffix("Field")
    is_text = isinstance(field, EncryptedTextField | models.CharField | models.TextField)
    return uuid4().hex[: field.max_length or 32] if is_text else by_type.get(kind, 1)


def fill(enrolment, shared):
    rows = shared | {Person: enrolment.person, Enrolment: enrolment}
    for model in personal_models():
        make(model, rows)
    shared.update({model: row for model, row in rows.items() if model not in personal_models()})
    return {model: rows[model].pk for model in personal_models()}
