"""Dynamic registration: Moodle opens an operator's link, and the tutor describes itself to Moodle."""

import re
from typing import Any
from urllib.parse import urlsplit

from django.templatetags.static import static
from django.urls import reverse
from pydantic import BaseModel, Field
from pylti1p3.dynamic_registration import DynamicRegistration, generate_key_pair
from pylti1p3.exception import LtiException

from chat.lti.addresses import mismatch, origin_of, tidy
from chat.lti.fetching import PlatformSession
from chat.lti.invitations import redeeming
from chat.lti.refusal import Refusal
from chat.models import LtiInvitation, LtiRegistration

TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
# Only Moodle's own script is believed: files that users upload are served from the same origin.
CONFIGURATION_PATH = "/mod/lti/openid-configuration.php"
BEARER_TOKEN = re.compile(r"[\w.~+/=-]+", re.ASCII)


class Configuration(BaseModel):
    issuer: str
    authorization_endpoint: str
    registration_endpoint: str
    jwks_uri: str


class Deployment(BaseModel):
    deployment_id: str


class Client(BaseModel):
    client_id: str
    tool: Deployment = Field(alias=TOOL)


def register(secret: str, configuration_url: str, registration_token: str) -> LtiRegistration:
    if not (configuration_url and BEARER_TOKEN.fullmatch(registration_token)):
        raise Refusal("link_opened_by_hand")
    with redeeming(secret) as invitation:
        if configuration_url.lower() != (invitation.platform_url + CONFIGURATION_PATH).lower():
            raise Refusal("foreign_address", f"Expected {invitation.platform_url}.")
        if problem := mismatch(invitation.site, invitation.platform_url):
            raise Refusal("foreign_address", problem)
        exchange = _Exchange(invitation, registration_token)
        try:
            exchange.register()
        except (LtiException, ValueError, AssertionError):  # the library asserts that a reply has its fields
            raise Refusal("bad_reply", f"{invitation.platform_url}: not an LTI 1.3 reply") from None
        return exchange.registration


class _Exchange(DynamicRegistration):
    client_name = "ELA Tutor"
    description = "A tutor that answers from the course's own material."
    registration: LtiRegistration

    def __init__(self, invitation: LtiInvitation, token: str) -> None:
        self.invitation = invitation
        self.token = token

    def get_request_session(self) -> PlatformSession:
        return PlatformSession(self.invitation.platform_url)

    def get_openid_configuration_endpoint(self) -> str:
        return self.invitation.platform_url + CONFIGURATION_PATH

    def get_registration_token(self) -> str:
        return self.token

    def get_openid_configuration(self) -> dict[str, Any]:
        """Checked before the tutor registers, so that a refusal leaves nothing behind in Moodle."""
        reply = super().get_openid_configuration()
        configuration, platform_url = Configuration.model_validate(reply), self.invitation.platform_url
        origins = {origin_of(url) for url in configuration.model_dump().values()}
        if tidy(configuration.issuer) != platform_url or origins != {origin_of(platform_url)}:
            raise Refusal("foreign_address", f"Expected {platform_url}.")
        return reply

    def get_domain(self) -> str:
        return urlsplit(self.invitation.tutor_url).netloc

    def get_initiate_login_uri(self) -> str:
        return self.invitation.tutor_url + reverse("lti:login")

    def get_target_link_uri(self) -> str:
        return self.invitation.tutor_url + reverse("lti:launch")

    def get_redirect_uris(self) -> list[str]:
        return [self.get_target_link_uri()]

    def get_jwks_uri(self) -> str:
        return self.invitation.tutor_url + reverse("lti:jwks")

    def get_logo_uri(self) -> str:
        return self.invitation.tutor_url + static("chat/icon.svg")

    def get_claims(self) -> list[str]:
        return ["iss", "sub", "name"]  # Moodle sends the username only along with the name

    def lti_registration_data(self) -> dict[str, Any]:
        description = super().lti_registration_data()
        description[TOOL]["custom_parameters"] = {"timezone": "$Person.address.timezone"}
        return description

    def complete_registration(self, openid_configuration: dict[str, Any], openid_registration: dict[str, Any]) -> None:
        """An administrator who updates the tool in Moodle keeps its client id."""
        configuration = Configuration.model_validate(openid_configuration)
        client = Client.model_validate(openid_registration)
        private_key, public_key = generate_key_pair(2048)
        self.registration, _ = self.invitation.site.lti_registrations.update_or_create(
            issuer=configuration.issuer,
            client_id=client.client_id,
            defaults={
                "deployment_id": client.tool.deployment_id,
                "authorization_url": configuration.authorization_endpoint,
                "key_set_url": configuration.jwks_uri,
                "tutor_url": self.invitation.tutor_url,
                "public_key": public_key,
                "private_key": private_key,
            },
        )
