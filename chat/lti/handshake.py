"""OpenID Connect login and launch, without cookies, which a browser may withhold from a frame.

The state is signed and names the registration and the nonce, so any web process can finish what another began.
"""

import secrets
from datetime import timedelta
from typing import Any

import jwt
from django.core import signing
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from pylti1p3.contrib.django.message_launch import DjangoMessageLaunch
from pylti1p3.contrib.django.oidc_login import DjangoOIDCLogin
from pylti1p3.contrib.django.request import DjangoRequest
from pylti1p3.contrib.django.session import DjangoSessionService
from pylti1p3.exception import LtiException, OIDCException, ToolConfException
from pylti1p3.tool_config.dict import ToolConfDict

from chat.lti.addresses import mismatch, tidy
from chat.lti.claims import Claims
from chat.lti.fetching import KeySet, key_set_for
from chat.lti.refusal import Refusal
from chat.models import LtiRegistration
from courses.models import SpentNonce

STATE_LIFETIME = timedelta(minutes=5)
STATE_PREFIX = "state-"  # the library's
SALT = "lti-state"


def authorization_url(request: HttpRequest) -> str:
    """Where the browser goes next, for Moodle to say who is there."""
    asked = request.POST or request.GET
    candidates = LtiRegistration.objects.all()
    wanted = (asked.get("iss"), asked.get("client_id"))
    registration = next((found for found in candidates if (found.issuer, found.client_id) == wanted), None)
    if registration is None:
        raise Refusal("unregistered")
    try:
        redirect = _Login(request, registration).get_redirect_object(registration.tutor_url + reverse("lti:launch"))
    except (OIDCException, ToolConfException):
        raise Refusal("invalid", "The login request is incomplete.") from None
    return redirect.get_redirect_url()


def verify(request: HttpRequest, claims: Claims) -> LtiRegistration:
    """Prove that the registered Moodle made these claims for this login, and spend the login."""
    registration, nonce = _open_state(request.POST.get("state", ""))
    if claims.nonce != nonce:
        raise Refusal("invalid", "The id_token belongs to another login.")
    key_id = jwt.get_unverified_header(request.POST["id_token"]).get("kid")
    launch = DjangoMessageLaunch(request, _tool_config(registration, key_set_for(registration, key_id)))
    # `validate_registration` checks the audience. Moodle's clock may be a little ahead of ours.
    launch.set_auto_validation(False).set_jwt_verify_options({"verify_aud": False, "verify_iat": False})
    try:
        launch.validate_jwt_format().validate_registration().validate_jwt_signature()
        launch.validate_deployment().validate_message()
    except ToolConfException:
        raise Refusal("invalid", "The id_token is from another Moodle.") from None
    except LtiException as error:
        if isinstance(error.__cause__, jwt.ExpiredSignatureError):
            raise Refusal("expired", "The id_token has expired. If it always has, compare the clocks.") from None
        raise Refusal("invalid", str(error)) from None
    if not SpentNonce.spend(f"lti:{nonce}", timezone.now() + STATE_LIFETIME):
        raise Refusal("replayed")
    return registration


def _open_state(state: str) -> tuple[LtiRegistration, str]:
    try:
        registration_id, nonce = signing.loads(state.removeprefix(STATE_PREFIX), salt=SALT, max_age=STATE_LIFETIME)
    except signing.SignatureExpired:
        raise Refusal("expired") from None
    except signing.BadSignature:
        raise Refusal("invalid", "The state is missing or is not the tutor's.") from None
    registration = LtiRegistration.objects.select_related("site").filter(pk=registration_id).first()
    if registration is None:
        raise Refusal("unregistered")
    if mismatch(registration.site, tidy(registration.issuer)):
        raise Refusal("unregistered", "The site is now connected to another Moodle.")
    return registration, nonce


def _tool_config(registration: LtiRegistration, key_set: KeySet | None = None) -> ToolConfDict:
    """With a key set in hand, the library fetches nothing."""
    platform: Any = {
        "client_id": registration.client_id,
        "deployment_ids": [registration.deployment_id],
        "auth_login_url": registration.authorization_url,
        "auth_token_url": "",  # required, but the tutor calls no LTI service
        "key_set": key_set and key_set.model_dump(),
    }
    return ToolConfDict({registration.issuer: platform})


class _NoSession(DjangoSessionService):
    def save_nonce(self, nonce: str) -> None:
        """It travels in the state."""


class _Login(DjangoOIDCLogin):
    def __init__(self, request: HttpRequest, registration: LtiRegistration) -> None:
        config: Any = _tool_config(registration)  # the library's annotation admits only its own models
        super().__init__(request, config, session_service=_NoSession(DjangoRequest(request)))
        self.nonce = secrets.token_urlsafe(24)
        self.state = signing.dumps([registration.pk, self.nonce], salt=SALT)

    def _get_uuid(self) -> str:
        return self.state

    def _generate_nonce(self) -> str:
        return self.nonce
