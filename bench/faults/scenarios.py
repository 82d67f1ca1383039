"""Each fault breaks something, and returns as soon as it has been mended."""

import itertools
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from redis import Redis

from bench.faults.audit import discrepancies
from bench.faults.campus import NO_REAL_CAP, Campus, slow_answers
from bench.faults.load import Load, wait_until
from bench.faults.mortal import STAGES
from bench.stub_model import Refusal, Request

Fault = Callable[[Campus, Load], None]
Script = Callable[[Request], str | Iterable[str]]

REPLIES_DURING_A_FAULT = 30
_NONSENSE = itertools.cycle(["", '<tool_call>{"name": "search"', None])


@dataclass(frozen=True)
class Result:
    messages: int
    failed: int
    quoted: int
    by_fallback: int
    run_again: int
    slowest_seconds: float  # from the mending, or from the sending if that was later
    problems: list[str]


def suffer(campus: Campus, fault: Fault, students: int) -> Result:
    def count(condition: str) -> int:
        return int(campus.sql(f"SELECT count(*) FROM orchestrator_turn WHERE {condition}"))

    conditions = ["status = 'failed'", "outcome = 'quoted'", "model = 'second'", "attempt > 1"]
    before = [*map(count, conditions)]
    with Load(campus.tutor.url, campus.tokens).running(students) as load:
        load.wait_for_replies(students)
        fault(campus, load)
        mended_at = time.monotonic()
        load.wait_for_replies(students)
    campus.messages_accepted += len(load.accepted)
    failed, quoted, by_fallback, again = (count(each) - was for each, was in zip(conditions, before, strict=True))
    slowest = max(message.ended_at - max(message.sent_at, mended_at) for message in load.ended)
    problems = load.problems + discrepancies(campus)
    return Result(len(load.accepted), failed, quoted, by_fallback, again, slowest, problems)


def kill_worker(campus: Campus, load: Load, stage: str) -> None:
    (campus.doom / stage).touch()
    wait_until(lambda: campus.worker.poll() is not None, f"a turn to reach {stage}")
    (campus.doom / stage).unlink()
    campus.start_worker()


def restart_redis(campus: Campus, load: Load, seconds: float = 2) -> None:
    campus.stop_redis()
    time.sleep(seconds)
    campus.start_redis()


def empty_redis(campus: Campus, load: Load) -> None:
    with Redis.from_url(campus.redis_url) as broker:
        for _ in range(40):
            broker.flushall()
            time.sleep(0.05)


def restart_postgresql(campus: Campus, load: Load, seconds: float = 2) -> None:
    campus.database.crash()
    time.sleep(seconds)
    campus.database.start()


def kill_web(campus: Campus, load: Load) -> None:
    campus.web.kill()
    campus.web.wait()
    campus.start_web()


def take_moodle_away(campus: Campus, load: Load) -> None:
    campus.moodle.is_away = True
    load.wait_for_replies(REPLIES_DURING_A_FAULT)
    wait_until(lambda: campus.moodle.missed_calls, "a call to Moodle")
    campus.moodle.is_away = False


def break_model(campus: Campus, load: Load, script: Script, *, both: bool = False) -> None:
    calls = len(campus.model.requests)
    wait_until(lambda: len(campus.model.requests) > calls + 3, "the first model to be in use")
    campus.model.script, campus.fallback.script = script, script if both else slow_answers()
    load.wait_for_replies(REPLIES_DURING_A_FAULT)
    campus.model.script, campus.fallback.script = slow_answers(), slow_answers()


def reach_the_cap(campus: Campus, load: Load) -> None:
    spent = "SELECT sum(cost) FROM courses_charge"
    quoted = "SELECT count(*) FROM orchestrator_turn WHERE outcome = 'quoted'"
    # Far enough for the turns that began under the old cap to end below it.
    cap, quoted_before = round(campus.sql(spent) * 100) / 100 + 2, campus.sql(quoted)
    campus.sql(f"UPDATE courses_site SET monthly_cap = {cap:.2f}")
    wait_until(lambda: campus.sql(spent) >= cap, "the cap to be reached", every=0.5)
    load.wait_for_replies(REPLIES_DURING_A_FAULT)
    excess = float(campus.sql(spent)) - cap
    if excess > campus.sql("SELECT max(cost) FROM courses_charge") or campus.sql(quoted) == quoted_before:
        load.problems.append(f"the cap did not hold: it was passed by {excess:.2f}")
    campus.sql(f"UPDATE courses_site SET monthly_cap = {NO_REAL_CAP}")


def refuse(request: Request, status: int) -> str:
    raise Refusal(status)


def talk_nonsense(request: Request) -> str:
    if (text := next(_NONSENSE)) is None:
        raise Refusal(200)  # not a stream at all
    return text


def break_off(request: Request) -> Iterator[str]:
    yield "This is the half that arrives.\n\nAnd this"
    raise ConnectionError


ON_A_CAMPUS: dict[str, Fault] = {
    **{f"Worker killed after {words}": partial(kill_worker, stage=stage) for stage, words in STAGES.items()},
    "Redis restarted": restart_redis,
    "Redis away for 70 seconds": partial(restart_redis, seconds=70),
    "Redis emptied again and again": empty_redis,
    "PostgreSQL crashed and restarted": restart_postgresql,
    "PostgreSQL away for 70 seconds": partial(restart_postgresql, seconds=70),
    "Web process killed": kill_web,
    "Moodle taken away": take_moodle_away,
    "Site's cap reached": reach_the_cap,
    "Model answers 429": partial(break_model, script=partial(refuse, status=429)),
    "Model answers 500": partial(break_model, script=partial(refuse, status=500)),
    "Model answers nonsense": partial(break_model, script=talk_nonsense),
    "Model sends half a stream": partial(break_model, script=break_off),
    "Both models answer 500": partial(break_model, script=partial(refuse, status=500), both=True),
}
EMBEDDED: dict[str, Fault] = {"Embedded server killed": kill_web}
