"""What the lower packages say in English or in codes, in the teacher's words and language."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courses.access import EVERYONE, STAFF, module_audience, module_of
from domain.exercises import Kind
from knowledge.models.material import EXCLUDED
from knowledge.readers.limits import MAX_MEGABYTES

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
_COMMON_CAUSES = (
    _("is empty"),
    _("is of an unknown type"),
    _("is of an unknown type; save it as .docx or PDF"),
    _("is of an unknown type; save it as .pptx or PDF"),
    _("is of an unknown type; if it is a glossary, save it as CSV"),
    _("is damaged, or is not what its name says"),
    _("is damaged, or is not a PDF"),
    _("is damaged, or in an unknown encoding; save it as UTF-8"),
    _("is locked; upload a copy without a password"),
    _("has no text to index"),
    _("could not be read to the end; split it"),
)


def refusal(name: str, cause: object) -> str:
    """A reader's rarer causes, which name parts of the file, stay in English."""
    if str(cause).startswith(f"is larger than {MAX_MEGABYTES} MB"):
        return gettext("%(name)s is larger than %(most)d MB; split it.") % {"name": name, "most": MAX_MEGABYTES}
    return f"{name} {gettext(str(cause))}."


def audience_in_words(audience: str) -> str:
    if audience.startswith(EXCLUDED):
        return gettext("Nobody")
    if (module_id := module_of(audience)) is None:
        return str(AUDIENCES[audience])
    if audience == module_audience(module_id, restricted=False):
        return gettext("Everyone who can open it in Moodle")
    return gettext("Only those who meet its restrictions in Moodle")
