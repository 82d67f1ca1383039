from django.contrib import admin
from django.http import HttpRequest

from console.frame.access import is_operator
from console.frame.admins import ThemedAdmin
from courses.models import ModelPrice


@admin.register(ModelPrice)
class ModelPriceAdmin(ThemedAdmin[ModelPrice]):
    list_display = ["model", "per_million_input", "per_million_output"]
    list_before_template = "console/setup/prices.html"

    def has_view_permission(self, request: HttpRequest, obj: ModelPrice | None = None) -> bool:
        return is_operator(request)
