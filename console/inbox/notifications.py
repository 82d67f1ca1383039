"""Where a member of staff says how the tutor reaches them."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from console.frame.pages import CoursePage
from courses.models import Enrolment
from courses.staff import posts_of
from orchestrator.models import EmailChoice
from orchestrator.notices.emails import address_of, email_is_set_up


class ChoiceForm(forms.Form):
    address = forms.EmailField(
        label=_("Your e-mail address"),
        help_text=_("Leave it empty to use the one that you have in Moodle."),
        required=False,
        widget=forms.EmailInput({"size": 40}),
    )
    wants_digest = forms.BooleanField(label=_("Send me the weekly digest"), required=False)


class NotificationsPage(CoursePage):
    title = _("Notifications")
    template_name = "console/inbox/notifications.html"
    assistants_may_post = True

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        choice = EmailChoice.objects.filter(person__console_user=request.user.pk).first() or EmailChoice()
        return self._page(ChoiceForm(initial={"address": choice.address, "wants_digest": choice.wants_digest}))

    def post(self, request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if (post := self._own_post()) is None:
            raise PermissionDenied
        if not (form := ChoiceForm(request.POST)).is_valid():
            return self._page(form)
        EmailChoice.objects.update_or_create(person=post.person, defaults=form.cleaned_data)
        messages.success(request, _("Saved, for all your courses."))
        return redirect(request.path)

    def _own_post(self) -> Enrolment | None:
        return posts_of(self.request.user.pk or 0).filter(course=self.course).first()

    def _page(self, form: ChoiceForm) -> HttpResponse:
        post = self._own_post()
        latest = post and post.emails.exclude(outbox=None).select_related("outbox").order_by("pk").last()
        return super().get(
            self.request,
            form=form if post else None,
            address=address_of(post.person) if post else "",
            is_set_up=email_is_set_up(),
            latest=latest,
        )
