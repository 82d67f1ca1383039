import io
import json
import logging
import threading
import warnings
from uuid import uuid4

import pytest

from domain.log_context import logging_for
from ela.logs import JsonLines, PlainLines, log_what_python_would_print
from inference.errors import ModelUnavailable
from orchestrator import tasks
from orchestrator.turns import running

WORDS = "my name is Zanzibar"


@pytest.fixture
def logged():
    """The JSON lines so far, once neither format is found to quote the student."""
    handlers = [logging.StreamHandler(io.StringIO()) for _ in range(2)]
    for handler, formatter in zip(handlers, (JsonLines(), PlainLines()), strict=True):
        handler.setFormatter(formatter)
        logging.root.addHandler(handler)

    def read():
        as_json, plain = (handler.stream.getvalue() for handler in handlers)
        assert "Zanzibar" not in as_json + plain
        return [json.loads(line) for line in as_json.splitlines()]

    yield read
    for handler in handlers:
        logging.root.removeHandler(handler)


def fail(*_):
    try:
        int(WORDS)
    except ValueError as error:
        raise KeyError(WORDS) from error


def test_an_exception_keeps_its_type_stack_and_cause_but_no_text(logged):
    turn_id = uuid4()
    with pytest.raises(KeyError) as raised, logging_for(turn_id):
        fail()

    logging.getLogger("chat").error("It raised %r", raised.value, exc_info=raised.value)

    [line] = logged()
    assert (line["message"], line["error"], line["turn"]) == ("It raised 'KeyError'", "KeyError", str(turn_id))
    assert "Caused by ValueError" in line["stack"]
    assert "int(WORDS)" in line["stack"]


def test_celerys_report_of_a_crashed_turn_names_the_turn_and_quotes_nothing(ana, logged, monkeypatch):
    monkeypatch.setattr(tasks.answer_turn, "apply_async", lambda *_, **__: None)
    monkeypatch.setattr(running, "_attempt", fail)
    turn_id = str(ana.send("What is cost accounting?").pk)

    tasks.answer_turn.apply((turn_id,))

    [line] = logged()
    assert (line["logger"], line["error"], line["turn"]) == ("celery.app.trace", "KeyError", turn_id)
    assert "in fail" in line["stack"]


@pytest.mark.filterwarnings("always")
def test_libraries_warnings_and_dying_threads_are_not_quoted(logged, monkeypatch):
    monkeypatch.setattr(threading, "excepthook", None)
    monkeypatch.setattr(warnings, "showwarning", None)
    log_what_python_would_print()

    logging.getLogger("asyncio").error(f"Task exception was never retrieved: {WORDS}")
    warnings.warn(WORDS, stacklevel=1)
    (thread := threading.Thread(target=fail)).start()
    thread.join()

    assert [line["logger"] for line in logged()] == ["asyncio", "ela.logs", "ela.logs"]


def test_errors_that_were_written_for_an_operator_are_kept(logged):
    errors = ModelUnavailable("Check the API key."), OSError(28, "No space", WORDS)

    logging.getLogger("inference.lazy").warning("%s %s", *errors)

    assert logged()[0]["message"] == "Check the API key. OSError (No space left on device)"


def test_a_failed_request_names_its_turn(logged):
    turn_id = uuid4()

    logging.getLogger("django.request").error("%s: %s", "Internal Server Error", f"/api/v1/turns/{turn_id}/events")

    assert logged()[0]["turn"] == str(turn_id)
