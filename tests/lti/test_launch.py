"""Each request comes from a new client, so no cookie ever helps."""

from datetime import timedelta

import jwt
import pytest
import time_machine
from django.core.cache import cache
from django.utils import timezone

from chat.models import LtiRegistration
from courses.models import AccessToken, Course, Enrolment, Person, Site
from courses.moodle_roster import admit, moodle_course, moodle_person
from courses.staff import students_seen_from
from tests.lti.platform import CLAIM, KEYS, TUTOR_URL, Platform, post_launch, signed_in

Role = Enrolment.Role


@pytest.fixture
def syncs(registered, settings, monkeypatch):
    """The site also has web service tokens. Lists the courses for which a sync is requested."""
    settings.MOODLE_URL, settings.MOODLE_TOKEN = registered.url, "records-token"
    requested = []
    monkeypatch.setattr("chat.lti.admitting.request_sync", lambda course: requested.append(course.code))
    return requested


def later(**wait):
    return time_machine.travel(timezone.now() + timedelta(**wait))


def test_a_student_lands_in_the_chat_in_her_language_for_a_few_hours(registered, client):
    form = registered.signed_form()
    cache.clear()  # as in another web process
    response = post_launch(form)

    page, _, token = response["Location"].partition("#token=")
    ana = signed_in(response)
    assert (response.status_code, page, dict(response.cookies)) == (303, "/chat?lang=es", {})
    assert (ana.person.moodle_id, ana.person.username, ana.time_zone.key) == (4, "ana", "America/Bogota")
    assert (ana.course.moodle_id, ana.course.title, ana.role) == (2, "Cost Accounting & Control", Role.STUDENT)
    assert client.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"}).status_code == 200
    with later(hours=4, minutes=1):
        assert signed_in(response) is None


def test_the_tutor_asks_what_moodle_was_seen_to_accept(registered):
    asked, recorded = registered.log_in(), registered.recording("launch_student")["auth_request"]["params"]

    assert asked == recorded | {"state": asked["state"], "nonce": asked["nonce"]}
    assert asked["nonce"] != registered.log_in()["nonce"]


def test_a_launch_works_once_and_not_late(registered):
    used, slow, stale = (registered.signed_form(changes=changes) for changes in [{}, {}, {"exp": 2**32}])

    assert signed_in(post_launch(used))
    assert "ya se ha usado" in post_launch(used).text
    with later(seconds=61):
        assert "tardó demasiado" in post_launch(slow).text
    with later(minutes=6):
        assert "tardó demasiado" in post_launch(stale).text
    assert AccessToken.objects.count() == 1


def test_moodles_clock_may_be_a_little_ahead(registered):
    assert signed_in(registered.launch(changes={"iat": int(timezone.now().timestamp()) + 20}))


def test_a_doubtful_launch_gets_a_page_for_the_frame_and_changes_nothing(registered, caplog):
    good = registered.signed_form()
    claims = jwt.decode(good["id_token"], options={"verify_signature": False})
    forms = [
        registered.signed_form(changes=changes)
        for changes in [
            {"aud": "another-tool"},
            {"aud": []},
            {"iss": "https://other.example.edu"},
            {f"{CLAIM}deployment_id": "2"},
            {f"{CLAIM}message_type": "LtiDeepLinkingRequest"},
            {f"{CLAIM}version": "1.1"},
            {f"{CLAIM}context": None},
            {"sub": "not-a-moodle-id"},
            {"exp": None},
        ]
    ]
    forms += [
        registered.signed_form(key="stranger"),
        good | {"id_token": jwt.encode(claims, None, "none", {"kid": "first"})},
        good | {"id_token": jwt.encode(claims, "k" * 32, "HS256", {"kid": "first"})},
        good | {"id_token": jwt.encode(claims, None, "none")},
        good | {"id_token": "eyJraWQiOjF9.e30."},  # the key id is a number
        good | {"state": registered.log_in()["state"]},
        good | {"state": "état"},
        {},
    ]

    for response in (post_launch(form, "es") for form in forms):
        assert response.status_code == 400
        assert "no pudo confirmar" in response.text
        assert "X-Frame-Options" not in response
        assert response["Content-Security-Policy"].endswith("frame-ancestors *")
    assert not Person.objects.exists()
    assert len(caplog.records) == len(forms)
    assert "sesskey" not in caplog.text
    assert signed_in(post_launch(good))


def test_moodles_own_refusal_is_explained_in_the_browsers_language(registered):
    form = registered.recording("launch_error_wrong_client_id")["launch"]["params"]

    assert "Moodle refused" in post_launch(form, "fr").text
    assert "Moodle no permitió" in post_launch(form, "es-CO").text
    assert "unauthorized_client" in post_launch(form).text
    assert "555" not in post_launch({"error": "Call 555 now"}).text.partition("<main>")[2]


def test_only_a_registered_moodle_gets_in(registered, client, settings):
    login, form = registered.recording("launch_student")["login_initiation"]["params"], registered.signed_form()

    assert "not registered" in client.post("/lti/login", login | {"client_id": "wrong"}).text
    assert "incomplete" in client.post("/lti/login", login | {"login_hint": ""}).text
    settings.MOODLE_URL = "https://other.example.edu"
    assert "another Moodle" in post_launch(form).text
    LtiRegistration.objects.all().delete()
    assert "no está registrado" in post_launch(form).text


