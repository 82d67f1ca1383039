import os
import re
import socket
import time
from pathlib import Path

import psycopg
import requests

from bench.stub_model import Refusal
from tests.stack.processes import LONG_LIVED, eventually

WAIT = {"Prefer": "wait=80"}


def refuses_connections(url):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(url.rpartition(":")[2]))) != 0


def test_a_paragraph_passes_the_tls_proxy_while_the_model_is_still_writing(stack, paused_turn):
    turn, events, go_on = paused_turn()
    assert stack.api("GET", f"/turns/{turn['id']}").json()["status"] == "running"

    go_on()

    _, kind, ended = list(events)[-1]
    assert (kind, ended["reply"].startswith("First.\n\nSecond.")) == ("done", True)


def test_moodle_alone_can_frame_the_chat_and_nobody_the_console(stack):
    chat, console = (stack.proxy.request("GET", path) for path in ("/chat", "/admin/login/"))

    assert chat.headers["Content-Security-Policy"].endswith(f"'self' {stack.moodle.environment['MOODLE_URL']}")
    assert "X-Frame-Options" not in chat.headers
    assert console.headers["X-Frame-Options"] == "DENY"


def test_forms_and_the_api_know_that_they_are_behind_tls(stack):
    page = stack.proxy.request("GET", "/admin/login/")
    form = {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page.text)[1]}

    sent = stack.proxy.request(
        "POST", "/admin/login/", data=form, cookies=page.cookies, headers={"Origin": stack.proxy.url}
    )

    assert sent.status_code == 200
    assert [cookie.secure for cookie in page.cookies] == [True]
    assert "max-age=31536000" in stack.api("GET", "/me").headers["Strict-Transport-Security"]
    for path in ("/chat", "/api/v1/me"):
        assert requests.get(stack.behind_the_proxy + path, allow_redirects=False).status_code == 301


def test_logs_are_json_with_the_turn_and_without_its_words(stack):
    def refuse(request):
        raise Refusal(400, {"message": f"Cannot read {request['messages'][-1]['content']}"})

    stack.model.script = refuse
    turn = stack.send("What is cost accounting?", headers=WAIT)

    def lines():
        return {line["logger"]: line for line in stack.log_of("chat-worker") if line.get("turn") == turn["id"]}

    eventually(lambda: "orchestrator.turns.running" in lines(), 20)
    assert "HTTP 400" in lines()["orchestrator.engine.runner"]["message"]
    assert "cost accounting" not in str([stack.log_of(service) for service in LONG_LIVED]).lower()


def test_metrics_count_every_process_and_need_the_token(stack):
    before = stack.metrics()
    stack.send("What is cost accounting?", headers=WAIT)

    after = stack.metrics()

    assert after["ela_recent_model_calls"] == before["ela_recent_model_calls"] + 1
    assert [after[f'ela_processes{{role="{role}"}}'] for role in ("chat", "sync", "scheduler")] == [1, 1, 1]
    assert stack.proxy.request("GET", "/metrics").status_code == 401


def test_the_indexing_worker_does_what_is_scheduled_at_low_priority(stack):
    def priorities(service):
        threads = Path(f"/proc/{stack.processes[service].pid}/task").iterdir()
        return {os.getpriority(os.PRIO_PROCESS, int(thread.name)) for thread in threads}

    with psycopg.connect((stack.folder / "passwords/DATABASE_URL").read_text().strip(), autocommit=True) as database:
        query = "SELECT 1 FROM orchestrator_job WHERE kind = 'sync' AND finished_at IS NOT NULL"
        eventually(lambda: database.execute(query).fetchone())

    assert min(priorities("indexing-worker")) >= 15
    assert priorities("chat-worker") == {os.getpriority(os.PRIO_PROCESS, 0)}


def test_a_stopping_web_process_ends_its_streams_cleanly_and_the_proxy_waits_for_the_next(stack, paused_turn):
    _, quick_events, finish_quick = paused_turn()
    slow, slow_events, finish_slow = paused_turn()

    web = stack.ask_to_stop("web")
    eventually(lambda: refuses_connections(stack.behind_the_proxy))
    stack.start("web")
    finish_quick()

    assert list(quick_events)[-1][1] == "done"
    assert list(slow_events) == []
    assert web.wait(30) == 0
    finish_slow()
    assert [kind for _, kind, _ in stack.events(slow, after=2)][-2:] == ["paragraph", "done"]


def test_a_stopping_worker_finishes_its_turn_and_leaves_one_that_outlasts_the_drain(stack, paused_turn):
    _, quick_events, finish_quick = paused_turn()
    _, slow_events, finish_slow = paused_turn()

    worker = stack.ask_to_stop("chat-worker")
    time.sleep(2)
    finish_quick()

    assert {kind for _, kind, _ in quick_events} == {"paragraph", "done"}
    assert worker.wait(30) == 0
    eventually(lambda: stack.readiness().json() == {"status": "no chat worker is running"})
    assert stack.ask_to_stop("scheduler").wait(30) == 0  # recovery needs none
    finish_slow()
    stack.start("chat-worker")
    kinds = [kind for _, kind, _ in slow_events]
    assert ("reset" in kinds, kinds[-1]) == (True, "done")


def test_a_stopping_embedded_server_finishes_a_turn_that_nobody_is_watching(stack, paused_turn):
    stack.down()
    database = (stack.folder / "passwords/DATABASE_URL").read_text().strip()
    stack.start("web", ELA_SETTINGS_DIR="", DATABASE_URL=database, ELA_DRAIN_SECONDS="60")
    eventually(lambda: stack.readiness().ok)
    turn, events, go_on = paused_turn()
    events.close()

    server = stack.ask_to_stop("web")
    time.sleep(5)  # longer than it would wait without draining
    go_on()

    assert server.wait(30) == 0
    with psycopg.connect(database) as connection:
        query = "SELECT status, attempt FROM orchestrator_turn WHERE id = %s"
        assert connection.execute(query, [turn["id"]]).fetchone() == ("done", 1)
