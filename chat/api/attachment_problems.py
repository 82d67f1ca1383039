"""Why a file was refused, and what to do about it."""

from django.conf import settings
from django.utils.translation import gettext as _

from chat.api.problems import Problem
from knowledge.readers.limits import MAX_MEGAPIXELS
from knowledge.readers.uploads import MOST_PAGES, Fault


def unusable(fault: Fault) -> Problem:
    details = {
        Fault.EMPTY: _("This file is empty. Check that it was saved, then attach it again."),
        Fault.UNSUPPORTED: _("The tutor can't read this type of file. Save it as a PDF, or attach a screenshot."),
        Fault.OLD_WORD: _("This file is in Word's old format. Save it as .docx or PDF."),
        Fault.MISNAMED: _("This file is not of the type that its name says. Open it and use “Save as” or “Export”."),
        Fault.DAMAGED: _("This file is damaged or incomplete. Save or download it again, then attach the new copy."),
        Fault.LOCKED: _("This file is protected by a password. Attach a copy without one."),
        Fault.NO_TEXT: _("This file has no text. If it holds pictures, attach those, or save it as a PDF."),
        Fault.TOO_LONG: _("This file holds too much to read. Attach only the part that you need help with."),
        Fault.TOO_MANY_PAGES: _("A PDF can have up to %(limit)d pages. Attach only those that you need help with.")
        % {"limit": MOST_PAGES},
        Fault.TOO_MANY_PIXELS: _("A picture can have up to %(limit)d megapixels. Crop it, or attach a screenshot.")
        % {"limit": MAX_MEGAPIXELS},
    }
    status = 415 if fault in (Fault.UNSUPPORTED, Fault.OLD_WORD) else 422
    return Problem(status, f"file-{fault.replace('_', '-')}", details[fault])


def too_large() -> Problem:
    detail = _("A file can have up to %(limit)d MB. Attach a smaller one, or only the part that you need help with.")
    return Problem(413, "file-too-large", detail % {"limit": settings.UPLOAD_MEGABYTES})


def storage_full() -> Problem:
    detail = _("Your files fill the %(limit)d MB that you can keep. Delete a conversation with files to make room.")
    return Problem(413, "storage-full", detail % {"limit": settings.UPLOAD_STORAGE_MEGABYTES})


def unknown_attachment() -> Problem:
    return Problem(404, "unknown-attachment", _("A file is no longer available. Remove it and attach it again."))