def test_keys_are_cached_and_fetched_again_for_an_unknown_id_but_not_for_each(registered):
    assert signed_in(registered.launch()) == signed_in(registered.launch())
    assert len(registered.asked_for(KEYS)) == 1

    registered.use_key("second")
    assert signed_in(registered.launch())
    registered.key_id = "stranger"
    assert not signed_in(registered.launch())
    assert len(registered.asked_for(KEYS)) == 2

    cache.clear()
    registered.replies[KEYS]["body"] = "<html>"
    assert "not a key set" in registered.launch().text


def test_a_launch_finds_the_synced_person_even_with_names_withheld(registered):
    synced = moodle_person(Site.default(), 4, "ana")

    person = signed_in(registered.launch("launch_student_privacy_never")).person
    assert (person, person.username) == (synced, "ana")


def test_a_launch_leaves_a_synced_courses_names_alone(registered, syncs):
    Course.objects.create(site=Site.default(), moodle_id=3, code="PYTHON", title="Introducción a Python")

    course = signed_in(registered.launch("launch_student_multilang_course")).course
    assert (course.code, course.title) == ("PYTHON", "Introducción a Python")


def test_an_unknown_variable_is_not_taken_for_a_time_zone(registered):
    registered.launch()

    response = registered.launch(changes={f"{CLAIM}custom": {"timezone": "$Person.address.timezone"}})
    assert signed_in(response).time_zone.key == "America/Bogota"


def test_two_sites_with_the_same_ids_never_mix(registered, new_link):
    north = Site.objects.create(slug="north", name="North")
    with Platform().running() as other:
        other.use_key("second")
        other.open_link(new_link("--site", "north", "--tutor-url", TUTOR_URL, "--platform", other.url))
        here, there = signed_in(registered.launch()), signed_in(other.launch())

        assert (here.person.site, here.course.site) == (Site.default(), Site.default())
        assert (there.person.site, there.course.site) == (north, north)
        assert not signed_in(other.launch(changes={"iss": registered.url}))
        assert not signed_in(registered.launch(key="second"))


@pytest.mark.parametrize("name", ["launch_teacher", "launch_admin"])
def test_an_instructor_is_offered_the_chat_and_the_console(registered, client, name):
    response = registered.launch(name)

    token = response.text.partition('href="/admin/enter#token=')[2].partition('" target="_blank"')[0]
    assert f'href="/chat?lang=en#token={token}"' in response.text
    assert "Cost Accounting &amp; Control" in response.text
    assert response["Content-Security-Policy"].endswith(f"frame-ancestors {registered.url}")
    assert "no-store" in response["Cache-Control"]
    assert client.post("/admin/enter", {"token": token}).url == "/admin/"


def test_anyone_switches_on_a_new_course_but_only_a_teacher_one_that_was_switched_off(registered, syncs):
    assert signed_in(registered.launch()).course.enabled
    registered.launch()
    assert syncs == ["ACC201"]

    Course.objects.update(enabled=False)
    assert "desactivado" in registered.launch().text
    assert not Course.objects.get().enabled
    assert signed_in(registered.launch("launch_teacher")).course.enabled
    assert syncs == ["ACC201", "ACC201"]


def test_a_student_cannot_switch_on_a_course_that_an_operator_added_and_switched_off(registered):
    Course.objects.create(site=Site.default(), code="py101", title="Python", enabled=False)

    assert "desactivado" in registered.launch("launch_student_multilang_course").text


def test_a_role_that_sync_has_set_is_kept_while_the_enrolment_lasts(registered, syncs):
    site = Site.default()
    helen = admit(moodle_person(site, 3, "teacher"), moodle_course(site, 2, "ACC201", "Costs"), Role.ASSISTANT)

    assert "switched off" in registered.launch("launch_teacher").text
    Course.objects.update(enabled=True)
    assert "/admin/enter#token=" in registered.launch("launch_teacher").text
    assert Enrolment.objects.get().role == Role.ASSISTANT

    admit(helen.person, helen.course, Role.TEACHER)
    as_learner = registered.recording("launch_student")["id_token_claims"][f"{CLAIM}roles"]
    assert signed_in(registered.launch("launch_teacher", {f"{CLAIM}roles": as_learner})).role == Role.TEACHER
    Enrolment.objects.update(active=False)
    assert signed_in(registered.launch("launch_teacher", {f"{CLAIM}roles": as_learner})).role == Role.STUDENT


def test_without_a_sync_the_role_follows_the_last_launch(registered):
    assert signed_in(registered.launch("launch_teacher")).role == Role.TEACHER
    assert signed_in(registered.launch(changes={"sub": "3"})).role == Role.STUDENT


def test_without_a_sync_to_bring_groups_an_assistant_sees_the_class(registered):
    student = signed_in(registered.launch("launch_student"))
    assistant = admit(moodle_person(Site.default(), 99, "tom"), student.course, Role.ASSISTANT)

    assert list(students_seen_from(Enrolment.objects.filter(pk=assistant.pk))) == [student]
