"""What this section's lists share: filters in the address, pages, and finding students by name."""

from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from courses.models import Enrolment

ROWS_A_PAGE = 40


@dataclass(frozen=True)
class Student:
    pk: int
    name: str
    username: str


def page_of(request: HttpRequest, rows: Any) -> "Page[Any]":
    return Paginator(rows, ROWS_A_PAGE).get_page(request.GET.get("page"))


def id_in(request: HttpRequest, parameter: str) -> int | None:
    text = request.GET.get(parameter, "")
    return int(text) if text.isdecimal() and len(text) < 19 else None


def folded(text: str) -> str:
    """Without case or accents, letter for letter, so that a place in it is that place in the text."""
    return "".join(normalize("NFD", letter)[0].lower()[0] for letter in text)


def roster(students: QuerySet[Enrolment], search: str = "") -> list[Student]:
    """In order of name. Names are encrypted, so the database can neither sort nor search them."""
    rows = students.values_list("pk", "person__full_name", "person__username")
    everyone = (Student(pk, name or username, username) for pk, name, username in rows)
    words = folded(normalize("NFC", search)).split()
    found = [each for each in everyone if all(word in folded(f"{each.name} {each.username}") for word in words)]
    return sorted(found, key=lambda each: (folded(each.name), each.pk))
