from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from console.frame.access import current_course


def home(request: HttpRequest) -> HttpResponse:
    course = current_course(request)
    return redirect("console:overview", course.pk) if course else admin.site.index(request)
