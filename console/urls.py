from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from console.admin import SECTIONS
from console.frame.framing import frame_all
from console.home import home
from console.operators.models_page import models_page
from console.sign_in import enter

course_pages = [
    path(str(page.pattern), admin.site.admin_view(page.callback), name=page.name)
    for section in SECTIONS
    for page in section.pages
]

urlpatterns: list[URLPattern | URLResolver] = [
    path("", admin.site.admin_view(home)),
    path("enter", enter, name="console-enter"),
    path("models/", admin.site.admin_view(models_page), name="console-models"),
    path("language/", include("django.conf.urls.i18n")),
    path("course/<int:course_id>/", include((course_pages, "console"))),
    path("", admin.site.urls),
]
frame_all(urlpatterns)
