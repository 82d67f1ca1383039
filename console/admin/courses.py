from django import forms
from django.contrib import admin

from console.admin.base import CourseScopedAdmin
from courses.models import Course
from domain.strategies import DEFAULT_STRATEGIES


class CourseForm(forms.ModelForm[Course]):
    banned_strategies = forms.MultipleChoiceField(
        label="Never use",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        choices=[
            (f"{intent}:{strategy}", f"{strategy} for {intent} messages")
            for intent, strategies in DEFAULT_STRATEGIES.items()
            for strategy in strategies
        ],
    )


@admin.register(Course)
class CourseAdmin(CourseScopedAdmin[Course]):
    course_path = "pk"
    editable = True
    form = CourseForm
    list_display = ["code", "title", "language", "site"]
    readonly_fields = ["code"]
    fieldsets = [
        (None, {"fields": ["code", "title", "language"]}),
        ("Extra model calls", {"fields": ["review", "translate_questions", "model_assisted_routing"]}),
        ("Ways of teaching", {"fields": ["gate_feedback", "gate_margin", "banned_strategies"]}),
    ]
