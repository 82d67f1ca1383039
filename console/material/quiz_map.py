"""Which concepts each of Moodle's quiz questions counts towards."""

from textwrap import shorten
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.widgets import UnfoldAdminCheckboxSelectMultipleWidget

from console.material.base import MaterialAdmin
from inference.models import embedder_if_ready
from learners.models import QuizQuestion
from learners.quiz_results import correct_question, map_questions, restore_question


class QuizQuestionForm(forms.ModelForm[QuizQuestion]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        taught = Q(hidden=False, introduction__isnull=False) | Q(pk__in=self.instance.concepts.all())
        self.fields["concepts"] = forms.ModelMultipleChoiceField(
            self.instance.course.concepts.filter(taught).defer("vector").order_by("name"),
            required=False,
            label=_("Concepts"),
            widget=UnfoldAdminCheckboxSelectMultipleWidget,
            help_text=_("Saving scores every answer to it again. With none, its answers do not count."),
        )


class CountsFilter(admin.SimpleListFilter):
    """Django's filter for empty fields compares a many-to-many field with an empty string, and fails."""

    title = _("concepts")
    parameter_name = "counts"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, StrOrPromise]]:
        return [("no", _("Counts towards no concept"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[QuizQuestion]) -> QuerySet[QuizQuestion]:
        return queryset.filter(concepts=None) if self.value() == "no" else queryset


@admin.register(QuizQuestion)
class QuizQuestionAdmin(MaterialAdmin[QuizQuestion]):
    form = QuizQuestionForm
    list_display = ["question", "quiz", "counts_towards", "corrected"]
    list_filter = ["corrected", CountsFilter]
    lead = _(
        "Students’ results in Moodle’s quizzes count towards these concepts. A question appears once someone has "
        "answered it."
    )
    neighbours = "console/material/question_pages.html"
    search_fields = ["quiz", "concepts__name"]
    ordering = ["quiz", "pk"]
    fields = ["quiz", "stem", "concepts", "corrected"]
    readonly_fields = ["quiz", "stem", "corrected"]
    actions = ["restore"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[QuizQuestion]:
        return super().get_queryset(request).prefetch_related("concepts")

    @admin.display(description=_("question"))
    def question(self, question: QuizQuestion) -> str:
        return shorten(question.stem, 140, placeholder="…") or gettext("Moodle did not give its text")

    @admin.display(description=_("counts towards"))
    def counts_towards(self, question: QuizQuestion) -> str:
        return ", ".join(sorted(concept.name for concept in question.concepts.all())) or gettext("No concept")

    def save_model(self, request: HttpRequest, obj: QuizQuestion, form: QuizQuestionForm, change: bool) -> None:
        correct_question(obj, [concept.pk for concept in form.cleaned_data["concepts"]])

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """`correct_question` has saved the concepts."""

    @admin.action(description=_("Let the tutor choose the selected questions’ concepts"))
    def restore(self, request: HttpRequest, selected: QuerySet[QuizQuestion]) -> None:
        questions = list(selected)
        for question in questions:
            restore_question(question)
        for course in {question.course for question in questions}:
            map_questions(course, embedder_if_ready())
