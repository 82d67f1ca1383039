import os

import pytest
import time_machine
from django.core.cache import cache

from bench.stub_model import StubModel
from courses.models import Enrolment, Site
from courses.roster import add_course, enrol
from inference.models import chat_model, stop_chat_model
from knowledge.ingest import ingest_file
from tests.moodle.replay import RECORDED_AT, Replay
from tests.support import DEMO_COURSES, Chat, RememberingEmbedder, varied_explanations


def pytest_sessionfinish(session):
    """CI installs every program that a test needs, so there a skip is a fault."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI", "").lower() == "true" and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nWith CI=true, a skipped test fails the run.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A package stays in one worker, since some start a server that all their tests share."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture
def moodle(transactional_db, settings):
    """The recorded Moodle as the default site's, with the clock set to the time of the recordings."""
    with Replay().running() as replay, time_machine.travel(RECORDED_AT):
        for name, value in replay.environment.items():
            setattr(settings, name, value)
        yield replay


@pytest.fixture
def course(db):
    return add_course(Site.default(), "ACC101", "Cost Accounting")


@pytest.fixture
def other_course(db):
    return add_course(Site.default(), "BIO101", "Biology")


@pytest.fixture
def student(course):
    return enrol("ana", course)


@pytest.fixture
def classmate(course):
    return enrol("ben", course)


@pytest.fixture
def teacher(course):
    return enrol("helen", course, Enrolment.Role.TEACHER)


@pytest.fixture
def outsider(other_course):
    return enrol("omar", other_course)


@pytest.fixture
def material(course):
    for path in sorted((DEMO_COURSES / "ACC101").iterdir()):
        ingest_file(course, path, RememberingEmbedder())


@pytest.fixture
def ana(transactional_db, student, material):
    """A student in a course with material. Nodes run on threads, which see only what is committed."""
    return Chat(student)


@pytest.fixture
def stub_model():
    with StubModel(varied_explanations()).running() as stub:
        yield stub


@pytest.fixture
def model(stub_model):
    """The stub as this process's chat model, behind the real gateway."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {**stub_model.environment, "ELA_MODEL_RETRIES": "0"}.items():
            patch.setenv(name, value)
        stop_chat_model()
        chat_model("pedagogical")
        yield stub_model
    stop_chat_model()
