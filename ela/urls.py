from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularAPIView

from ela import health

urlpatterns = [
    path("", RedirectView.as_view(url="/chat")),
    path("", include("chat.urls")),
    path("admin/", include("console.urls")),
    path("api/schema", SpectacularAPIView.as_view()),
    path("healthz", health.alive),
    path("readyz", health.ready),
    path("metrics", health.metrics),
]

handler400 = "chat.api.problems.bad_request"
handler404 = "chat.api.problems.not_found"
handler500 = "chat.api.problems.server_error"
