import traceback
from dataclasses import replace

import pytest

from moodle_client import errors, quizzes
from moodle_client.client import MoodleClient
from moodle_client.text import plain_name
from tests.moodle.replay import RECORDS_TOKEN, Replay, recording


@pytest.fixture
def replay(monkeypatch):
    monkeypatch.setattr("moodle_client.client.FIRST_PAUSE_SECONDS", 0)
    with Replay().running() as server:
        yield server


@pytest.fixture
def client(replay):
    return MoodleClient(replay.url, RECORDS_TOKEN)


def test_lists_are_indexed_and_booleans_are_digits(client, replay):
    options = [{"name": "onlyactive", "value": True}]

    client.call("mod_quiz_get_quizzes_by_courses", dict, courseids=[2, 3], options=options, absent=None)

    assert replay.calls[0][2] == {
        "courseids[0]": "2",
        "courseids[1]": "3",
        "options[0][name]": "onlyactive",
        "options[0][value]": "1",
    }


@pytest.mark.parametrize(
    ("name", "error", "calls"),
    [
        ("error_invalid_token", errors.BadToken, 1),
        ("error_expired_token", errors.FunctionRefused, 1),
        ("error_function_not_in_service", errors.FunctionRefused, 1),
        ("error_missing_capability", errors.NoPermission, 1),
        ("error_missing_capability_calendar", errors.NoPermission, 1),
        ("error_no_course_access", errors.NoPermission, 1),
        ("error_invalid_parameter", errors.BadParameter, 1),
        ("error_unknown_course", errors.NotFound, 1),
        ("error_unknown_function", errors.NotFound, 1),
        ("error_webservices_off", errors.WebServicesOff, 1),
        ("error_maintenance", errors.Unavailable, 3),
        ("error_maintenance_cli", errors.Unavailable, 3),
    ],
)
def test_an_error_is_named_and_only_an_outage_is_retried(client, replay, name, error, calls):
    replay.outage = name

    with pytest.raises(error):
        quizzes.quizzes_of(client, [2])
    assert len(replay.calls) == calls


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("error_download_invalid_token", errors.BadToken),
        ("error_download_missing_file", errors.NotFound),
        ("error_download_no_course_access", errors.NoPermission),
        ("error_download_not_enabled", errors.FunctionRefused),
    ],
)
def test_a_refused_download_is_not_taken_for_the_file(client, replay, name, error):
    replay.outage = name

    with pytest.raises(error):
        client.download(f"{replay.url}/webservice/pluginfile.php/1/notes.pdf?forcedownload=1")


@pytest.mark.parametrize(
    "address", ["{other}/webservice/pluginfile.php/1/a.pdf", "{own}@{other_host}/webservice/pluginfile.php"]
)
def test_the_token_goes_to_no_other_host(client, address):
    with Replay().running() as other, pytest.raises(errors.ForeignAddress):
        client.download(address.format(own=client.url, other=other.url, other_host=other.url.removeprefix("http://")))

    assert other.calls == []


def test_an_error_with_no_code_is_still_an_error(client, replay):
    failure = recording("error_unknown_course")
    del failure["body"]["errorcode"]
    replay.prefer(recording("quizzes.service") | {"body": failure["body"]})

    with pytest.raises(errors.MoodleError, match=failure["body"]["exception"]):
        quizzes.quizzes_of(client, [2])


def test_a_redirect_is_not_followed(client, replay):
    replay.prefer(recording("quizzes.service") | {"status": 307})

    with pytest.raises(errors.UnexpectedReply, match="exact address"):
        quizzes.quizzes_of(client, [2])


def test_a_reply_of_another_shape_is_named_without_its_contents(client):
    with pytest.raises(errors.UnexpectedReply, match="mod_quiz_get_quizzes_by_courses") as raised:
        client.call("mod_quiz_get_quizzes_by_courses", list[int])

    assert "Midterm" not in "".join(traceback.format_exception(raised.value))


def test_no_log_error_or_repr_holds_the_token(client, caplog):
    caplog.set_level("DEBUG")
    quizzes.quizzes_of(client, [2])
    with Replay() as stopped:
        gone = replace(client, url=stopped.url)

    with pytest.raises(errors.Unavailable) as raised:
        gone.download(f"{gone.url}/webservice/pluginfile.php/1/a.pdf")

    assert RECORDS_TOKEN not in caplog.text + repr(client) + "".join(traceback.format_exception(raised.value))


@pytest.mark.parametrize(
    ("name", "language", "plain"),
    [
        ("Café &amp; Crème: price &lt; cost?", "en", "Café & Crème: price < cost?"),
        ("Café & Crème: price < cost?", "en", "Café & Crème: price < cost?"),
        (
            '<span lang="es" class="multilang">Listas</span><span lang="en" class="multilang">Lists</span> 2',
            "en",
            "Lists 2",
        ),
        (
            '<span lang="es" class="multilang">Listas</span><span lang="en" class="multilang">Lists</span>',
            "fr",
            "Listas",
        ),
    ],
)
def test_names_become_plain_text_in_one_language(name, language, plain):
    assert plain_name(name, language) == plain
