"""The few pages that LTI shows in Moodle's frame."""

import logging
import secrets
import tomllib
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language

from chat.lti.refusal import Refusal
from domain.vocabulary import Language

logger = logging.getLogger(__name__)

PHRASES = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))


def language_for(locale: str = "") -> Language:
    """The user's language in Moodle where a launch names it, and otherwise the browser's."""
    return Language.from_code(locale, Language.from_code(get_language() or "", Language.ENGLISH))


def page(request: HttpRequest, name: str, language: Language, *, framed_by: str, **context: object) -> HttpResponse:
    nonce = secrets.token_urlsafe(16)
    phrases = {key: texts[language] for key, texts in PHRASES.items()}
    response = render(request, f"lti/{name}.html", {"language": language, "phrases": phrases, "nonce": nonce} | context)
    response["Content-Security-Policy"] = (
        f"default-src 'none'; script-src 'nonce-{nonce}'; style-src 'self' 'nonce-{nonce}'; img-src 'self'; "
        f"base-uri 'none'; form-action 'none'; frame-ancestors {framed_by}"
    )
    return response


def refusal_page(request: HttpRequest, refusal: Refusal, locale: str = "") -> HttpResponse:
    """Any site may frame it: it holds nothing to steal or click, and its reader may be on an unregistered Moodle."""
    logger.warning("Refused an LTI request: %r", str(refusal))
    language = language_for(locale)
    message = PHRASES[refusal.reason][language]
    response = page(request, "refused", language, framed_by="*", message=message, detail=refusal.detail)
    response.status_code = 400  # Django logs the path of a 5xx, and a registration link's path is its secret
    return response
