"""The map of the class: each student's mastery of each core concept."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import Avg, Count, F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from console.frame.exports import csv_response
from console.frame.pages import CoursePage
from console.students.listing import Student, id_in, page_of, roster
from courses.models import Course, Group
from domain.scaffolding import DEVELOPING_BELOW, MASTERED_FROM, STRUGGLING_BELOW
from knowledge.models import Concept
from learners.mastery.reading import ESTABLISHED_FROM
from learners.models import Mastery

_IN_COURSE_ORDER = (
    F("introduction__document__position").asc(nulls_last=True),
    "introduction__document__key",
    "introduction__position",
    "name",
)
_HARDEST_NAMED = 3
_FEWEST_STUDENTS = 3  # to speak for the class


class Cell(NamedTuple):
    text: str
    band: str  # its classes in students.css


def cell_of(probability: float | None, weight: float = ESTABLISHED_FROM) -> Cell:
    if probability is None:
        return Cell("–", "none")
    shown = round(probability, 2)  # so that the colour agrees with the number
    band = "low" if shown < STRUGGLING_BELOW else "middle" if shown < MASTERED_FROM else "high"
    text = f"{shown * 100:.0f}"
    return Cell(text, band) if weight >= ESTABLISHED_FROM else Cell(f"{text}?", "early")


def shown_concepts(course: Course) -> QuerySet[Concept]:
    return course.concepts.filter(hidden=False).order_by(*_IN_COURSE_ORDER)


class MasteryPage(CoursePage):
    template_name = "console/students/mastery.html"
    title = _("Mastery")

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        concepts = dict(shown_concepts(self.course).filter(core=True).values_list("pk", "name"))
        enrolled, group = self.students.filter(active=True), id_in(request, "group")
        members = enrolled.filter(groups=group) if group else enrolled
        masteries = Mastery.objects.filter(enrolment__in=members, concept__in=concepts)
        averages = dict(masteries.values_list("enrolment").annotate(Avg("probability")))
        students = self._sorted(roster(members, request.GET.get("q", "")), masteries, averages)
        if request.GET.get("format") == "csv":
            return self._export(students, concepts, masteries, averages)

        of_the_class = _of_the_class(concepts, masteries)
        page = page_of(request, students)
        cells: dict[int, dict[int, Cell]] = defaultdict(dict)
        on_the_page = masteries.filter(enrolment__in=[student.pk for student in page])
        for student, concept, *standing in on_the_page.values_list("enrolment", "concept", "probability", "weight"):
            cells[student][concept] = cell_of(*standing)
        blank, shown = cell_of(None), [int(column["key"]) for column in of_the_class["columns"]]
        rows = [
            (each, [cell_of(averages.get(each.pk)), *(cells[each.pk].get(pk, blank) for pk in shown)]) for each in page
        ]
        groups = Group.objects.filter(pk__in=enrolled.values("groups")).order_by("name")
        context = {"page": page, "rows": rows, "groups": groups, "group": group, "sort": request.GET.get("sort", "")}
        return self.render_to_response(self.get_context_data(**context, **of_the_class))

    def _sorted(
        self, students: list[Student], masteries: QuerySet[Mastery], averages: dict[int, float]
    ) -> list[Student]:
        """By name, or by a column: lowest first unless reversed. Those with no evidence always come last."""
        if concept := id_in(self.request, "sort"):
            values = dict(masteries.filter(concept=concept).values_list("enrolment", "probability"))
        else:
            values = averages if self.request.GET.get("sort") == "average" else {}
        sign = -1 if self.request.GET.get("reverse") else 1
        return sorted(students, key=lambda each: (each.pk not in values, sign * values.get(each.pk, 0)))

    def _export(
        self,
        students: list[Student],
        concepts: dict[int, str],
        masteries: QuerySet[Mastery],
        averages: dict[int, float],
    ) -> HttpResponse:
        known = {(row[0], row[1]): row[2] for row in masteries.values_list("enrolment", "concept", "probability")}
        rows = (
            [each.name, each.username, averages.get(each.pk), *(known.get((each.pk, pk)) for pk in concepts)]
            for each in students
        )
        header = [_("Student"), _("Username"), _("Average"), *concepts.values()]
        return csv_response(f"{self.course.code}-mastery", header, rows)


def _of_the_class(concepts: dict[int, str], masteries: QuerySet[Mastery]) -> dict[str, Any]:
    totals = masteries.values_list("concept").annotate(mean=Avg("probability"), students=Count("pk"))
    means, counts = {row[0]: row[1] for row in totals}, {row[0]: row[2] for row in totals}
    columns = [
        {"key": str(pk), "name": name, "cell": cell_of(means.get(pk)), "students": counts.get(pk, 0)}
        for pk, name in concepts.items()
        if pk in means or not means  # empty columns would push the telling ones off the screen
    ]
    hard = sorted(
        (mean, concepts[pk]) for pk, mean in means.items() if mean < DEVELOPING_BELOW and counts[pk] >= _FEWEST_STUDENTS
    )
    return {
        "columns": columns,
        "has_evidence": bool(means),
        "unpractised": [name for pk, name in concepts.items() if means and pk not in means],
        "hardest": [name for _mean, name in hard[:_HARDEST_NAMED]],
    }
