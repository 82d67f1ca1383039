from django.urls import path
from django.utils.translation import gettext_lazy as _

from console.frame.sections import Section, Tab
from console.inbox import conflicts, items, webhooks
from console.inbox.corrections import CorrectionsPage, CorrectPage
from console.inbox.listing import CourseInbox
from console.inbox.notifications import NotificationsPage
from courses.models import InboxItem
from knowledge.models import Conflict
from orchestrator.models import Webhook

__all__ = ["SECTION", "conflicts", "items", "webhooks"]

SECTION = Section(
    _("Inbox"),
    "inbox",
    tabs=[
        Tab(_("Inbox"), InboxItem),
        Tab(_("Corrections"), "corrections"),
        Tab(_("Conflicting sources"), Conflict),
        Tab(_("Notifications"), "notifications"),
        Tab(_("Webhooks"), Webhook),
    ],
    pages=[
        path("inbox/", CourseInbox.as_view(), name="inbox"),
        path("corrections/", CorrectionsPage.as_view(), name="corrections"),
        path("corrections/new/", CorrectPage.as_view(), name="correct"),
        path("corrections/<int:correction_id>/", CorrectPage.as_view(), name="correction"),
        path("notifications/", NotificationsPage.as_view(), name="notifications"),
    ],
    badge=items.count_open,
)
