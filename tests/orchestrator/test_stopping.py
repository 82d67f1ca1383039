"""What the student sees of a turn under way, and stopping it."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from asgiref.sync import async_to_sync

from courses.models import Charge
from orchestrator.models import Run, Turn
from orchestrator.turns.running import run_turn
from orchestrator.turns.stages import STAGE_OF_NODE
from orchestrator.tutor.flow import TUTOR
from rl.models import Reward
from tests.support import Chat, all_at_once, events_of, eventually, text_of

QUESTION = "What is the break-even point?"
FIRST = "Picture a seesaw that rests perfectly flat."


def stop(chat, turn):
    return chat.http.post(f"/api/v1/turns/{turn.pk}/cancel")


def polled(chat, turn):
    return chat.http.get(f"/api/v1/turns/{turn.pk}").json()


def left_today(chat):
    return chat.http.get("/api/v1/me").json()["quota"]["left_today"]


@contextmanager
def halfway(chat, model, message=QUESTION, beginning=FIRST):
    """A turn whose model stalls after `beginning`, and its worker's result."""
    go_on, usual = threading.Event(), model.script

    def stall(request):
        yield f"{beginning}\n\n"
        go_on.wait(30)
        yield "Too late."

    model.script = stall
    turn = chat.send(message)
    with ThreadPoolExecutor() as pool:
        worker = pool.submit(run_turn, turn.pk)
        try:
            eventually(lambda: polled(chat, turn)["progress"]["html" if beginning else "stage"])
            yield turn, worker
        finally:
            go_on.set()
            model.script = usual


def test_a_stopped_turn_keeps_what_was_shown_frees_its_worker_and_wakes_the_next(ana, model, monkeypatch):
    woken, before = [], left_today(ana)
    monkeypatch.setattr("orchestrator.turns.stopping.wake_worker", woken.append)
    with halfway(ana, model) as (turn, worker):
        assert polled(ana, turn)["progress"] == {"stage": "writing", "html": f"<p>{FIRST}</p>\n"}
        waiting = ana.send("What is overhead?")

        answers = all_at_once(3, lambda _: stop(ana, turn).json())

        assert worker.result(10) is None  # while the model still says nothing
    assert {(each["status"], each["reply"], each["progress"]) for each in answers} == {("cancelled", FIRST, None)}
    assert [kind for kind, _ in events_of(answers[0])] == ["started", "paragraph", "cancelled"]
    assert (woken, Run.objects.get().status) == ([waiting.pk], "cancelled")
    assert (ana.rate(answers[0], True).status_code, Reward.objects.count()) == (409, 0)
    eventually(lambda: Charge.objects.filter(turn_id=turn.pk, output_tokens__gt=0).exists())  # once the call ends
    assert left_today(ana) == before - 2


def test_the_stream_of_a_stopped_turn_ends_with_the_turn(ana):
    async def read(response):
        return b"".join([frame async for frame in response.streaming_content]).decode()

    turn = ana.send(QUESTION)
    stop(ana, turn)

    frames = async_to_sync(read)(ana.http.get(f"/api/v1/turns/{turn.pk}/events"))

    assert frames.startswith("id: 1\nevent: cancelled\n")
    assert '"status": "cancelled"' in frames


def test_a_turn_stopped_unread_is_free_for_the_day_but_not_for_the_minute(ana, model, settings):
    settings.MESSAGES_PER_MINUTE, before = 2, left_today(ana)

    for _ in range(2):
        turn = ana.send(QUESTION)
        assert stop(ana, turn).json()["reply"] == ""
        run_turn(turn.pk)

    assert (left_today(ana), model.requests) == (before, [])
    assert ana.post({"message": QUESTION}).status_code == 429


def test_stopping_and_finishing_at_once_give_one_ending(ana, model):
    for _ in range(4):
        turn = ana.send("hello")
        all_at_once(2, lambda worker, turn=turn: run_turn(turn.pk) if worker else stop(ana, turn))

        endings = [kind for kind, _ in events_of({"id": turn.pk}) if kind in ("done", "cancelled")]
        assert endings == [polled(ana, turn)["status"]]
    assert not Run.objects.filter(status="running").exists()


def test_a_finished_turn_and_anothers_turn_are_not_stopped(ana, classmate):
    turn = ana.send("hello")
    assert stop(Chat(classmate), turn).status_code == 404
    run_turn(turn.pk)

    assert stop(ana, turn).json()["status"] == "done"


@pytest.mark.parametrize("by_wording", [True, False])
def test_signs_of_self_harm_get_support_even_if_stopped(ana, monkeypatch, by_wording):
    monkeypatch.setattr("agents.ethical.resembles_self_harm", lambda *_: not by_wording)
    turn = ana.send("Nothing matters any more")
    Turn.objects.update(wellbeing=by_wording)

    assert stop(ana, turn).json()["status"] == "queued"
    run_turn(turn.pk)

    assert Turn.objects.get().outcome == "support"


def test_a_slow_stage_is_told_and_each_stage_names_a_real_node(ana, model):
    with halfway(ana, model, beginning="") as (turn, _):
        eventually(lambda: polled(ana, turn)["progress"] == {"stage": "writing", "html": ""})

    assert all(TUTOR.nodes[name].timeout for name in STAGE_OF_NODE)


def test_a_list_keeps_its_numbers_while_it_is_written(ana, model):
    with halfway(ana, model, beginning="1. Open the till.\n\n    Take a witness.\n\n1. Count.") as (turn, _):
        eventually(lambda: "Count" in polled(ana, turn)["progress"]["html"])
        html = polled(ana, turn)["progress"]["html"]

    assert (html.count("<ol"), html.count("<li>"), html.count("<code")) == (1, 2, 0)


def test_the_model_is_hung_up_on_in_the_middle_of_a_paragraph(ana, model):
    hung_up = threading.Event()

    def endless(request):
        try:
            while True:
                yield "on and "
                time.sleep(0.02)
        finally:
            hung_up.set()

    model.script = endless
    turn = ana.send(QUESTION)
    with ThreadPoolExecutor() as pool:
        pool.submit(run_turn, turn.pk)
        eventually(lambda: model.requests)
        stop(ana, turn)

    assert hung_up.wait(20)


def test_a_stopped_answer_keeps_its_sources_and_can_be_followed_up_but_earns_nothing(ana, model):
    ana.ask("What is overhead?")
    with halfway(ana, model) as (turn, _):
        stopped = stop(ana, turn).json()

    follow_up = ana.ask("I don't understand")

    assert stopped["citations"][0]["source"] == follow_up["citations"][0]["source"]
    assert Turn.objects.get(pk=follow_up["id"]).topic == "break-even point"
    assert list(Reward.objects.values_list("value", flat=True)) == [0]


def test_a_stopped_answer_that_is_sent_again_starts_over(ana, model):
    with halfway(ana, model) as (turn, _):
        stop(ana, turn)

    ana.ask(QUESTION)

    assert FIRST not in text_of(model.requests[-1])
