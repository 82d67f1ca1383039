"""What a level of trust means, and how a server stands."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from toolbox.models import ToolServer
from toolbox.trust import Trust

MEANINGS = {
    Trust.PUBLIC.value: gettext_lazy(
        "Looks things up. It gets words from a question, with names taken out, and is not told who asks. "
        "Students see what it finds as a source from outside the course."
    ),
    Trust.COMPUTATION.value: gettext_lazy(
        "Calculates. It runs on the tutor’s own server, in a sandbox with no network, and is not told who asks."
    ),
    Trust.LEARNER.value: gettext_lazy(
        "Knows about students. It gets the student’s username and words from their question, only if that student "
        "has allowed it. What it says adapts the answer and is never cited. Every access is logged."
    ),
}


def state_of(server: ToolServer, tools: int, waiting: int) -> tuple[str, str]:
    """Its words and its colour."""
    if not server.active:
        return _("Switched off"), ""
    if server.problem:
        return _("Failing"), "bad"
    if waiting:
        words = ngettext("%(count)d tool waits for approval", "%(count)d tools wait for approval", waiting)
        return words % {"count": waiting}, "warning"
    if not server.checked_at:
        return _("Not checked yet"), ""
    return (_("Working"), "good") if tools else (_("It has no tools"), "warning")
