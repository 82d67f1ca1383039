"""The quick faults, on one deployment with PostgreSQL, Redis and a Celery worker. `bench.faults` has them all."""

import pytest
import requests

from bench import servers
from bench.faults.audit import discrepancies, effects
from bench.faults.campus import running
from bench.faults.scenarios import ON_A_CAMPUS, suffer
from tests.support import all_at_once

STUDENTS = 6


@pytest.fixture(scope="module")
def campus():
    try:
        servers.find_program("initdb"), servers.find_program("redis-server")
    except servers.NotInstalled as missing:
        pytest.skip(str(missing))
    with running(lease_seconds=4) as campus:
        yield campus


@pytest.mark.parametrize("stage", ["marking an answer", "the charge, before its commit"])
def test_a_killed_workers_turns_are_run_again_and_nothing_is_doubled(campus, stage):
    result = suffer(campus, ON_A_CAMPUS[f"Worker killed after {stage}"], STUDENTS)

    assert result.problems == []
    assert result.run_again


@pytest.mark.parametrize("fault", ["Redis restarted", "PostgreSQL crashed and restarted"])
def test_every_accepted_message_ends_once_when_a_server_restarts(campus, fault):
    assert suffer(campus, ON_A_CAMPUS[fault], STUDENTS).problems == []


def test_after_a_restart_in_a_quiet_hour_dead_connections_fail_one_request_at_most(campus):
    def status(_=None):
        headers = {"Authorization": f"Bearer {next(campus.tokens)}"}
        return requests.get(f"{campus.tutor.url}/api/v1/conversations", headers=headers, timeout=60).status_code

    all_at_once(20, status)  # fills the pool
    campus.database.crash()
    campus.database.start()

    assert [status() for _ in range(6)][1:] == [200] * 5


def test_half_a_stream_is_replaced_by_the_fallback_models_answer(campus):
    result = suffer(campus, ON_A_CAMPUS["Model sends half a stream"], STUDENTS)

    assert result.problems == []
    assert result.by_fallback


def test_the_audit_has_something_to_check_and_sees_a_doubled_update(campus):
    assert suffer(campus, lambda campus, load: load.wait_for_replies(4 * STUDENTS), STUDENTS).problems == []
    assert all(effects(campus).values())

    for change in ("learners_mastery SET answers = 2 * answers", "rl_qvalue SET neutral = neutral + 1"):
        campus.sql(f"UPDATE {change}")

    assert len(discrepancies(campus)) == 2
