from functools import cache
from io import StringIO

import pytest
from django.core.management import call_command
from pylti1p3.dynamic_registration import generate_key_pair

from tests.lti.platform import TUTOR_URL, Platform

_one_key_pair = cache(generate_key_pair)


@pytest.fixture(autouse=True)
def _quick_keys(monkeypatch):
    monkeypatch.setattr("chat.lti.registering.generate_key_pair", _one_key_pair)


@pytest.fixture
def new_link(db):
    def run(*options):
        output = StringIO()
        call_command("lti", "link", *options, stdout=output, stderr=StringIO())
        return output.getvalue().strip()

    return run


@pytest.fixture
def platform():
    with Platform().running() as platform:
        yield platform


@pytest.fixture
def link(platform, new_link):
    return new_link("--tutor-url", TUTOR_URL, "--platform", platform.url)


@pytest.fixture
def registered(platform, link):
    assert platform.open_link(link).status_code == 200
    return platform
