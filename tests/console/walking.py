"""Visiting pages as one person, and replaying their links and forms as another."""

from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, SoupStrainer
from django.contrib import admin
from django.contrib.admin.utils import NestedObjects
from django.urls import resolve

from courses.models import StaffRead


def text_of(response):
    return response.getvalue().decode(errors="replace")


def lookups(word):
    """The theme's search, and the autocomplete of every field that points at a registered model."""
    yield f"/admin/search/?s={word}&extended=1"
    for model in admin.site._registry:
        names = f"app_label={model._meta.app_label}&model_name={model._meta.model_name}"
        for field in model._meta.concrete_fields:
            if field.related_model in admin.site._registry:
                yield f"/admin/autocomplete/?{names}&field_name={field.name}"


def offered_by(address, page):
    """The links, one of each shape, and what each button of each form would post."""
    content = BeautifulSoup(page, "lxml", parse_only=SoupStrainer(id="main")).find(id="main")
    if content is None:
        return {}, {}
    targets = (urlsplit(urljoin(address, link["href"])) for link in content.select("a[href]"))
    links = {
        (resolve(to.path).route, *(pair.partition("=")[0] for pair in to.query.split("&"))): to._replace(
            fragment=""
        ).geturl()
        for to in targets
        if to.path.startswith("/admin/") and not to.query.startswith(("o=", "_"))
    }
    posts = {}
    for form in content.select("form[method=post i]"):
        target, data = urljoin(address, form.get("action", "")), _filled_in(form)
        options = [{"action": option["value"]} for option in form.select("select[name=action] option")]
        buttons = [{each["name"]: each.get("value", "")} for each in form.select("button[name], [type=submit][name]")]
        for choice in options or buttons or [{}]:
            if not {"_continue", "_addanother"} & set(choice):
                posts.setdefault((resolve(urlsplit(target).path).route, str(choice)), (target, data | choice))
    return links, posts


def _filled_in(form):
    data = {}
    for field in form.select("input[name]:not([type=submit], [type=file]), textarea[name], select[name]"):
        if field.name == "select":
            field_value = next((option.get("value") for option in reversed(field.select("option"))), "")
        elif field.name == "textarea":
            field_value = f"{field.text} Changed."
        else:
            field_value = field.get("value", "on" if field.get("type") == "checkbox" else "")
        data.setdefault(field["name"], []).append(field_value or "")
    return data


def state_of(course):
    """Every row that belongs to the course, but for the log of reads."""
    collector = NestedObjects("default")
    collector.collect([type(course).objects.get(pk=course.pk)])
    models = {model: [row.pk for row in rows] for model, rows in collector.model_objs.items() if model is not StaffRead}
    rows = (row for model, keys in models.items() for row in model._base_manager.filter(pk__in=keys).values())
    return sorted(map(str, rows))
