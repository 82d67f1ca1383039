"""Chromium against a real `ela serve`, whose chat model is scripted."""

import threading
from itertools import count
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect, sync_playwright

import ela
from bench.deployment import Deployment
from bench.servers import NotInstalled, find_program
from bench.stub_model import StubModel
from domain.exercises import Exercise
from tests.browser.chat_page import FIRST, LAST, MESSAGES_PER_DAY, QUESTION, ChatPage
from tests.browser.course_site import CourseSite
from tests.moodle.replay import RECORDS_TOKEN

MATERIAL = Path(ela.__file__).parent / "demo_courses"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
PATIENCE_SECONDS = 20
WARM_UP_SECONDS = 180

# One process does all of this, since starting a command for each test would take longer than the test.
CONNECT_SITE = """
from courses.models import Site
Site.objects.create(slug="campus", moodle_url="{url}", records_token="{token}", consent_rule="student")
"""
PRINT_EXERCISES = """
from learners.items import Item
for item in Item.objects.all():
    print(item.exercise.model_dump_json())
"""
# Only a newcomer meets the first-use notice. Those whom the course site logs in have read it too.
ISSUE_TOKENS = """
from django.db import transaction
from chat.notice import acknowledge
from courses.models import Course, Person, Site
from courses.roster import enrol
from courses.moodle_roster import moodle_person
from courses.tokens import issue_token
with transaction.atomic():
    for course in Course.objects.all():
        for kind, count in [("student", 200), ("newcomer", 10)]:
            print(f"{kind}:{course.code}", *(issue_token(enrol(f"{kind}{n}", course)) for n in range(count)))
    campus = Site.objects.get(slug="campus")
    for number in range(1, 100):
        moodle_person(campus, number, f"user{number}")
    for person in Person.objects.select_related("site"):
        if not person.username.startswith("newcomer"):
            acknowledge(person)
"""


# Playwright keeps an event loop running, in which Django refuses queries: it must stop before other packages run.
@pytest.fixture(scope="package")
def browser():
    try:
        chromium = find_program("chromium-headless-shell", "chromium", "chromium-browser")
    except NotInstalled as reason:
        pytest.skip(str(reason))
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="package")
def stub():
    with StubModel(lambda request: FIRST).running() as stub:
        yield stub


@pytest.fixture(scope="package")
def deployment(browser, stub, tmp_path_factory):
    settings = {**stub.environment, "ELA_MESSAGES_PER_DAY": str(MESSAGES_PER_DAY), "ELA_POLICY_MODE": "heuristic"}
    with Deployment(tmp_path_factory.mktemp("browser"), settings) as deployment:
        deployment.run("course", "add", "ACC101", "--title", "Cost Accounting")
        deployment.run("course", "add", "PY101", "--title", "Introducción a Python", "--language", "es")
        deployment.run("ingest", "ACC101", MATERIAL / "ACC101")
        deployment.serve()
        warm_up(deployment)
        yield deployment


def warm_up(deployment):
    """The first turn waits for the embedder to load."""
    headers = {
        "Authorization": f"Bearer {deployment.run('token', 'first', 'ACC101')}",
        "Prefer": f"wait={WARM_UP_SECONDS}",
    }
    requests.post(f"{deployment.url}/api/v1/turns", json={"message": QUESTION}, headers=headers).raise_for_status()


@pytest.fixture(scope="package")
def course_site(deployment):
    with CourseSite(deployment.url).running() as site:
        yield site


@pytest.fixture(scope="package")
def new_link(deployment, course_site):
    """The link of a student whom no test has used. PY101 is in Spanish and has no material."""
    script = CONNECT_SITE.format(url=course_site.url, token=RECORDS_TOKEN) + ISSUE_TOKENS
    lines = deployment.run("shell", "--no-imports", "--command", script).splitlines()
    tokens = {group: their_tokens for group, *their_tokens in map(str.split, lines)}
    numbers = {"student": count(), "newcomer": count()}

    def link(course="ACC101", path="/chat", kind="student"):
        return f"{deployment.url}{path}#token={tokens[f'{kind}:{course}'][next(numbers[kind])]}"

    return link


@pytest.fixture(scope="package")
def exercises(deployment):
    deployment.run("questions", "import", "ACC101", MATERIAL.with_name("demo_banks") / "ACC101.gift", "--release")
    lines = deployment.run("shell", "--no-imports", "--command", PRINT_EXERCISES).splitlines()
    return [Exercise.model_validate_json(line) for line in lines]


@pytest.fixture(autouse=True)
def model(stub, new_link):
    stub.script = lambda request: f"{FIRST}\n\n{LAST}"
    stub.requests.clear()
    return stub


@pytest.fixture
def go_on(model):
    """The model stops after its first paragraph, until this is called."""
    released = threading.Event()

    def script(request):
        yield f"{FIRST}\n\n"
        released.wait(PATIENCE_SECONDS * 2)
        yield LAST

    model.script = script
    yield released.set
    released.set()


@pytest.fixture
def page(browser, deployment, course_site):
    """Every test also checks that no script failed, the security policy held, and no other host was asked."""
    faults, ours = [], (deployment.url, course_site.url)
    with browser.new_context(locale="en-GB", timezone_id="UTC", reduced_motion="reduce") as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: request.url.startswith(ours) or faults.append(request.url))
        yield page
        page.unroute_all(behavior="ignoreErrors")
    assert faults == []


@pytest.fixture
def chat(page, new_link):
    return ChatPage(page).open(new_link())
