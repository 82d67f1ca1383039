from django.urls import path

from chat.lti import views

app_name = "lti"
urlpatterns = [
    path("register/<slug:secret>", views.register, name="register"),
    path("login", views.login, name="login"),
    path("launch", views.launch, name="launch"),
    path("jwks", views.jwks, name="jwks"),
]
