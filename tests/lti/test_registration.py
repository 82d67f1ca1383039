import re
import threading
from datetime import timedelta

import jwt
import pytest
import time_machine
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from chat.lti import platform_origins
from chat.lti.pages import PHRASES
from chat.lti.registering import TOOL
from chat.models import LtiInvitation, LtiRegistration
from console.sign_in import console_user_of
from courses.models import Site
from domain.vocabulary import Language
from tests.lti.platform import CONFIGURATION, REGISTRATION, TUTOR_URL, Platform


def test_moodle_registers_the_tutor_under_the_address_that_the_operator_gave(platform, link, client):
    response = platform.open_link(link)

    [(_, authorization, sent)] = platform.asked_for(REGISTRATION)
    recorded = platform.recording("registration")["request"]
    assert authorization == "Bearer TOKEN"
    for name in ["initiate_login_uri", "redirect_uris", "jwks_uri", "response_types", "token_endpoint_auth_method"]:
        assert sent[name] == recorded[name]
    assert (sent[TOOL]["domain"], sent["scope"]) == ("tutor.example.edu", "")
    assert "email" not in sent[TOOL]["claims"]
    assert "org.imsglobal.lti.close" in response.text
    assert "X-Frame-Options" not in response
    assert LtiRegistration.objects.get().site == Site.default()
    assert platform_origins() == [platform.url]
    assert platform.url in client.get("/chat")["Content-Security-Policy"]


def test_the_private_key_is_encrypted_and_its_public_half_is_served(registered, client):
    with connection.cursor() as cursor:
        cursor.execute("SELECT private_key FROM chat_ltiregistration")
        assert "PRIVATE KEY" not in cursor.fetchone()[0]

    [served] = client.get("/lti/jwks").json()["keys"]
    token = jwt.encode({"sub": "tutor"}, LtiRegistration.objects.get().private_key, "RS256")
    assert jwt.decode(token, jwt.PyJWK(served)) == {"sub": "tutor"}
    assert "d" not in served


def test_a_link_works_once_and_for_three_days(platform, link, client):
    with time_machine.travel(timezone.now() + timedelta(days=3, minutes=1)):
        assert "used or expired" in platform.open_link(link).text
    assert "used or expired" in platform.open_link(link + "x").text
    assert "Add LTI Advantage" in client.get(link.removeprefix(TUTOR_URL)).text
    assert "Add LTI Advantage" in platform.open_link(link, registration_token="two\nlines").text
    assert platform.requests == []

    assert platform.open_link(link).status_code == 200
    assert "used or expired" in platform.open_link(link).text
    assert len(platform.asked_for(REGISTRATION)) == 1


def test_updating_the_tool_in_moodle_moves_the_same_registration(registered, new_link):
    registered.open_link(new_link("--tutor-url", "https://new.example.edu/", "--platform", registered.url))

    assert registered.log_in()["redirect_uri"] == "https://new.example.edu/lti/launch"
    assert LtiRegistration.objects.count() == 1


def test_nothing_is_fetched_from_or_sent_to_another_address(platform, link):
    with Platform().running() as other:
        refused = [other.open_link(link), platform.open_link(link, openid_configuration=f"{platform.url}/upload.json")]
        for name in ["issuer", "registration_endpoint", "jwks_uri", "authorization_endpoint"]:
            platform.replies[CONFIGURATION] = platform.recording("openid_configuration")
            configuration = platform.replies[CONFIGURATION]["body"]
            configuration[name] = configuration[name].replace(platform.url, other.url)
            refused.append(platform.open_link(link))
        platform.replies[CONFIGURATION].update(status=302, headers={"Location": other.url + CONFIGURATION})
        redirected = platform.open_link(link)

    assert all("another Moodle address" in response.text for response in refused)
    assert "HTTP 302" in redirected.text
    assert other.requests == platform.asked_for(REGISTRATION) == []


def test_a_failed_attempt_names_its_cause_and_leaves_the_link_usable(platform, link, monkeypatch):
    monkeypatch.setattr("chat.lti.fetching.TIMEOUT_SECONDS", 0.5)
    finished = threading.Event()
    for path, fault, cause in [
        (REGISTRATION, platform.recording("registration_error_token_reused"), "HTTP 401"),
        (REGISTRATION, {"body": {}}, "not an LTI 1.3 reply"),
        (CONFIGURATION, {"body": "<html>"}, "not an LTI 1.3 reply"),
        (CONFIGURATION, {"body": " " * 270_000}, "more than 262,144 bytes"),
        (CONFIGURATION, {"wait_for": finished}, "cannot reach Moodle"),
    ]:
        with monkeypatch.context() as patch:
            patch.setitem(platform.replies, path, platform.replies[path] | fault)
            assert cause in platform.open_link(link).text
    finished.set()

    assert not LtiRegistration.objects.exists()
    assert platform.open_link(link).status_code == 200


def test_the_command_fills_in_known_addresses_and_refuses_doubtful_ones(new_link, settings):
    for options, complaint in [
        (["--platform", "https://moodle.example.edu"], "--tutor-url: Give the tutor's public address"),
        (["--tutor-url", TUTOR_URL], "--platform: Give Moodle's address"),
        (["--tutor-url", TUTOR_URL, "--platform", "moodle.example.edu"], "starting with https://"),
        (["--tutor-url", TUTOR_URL, "--platform", "https://me:pw@moodle.example.edu"], "without a user name"),
        (["--tutor-url", f"{TUTOR_URL}/chat", "--platform", "https://moodle.example.edu"], "without a path"),
    ]:
        with pytest.raises(CommandError, match=complaint):
            new_link(*options)
    settings.MOODLE_URL = "https://Moodle.example.edu/campus/"

    assert new_link("--tutor-url", " HTTPS://Tutor.example.edu/ ") != new_link()
    assert set(LtiInvitation.objects.values_list("tutor_url", "platform_url")) == {
        (TUTOR_URL, "https://moodle.example.edu/campus")
    }
    with pytest.raises(CommandError, match="The Moodle of site default is"):
        new_link("--platform", "https://moodle.example.edu/other")


def test_a_site_has_one_moodle_and_a_moodle_one_site(platform, link, new_link):
    Site.objects.create(slug="north", name="North")
    rival = new_link("--site", "north", "--tutor-url", TUTOR_URL, "--platform", platform.url)
    platform.open_link(link)

    assert "A site has one Moodle" in platform.open_link(rival).text
    with pytest.raises(CommandError, match="A site has one Moodle"):
        new_link("--platform", "https://other.example.edu")


def test_operators_make_links_in_the_console_and_teachers_cannot(platform, admin_client, client, teacher):
    add, form = "/admin/chat/ltiinvitation/add/", {"site": teacher.course.site_id, "tutor_url": TUTOR_URL}
    client.force_login(console_user_of(teacher.person))

    assert client.post(add, form | {"platform_url": platform.url}).status_code == 403
    assert client.get("/admin/chat/ltiregistration/").status_code == 403
    assert "starting with https://" in admin_client.post(add, form).text
    page = admin_client.post(add, form | {"platform_url": platform.url}, follow=True).text
    assert platform.open_link(re.search("<code>(.*?)</code>", page)[1]).status_code == 200
    for model in [LtiInvitation, LtiRegistration]:
        shown = admin_client.get(f"/admin/chat/{model._meta.model_name}/{model.objects.get().pk}/change/").text
        assert platform.url in shown
        assert "PRIVATE KEY" not in shown


def test_every_phrase_is_in_every_language():
    assert {frozenset(texts) for texts in PHRASES.values()} == {frozenset(Language)}
