from datetime import timedelta

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_safe
from pylti1p3.registration import Registration

from chat.lti import handshake, registering
from chat.lti.addresses import origin_of
from chat.lti.admitting import admit_launch
from chat.lti.claims import unverified_claims
from chat.lti.pages import language_for, page, refusal_page
from chat.lti.refusal import Refusal
from chat.models import LtiRegistration
from courses.staff import STAFF_ROLES
from courses.tokens import issue_token
from domain.vocabulary import Language

TOKEN_LIFETIME = timedelta(hours=4)


@require_GET
@never_cache
@xframe_options_exempt
def register(request: HttpRequest, secret: str) -> HttpResponse:
    configuration_url, token = request.GET.get("openid_configuration", ""), request.GET.get("registration_token", "")
    try:
        registration = registering.register(secret, configuration_url, token)
    except Refusal as refusal:
        return refusal_page(request, refusal)
    origin = origin_of(registration.issuer)
    return page(request, "registered", language_for(), framed_by=origin, origin=origin)


@csrf_exempt
@never_cache
@xframe_options_exempt
def login(request: HttpRequest) -> HttpResponse:
    try:
        return HttpResponseRedirect(handshake.authorization_url(request))
    except Refusal as refusal:
        return refusal_page(request, refusal)


@csrf_exempt
@never_cache
@xframe_options_exempt
def launch(request: HttpRequest) -> HttpResponse:
    locale = ""
    try:
        if error := request.POST.get("error"):
            # Anyone can post here, so only an error code is repeated, never a sentence.
            raise Refusal("moodle_refused", error[:40] if error.isidentifier() else "")
        claims = unverified_claims(request.POST.get("id_token", ""))
        locale = claims.locale
        registration = handshake.verify(request, claims)
        enrolment = admit_launch(registration.site, claims)
    except Refusal as refusal:
        return refusal_page(request, refusal, locale)

    token = issue_token(enrolment, TOKEN_LIFETIME)
    language = Language.from_code(locale, Language(enrolment.course.language))
    chat = f"{reverse('chat')}?lang={language}#token={token}"
    if not (claims.is_instructor and enrolment.role in STAFF_ROLES):
        return HttpResponseRedirect(chat, status=303)
    links = {"chat": chat, "console": f"{reverse('console-enter')}#token={token}"}
    origin = origin_of(registration.issuer)
    return page(request, "teacher", language, framed_by=origin, course=enrolment.course, links=links)


@require_safe
def jwks(request: HttpRequest) -> JsonResponse:
    public_keys = LtiRegistration.objects.values_list("public_key", flat=True)
    return JsonResponse({"keys": [Registration.get_jwk(key) for key in public_keys]})
