"""What the lower packages say in English or in codes, in the teacher's words and language."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from console.frame.translating import translated
from courses.access import EVERYONE, STAFF, module_audience, module_of
from domain.exercises import Kind
from knowledge.models.material import EXCLUDED

AUDIENCES = {EVERYONE: _("Everyone in the course"), STAFF: _("Staff only")}
KINDS = {
    Kind.CHOICE: _("Multiple choice"),
    Kind.TRUE_FALSE: _("True or false"),
    Kind.SHORT: _("Short answer"),
    Kind.NUMERICAL: _("Numerical"),
    Kind.MATCHING: _("Matching"),
}
STANDINGS = {
    "retired": _("out of date"),
    "rejected": _("rejected"),
    "released": _("released"),
    "not released": _("not released"),
    "approved": _("approved"),
    "waiting for approval": _("waiting for approval"),
    "in use": _("in use"),
}
WORK_STATES = {"not open yet": _("Not open yet"), "open": _("Open now"), "closed": _("Already closed")}


def refusal(name: str, cause: object) -> str:
    return f"{name} {translated(str(cause))}."


def audience_in_words(audience: str) -> str:
    if audience.startswith(EXCLUDED):
        return gettext("Nobody")
    if (module_id := module_of(audience)) is None:
        return str(AUDIENCES[audience])
    if audience == module_audience(module_id, restricted=False):
        return gettext("Everyone who can open it in Moodle")
    return gettext("Only those who meet its restrictions in Moodle")
