import io
from contextlib import suppress
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command

from courses.models import Course, Site
from courses.moodle_roster import moodle_course
from inference.gateway import Gateway
from tests.moodle.course_states import answering, contents_without
from tests.moodle.replay import CONTENT_TOKEN, RECORDS_TOKEN, recording


def doctor():
    """What it printed, and whether it passed."""
    out, passed = io.StringIO(), False
    with suppress(CommandError):
        call_command("doctor", stdout=out)
        passed = True
    return out.getvalue(), passed


@pytest.fixture
def site(moodle):
    moodle_course(Site.default(), 2, "ACC201", "Accounting")
    Course.objects.update(enabled=True)
    return moodle


def test_warnings_alone_do_not_fail(site, settings):
    settings.MOODLE_CONTENT_TOKEN = RECORDS_TOKEN
    site.prefer("contents_c2.service_viewhidden")

    out, passed = doctor()

    assert passed, out
    for expected in ("no local contacts", "Both tokens are the same", "content token can see hidden", "plugin is not"):
        assert expected in out
    assert RECORDS_TOKEN not in out


def test_each_missing_function_setting_and_capability_is_named_with_a_fix(site):
    info = recording("site_info.service")
    info["body"]["downloadfiles"] = 0
    info["body"]["functions"] = [f for f in info["body"]["functions"] if f["name"] != "mod_quiz_get_user_attempts"]
    site.prefer(info, answering("quiz_overrides.service", "error_missing_capability"), "user_by_id.bare")
    site.prefer(answering("download_chapter1.service", "error_download_missing_file"))
    site.prefer(contents_without(9), token=CONTENT_TOKEN)

    out, passed = doctor()

    lines = out.splitlines()
    failed = [number for number, line in enumerate(lines) if line.startswith("FAILED")]
    assert not passed
    assert [lines[number].split()[-1] for number in failed] == [
        "mod_quiz_get_user_attempts.",
        "download.",
        "moodle/user:viewdetails.",
        "mod/quiz:viewoverrides.",
        "mod/glossary:view.",
        "mod/book:read.",
    ]
    assert all("Fix: " in lines[number + 1] for number in failed)


def test_a_content_token_that_sees_all_groups_is_noticed(site):
    site.install_plugin()
    assert "may see all groups" not in doctor()[0]

    site.prefer("contents_c2.service_allgroups", token=CONTENT_TOKEN)

    assert "may see all groups" in doctor()[0]


def test_it_says_what_an_older_plugin_or_none_cannot_do(site):
    stems, results = "not recognised as graded work", "Quiz results do not count"
    without = doctor()[0]
    site.install_plugin()
    current = doctor()[0]
    site.prefer("older_plugin_site_info", token=RECORDS_TOKEN)
    older, passed = doctor()

    assert [(stems in out, results in out) for out in (without, current, older)] == [
        (True, False),
        (False, False),
        (True, True),
    ]
    assert passed
    assert "Upgrade the plugin" in older
    assert ["no Moodle notification" in out for out in (without, current, older)] == [False, False, True]


def test_each_way_of_not_getting_in_has_its_own_fix(site):
    fixes = {
        "error_invalid_token": "Copy the token again",
        "error_expired_token": "has not expired",
        "error_webservices_off": "Enable web services",
        "error_maintenance_cli": "not in maintenance",
    }
    for site.outage, fix in fixes.items():
        out, passed = doctor()

        assert not passed
        assert fix in out


def test_a_server_that_cuts_prompts_gets_a_warning(db, model):
    assert "cuts prompts" not in doctor()[0]

    with patch.object(Gateway, "_account", lambda self, completion, sent, usage: setattr(usage, "input_tokens", 2048)):
        out, passed = doctor()

    assert passed
    assert "stub counted 2048 tokens" in out
