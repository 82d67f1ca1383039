from contextlib import ExitStack
from datetime import timedelta
from unittest.mock import Mock

import pytest
import time_machine
from django.db import OperationalError
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from bench import servers
from ela import rounds
from ela.monitoring import metrics, presence, progress
from orchestrator import tasks
from orchestrator.models import Job, Run
from orchestrator.models.outbox import OutboxItem
from storage.leases import claim


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


@pytest.fixture
def status(client):
    def read():
        response = client.get("/readyz")
        assert response.status_code == (200 if response.json()["status"] == "ok" else 503)
        return response.json()["status"]

    return read


@pytest.fixture
def scrape(client, settings):
    settings.METRICS_TOKEN = "secret"

    def read():
        text = client.get("/metrics", headers={"Authorization": "Bearer secret"}).text
        samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
        return {" ".join([sample.name, *sample.labels.values()]): sample.value for sample in samples}

    return read


@pytest.fixture
def waiting(ana, monkeypatch):
    monkeypatch.setattr(tasks.answer_turn, "apply_async", lambda *_, **__: None)
    return ana.send("What is cost accounting?")


@pytest.fixture
def redis(settings):
    try:
        with ExitStack() as server:
            settings.REDIS_URL = server.enter_context(servers.redis())
            yield server
    except servers.NotInstalled as missing:
        pytest.skip(str(missing))


def test_readiness_fails_while_a_turn_waits_and_nothing_moves(waiting, status, scrape):
    stalled = "turns are waiting and none is being answered"
    assert status() == "ok"
    with later(minutes=2):
        tasks.sweep()  # waking a worker that takes nothing is not progress
        assert status() == stalled
        assert scrape()["ela_longest_wait_seconds turn"] >= 120
        claim(waiting)
        assert status() == "ok"
        with later(minutes=1):  # its worker has died
            assert status() == stalled
            Run.objects.create(turn=waiting, attempt=2)
            assert status() == "ok"


def test_stalled_background_work_shows_in_the_metrics_and_keeps_no_student_out(course, status, scrape):
    tomorrow = timezone.now() + timedelta(days=1)
    OutboxItem.objects.create(kind="webhook", site=course.site, not_before=tomorrow, due_at=tomorrow)
    with later(hours=1):
        assert scrape()["ela_stalled sync"] == 0
    Job.objects.create(kind="study", site=course.site, course=course)

    with later(hours=1):
        assert (scrape()["ela_stalled sync"], status()) == (1, "ok")


def test_without_a_database_the_probes_and_metrics_still_answer(client, status, scrape, monkeypatch):
    monkeypatch.setattr(progress, "turns_are_stalled", Mock(side_effect=OperationalError))

    assert status() == "the database is unreachable"
    assert scrape() == {"ela_ready": 0, "ela_reachable database": 0}
    assert client.get("/healthz").status_code == 200


def test_readiness_needs_the_broker_and_a_chat_worker(db, redis, status):
    presence.announce(["sync"])
    assert status() == "no chat worker is running"
    presence.announce(["chat"])
    assert status() == "ok"

    redis.close()

    assert status() == "the broker is unreachable"


def test_metrics_cover_the_last_five_minutes_page_by_page(ana, scrape, monkeypatch):
    monkeypatch.setattr(metrics, "_PAGE", 2)
    ana.ask("What is cost accounting?")
    with later(minutes=6):
        for _ in range(3):
            ana.ask("What is cost accounting?")
        found = scrape()

    assert sum(value for name, value in found.items() if name.startswith("ela_recent_turns ")) == 3
    assert 0 < found["ela_recent_wait_seconds 0.5"] < found["ela_recent_turn_seconds 0.5"]


def test_metrics_are_off_without_a_token_and_refuse_a_wrong_one(client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "secret"
    assert client.get("/metrics", headers={"Authorization": "Bearer señor"}).status_code == 401


def test_workers_always_sweep_and_do_the_periodic_work_only_without_a_scheduler(db, redis, monkeypatch):
    monkeypatch.setattr(rounds, "sweep", sweep := Mock())
    monkeypatch.setattr(rounds, "PERIODIC_WORK", [periodic := Mock()])
    rounds.worker_round(["chat"])
    rounds.scheduler_round()
    assert (sweep.call_count, periodic.call_count) == (1, 2)

    rounds.worker_round(["chat"])
    assert (sweep.call_count, periodic.call_count) == (2, 2)

    presence.withdraw([presence.SCHEDULER])
    rounds.worker_round(["chat"])
    assert (sweep.call_count, periodic.call_count) == (3, 3)


def test_a_failing_duty_stops_no_other_and_leaves_the_scheduler_unhealthy(db, redis, monkeypatch, settings, tmp_path):
    settings.HEARTBEAT_FILE = tmp_path / "heartbeat"
    monkeypatch.setattr(rounds, "PERIODIC_WORK", [Mock(side_effect=KeyError), other := Mock()])

    rounds.scheduler_round()

    assert (other.call_count, presence.count_by_role(), settings.HEARTBEAT_FILE.exists()) == (1, {}, False)
