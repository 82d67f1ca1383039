"""Teachers enter the console with a ticket from Moodle or their bearer token, and need no password."""

from django.contrib import admin
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from chat.tickets import BadTicket, redeem_console_ticket
from courses.models import Person
from courses.staff import STAFF_ROLES
from courses.tokens import enrolment_for_token


@never_cache
def enter(request: HttpRequest) -> HttpResponse:
    """The link holds the ticket or token after `#`, so that it reaches no log; the page posts it."""
    if request.method != "POST":
        return _page(request)
    if ticket := request.POST.get("ticket"):
        try:
            return _sign_in(request, redeem_console_ticket(ticket).person)
        except BadTicket as error:
            return _page(request, ticket_fault=error)
    enrolment = enrolment_for_token(request.POST.get("token", "").strip())
    if enrolment is None or enrolment.role not in STAFF_ROLES or not enrolment.active:
        return _page(request, refused=True)
    return _sign_in(request, enrolment.person)


def _page(request: HttpRequest, **fault: object) -> HttpResponse:
    context = admin.site.each_context(request) | {"title": _("Teacher’s console")} | fault
    return render(request, "console/enter.html", context, status=403 if fault else 200)


def _sign_in(request: HttpRequest, person: Person) -> HttpResponse:
    login(request, console_user_of(person))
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
