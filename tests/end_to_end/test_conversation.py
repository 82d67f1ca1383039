import json
import threading
from urllib.parse import urlsplit

from bench import servers
from tests.end_to_end.conftest import POOL_SIZE
from tests.support import EXPLANATIONS, all_at_once

OFFER = "Would you like a quick question to check that?"
QUESTION = "What is cost accounting?"


def rewards_of(tutor, username):
    script = (
        "import json; from rl.models import *;"
        f"print(json.dumps(list(Reward.objects.filter(student__username={username!r}).order_by('pk')"
        ".values_list('value', 'cell__strategy', 'cell__positive', 'cell__q'))))"
    )
    return json.loads(tutor.deployment.run("shell", "--no-imports", "-c", script))


def pause_after_first_paragraph(tutor):
    go_on = threading.Event()

    def script(request):
        yield "First.\n\n"
        go_on.wait(80)
        yield "Second."

    tutor.model.script = script
    return go_on


def test_a_conversation_in_both_languages_is_answered_cited_and_learned_from(tutor):
    ana = tutor.student("ana")

    first = ana.ask(QUESTION)
    second = ana.ask("I don't understand", first)
    third = ana.ask("Ya entendí, gracias. ¿Qué es el punto de equilibrio?", first)

    turns = [first, second, third]
    assert [turn["reply"] for turn in turns] == [f"{EXPLANATIONS[0]}\n\n{OFFER}", *EXPLANATIONS[1:3]]
    assert [turn["strategy"] for turn in turns] == ["pedagogical", "technical", "pedagogical"]
    assert [turn["language"] for turn in turns] == ["en", "en", "es"]
    assert [turn["citations"][0]["source"][:2] for turn in turns] == ["01", "01", "04"]
    assert [reward[:2] for reward in rewards_of(tutor, "ana")] == [[-1, "pedagogical"], [1, "technical"]]


def test_a_practice_answer_sent_twice_at_once_is_marked_once_and_rewards_the_explanation(tutor):
    ivy = tutor.student("ivy")
    lesson = ivy.ask(QUESTION)
    assert ivy.ask("yes", lesson)["exercise"]["state"] == "open"

    turns = all_at_once(2, lambda _: ivy.ask("I don't know", lesson))

    assert sorted(turn["result"] is None for turn in turns) == [False, True]
    assert rewards_of(tutor, "ivy")[0][:2] == [-1, "pedagogical"]


def test_a_paragraph_arrives_before_the_model_ends_and_the_stream_resumes(tutor):
    go_on, ben = pause_after_first_paragraph(tutor), tutor.student("ben")
    turn = ben.send(QUESTION)

    events = ben.events(turn)
    assert next(events)[:2] == (1, "started")
    assert next(events) == (2, "paragraph", {"text": "First.", "html": "<p>First.</p>\n"})
    events.close()
    go_on.set()

    rest = list(ben.events(turn, {"Last-Event-ID": "2"}))
    assert [event[:2] for event in rest] == [(3, "paragraph"), (4, "paragraph"), (5, "done")]
    assert rest[-1][2]["reply"] == f"First.\n\nSecond.\n\n{OFFER}"


def test_messages_sent_together_are_answered_in_order(tutor):
    chloe = tutor.student("chloe")
    first = chloe.send(QUESTION)

    later = [chloe.send(message, first) for message in ("I don't understand", "Thanks, that helped")]

    assert [chloe.finished(turn)["strategy"] for turn in later] == ["technical", "empathetic"]


def test_one_idempotency_key_sent_twenty_times_at_once_gives_one_turn(tutor):
    diego = tutor.student("diego")

    turns = all_at_once(20, lambda _: diego.send("hello", headers={"Idempotency-Key": "k", "Prefer": "wait=80"}))

    assert len({turn["id"] for turn in turns}) == 1
    assert {turn["status"] for turn in turns} == {"done"}


def test_fifty_concurrent_rewards_lose_none(tutor):
    students = [tutor.student(f"eva{number}") for number in range(50)]
    turns = all_at_once(50, lambda n: students[n].ask("How to perform a cash count step by step"))

    all_at_once(
        50, lambda n: students[n].request("POST", f"/turns/{turns[n]['id']}/feedback", json={"helpful": n >= 10})
    )

    assert {tuple(reward[1:]) for reward in rewards_of(tutor, "eva7")} == {("technical", 40, 0.6)}


def test_model_calls_and_open_streams_hold_no_database_connection(tutor):
    students, farid = 3 * POOL_SIZE, tutor.student("farid")
    go_on, all_streaming = pause_after_first_paragraph(tutor), threading.Barrier(students, timeout=60)

    def listen(_):
        events = farid.events(farid.send(QUESTION))
        kinds = [next(events)[1], next(events)[1]]
        all_streaming.wait()
        go_on.set()
        return kinds + [kind for _, kind, _ in events]

    assert all_at_once(students, listen) == [["started", *["paragraph"] * 3, "done"]] * students


def test_a_turn_whose_worker_is_killed_is_picked_up_again(tutor):
    go_on, gus = pause_after_first_paragraph(tutor), tutor.student("gus")
    turn = gus.send(QUESTION)
    next(event for event in gus.events(turn) if event[1] == "paragraph")
    tutor.model.script = lambda request: "Again."

    tutor.kill_and_replace_the_worker()
    go_on.set()

    assert [kind for _, kind, _ in gus.events(turn)] == [
        "started",
        "paragraph",
        "reset",
        "started",
        "paragraph",
        "paragraph",
        "done",
    ]
    assert gus.finished(turn)["reply"] == f"Again.\n\n{OFFER}"


def test_a_message_accepted_while_the_broker_is_away_is_answered(tutor):
    hana = tutor.student("hana")
    tutor.redis.close()

    turn = hana.send(QUESTION)
    if tutor.is_campus:
        tutor.redis.enter_context(servers.redis(urlsplit(tutor.deployment.environment["REDIS_URL"]).port))

    assert hana.finished(turn)["status"] == "done"
