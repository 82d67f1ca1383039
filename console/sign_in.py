"""Teachers enter the console with their bearer token, and need no password."""

from django.contrib.auth import login
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from courses.models import Enrolment, Person
from courses.tokens import enrolment_for_token


@never_cache
def enter(request: HttpRequest) -> HttpResponse:
    """The link holds the token after `#`, so that it reaches no log; the page posts it."""
    if request.method != "POST":
        return render(request, "console/enter.html")
    enrolment = enrolment_for_token(request.POST.get("token", "").strip())
    if enrolment is None or enrolment.role != Enrolment.Role.TEACHER or not enrolment.active:
        return render(request, "console/enter.html", {"refused": True}, status=403)
    login(request, console_user_of(enrolment.person))
    return redirect("admin:index")


@transaction.atomic
def console_user_of(person: Person) -> User:
    if person.console_user is None:
        # The id keeps apart people of different sites, and a teacher from an operator of the same name.
        person.console_user = User.objects.create_user(
            f"{person.username}+{person.pk}", first_name=person.username, is_staff=True
        )
        person.save(update_fields=["console_user"])
    return person.console_user
