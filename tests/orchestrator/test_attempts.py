"""Leases, attempts and order."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from courses.models import Charge
from orchestrator.models import Run, Turn
from orchestrator.turns.running import MAX_ATTEMPTS, run_turn
from rl.models import QValue
from storage.leases import LeaseLost, claim, requeue_overdue
from tests.support import all_at_once, events_of, eventually

QUESTION = "What is cost accounting?"


def let_leases_run_out():
    Turn.objects.exclude(due_at=None).update(due_at=timezone.now() - timedelta(seconds=1))
    return requeue_overdue(Turn)


def test_a_turn_delivered_many_times_is_answered_once(ana, model):
    turn = ana.send(QUESTION)

    all_at_once(5, lambda _: run_turn(turn.pk))
    run_turn(turn.pk)

    assert (len(model.requests), Run.objects.count(), Charge.objects.count()) == (1, 1, 1)


def test_a_turn_waits_for_the_one_before_it(ana, model):
    first, second = ana.send(QUESTION), ana.send("I don't understand")

    run_turn(second.pk)

    assert not Run.objects.exists()
    assert run_turn(first.pk) == second.pk
    assert run_turn(second.pk) is None
    assert Turn.objects.get(pk=second.pk).strategy == "technical"


def test_only_overdue_turns_are_swept(ana):
    ana.ask("hello")
    lost = ana.send(QUESTION)

    assert requeue_overdue(Turn) == []
    assert let_leases_run_out() == [lost.pk]
    assert requeue_overdue(Turn) == []


def test_an_old_attempt_cannot_write(ana):
    lease = claim(ana.send(QUESTION))
    let_leases_run_out()
    claim(Turn.objects.get())

    with pytest.raises(LeaseLost):
        lease.write(reply="late")


def test_a_stalled_attempt_is_replaced_with_a_reset_and_nothing_doubled(ana, model):
    ana.ask(QUESTION)
    resume = threading.Event()

    def stall(request):
        yield "From the first attempt.\n\n"
        resume.wait(30)
        yield "Too late."

    model.script = stall
    turn = ana.send("Thanks, that helped. What is overhead?")
    with ThreadPoolExecutor() as pool:
        stalled = pool.submit(run_turn, turn.pk)
        eventually(turn.events.filter(kind="paragraph").exists)
        let_leases_run_out()
        model.script = lambda request: "From the second attempt."
        run_turn(turn.pk)
        resume.set()
        stalled.result()

    kinds = [kind for kind, _ in events_of({"id": turn.pk})]
    assert kinds == ["started", "paragraph", "reset", "started", "paragraph", "done"]
    assert Turn.objects.get(pk=turn.pk).reply == "From the second attempt."
    assert list(turn.runs.order_by("attempt").values_list("status", flat=True)) == ["abandoned", "done"]
    assert (Charge.objects.filter(turn_id=turn.pk).count(), QValue.objects.get().positive) == (1, 1)


def test_a_slow_model_call_keeps_its_lease(ana, model, settings):
    settings.LEASE_SECONDS = 0.4
    turn = ana.send(QUESTION)

    def wait_for_a_renewal(request):
        due_at = Turn.objects.get().due_at
        eventually(lambda: Turn.objects.get().due_at > due_at)
        return "Renewed."

    model.script = wait_for_a_renewal
    run_turn(turn.pk)

    assert Turn.objects.get().reply == "Renewed."


def test_a_turn_that_keeps_killing_workers_fails_and_frees_its_conversation(ana, model):
    doomed, waiting = ana.send(QUESTION), ana.send("hello")
    for _ in range(MAX_ATTEMPTS):
        claim(Turn.objects.get(pk=doomed.pk))
        let_leases_run_out()

    assert run_turn(doomed.pk) == waiting.pk
    assert (Turn.objects.get(pk=doomed.pk).status, model.requests) == ("failed", [])
    assert not Charge.objects.exists()


def test_reply_charge_and_status_commit_together(ana, model, monkeypatch):
    turn = ana.send(QUESTION)
    monkeypatch.setattr("orchestrator.charging.cost_of", lambda tallies: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        run_turn(turn.pk)

    turn.refresh_from_db()
    assert (turn.status, turn.reply, turn.events.filter(kind="done").count()) == ("running", "", 0)


def test_an_attempt_that_loses_its_lease_is_free(ana, model):
    turn = ana.send(QUESTION)

    def outlast_the_lease(request):
        let_leases_run_out()
        return "Too late."

    model.script = outlast_the_lease
    run_turn(turn.pk)

    assert (len(model.requests), Turn.objects.get().status, Charge.objects.count()) == (1, "queued", 0)
