from orchestrator.models import Turn
from orchestrator.turns.running import run_turn
from tests.graded.conftest import KAYAKS
from tests.mcp_server.assistant import Assistant
from tests.support import Chat

QUESTION = "What is the break-even point?"


def test_a_question_is_a_turn_with_citations_that_can_be_followed_up(assistant, material, student):
    first = assistant.call("ask_tutor", message=QUESTION)
    second = assistant.call("ask_tutor", message="Give me an example", conversation=first["conversation"])

    cited = first["citations"][0]
    assert (first["status"], second["status"]) == ("done", "done")
    assert cited["marker"] in first["reply"]
    assert cited["excerpt"] in assistant.read(cited["uri"])
    assert Turn.objects.get(pk=second["turn"]).number == 2
    assert "break" in str(second["citations"]).lower()
    assert Chat(student).http.get(f"/api/v1/turns/{first['turn']}").json()["reply"] == first["reply"]


def test_a_slow_turn_is_fetched_later_without_asking_again(assistant, material, monkeypatch):
    monkeypatch.setattr("orchestrator.turns.accepting.wake_worker", lambda turn_id: None)
    monkeypatch.setattr("chat.mcp.asking.WAIT_SECONDS", 0.05)

    pending = assistant.call("ask_tutor", message=QUESTION)
    run_turn(Turn.objects.get().pk)
    answer = assistant.call("get_answer", turn=pending["turn"])

    assert (pending["status"], pending["reply"], "get_answer" in pending["note"]) == ("queued", "", True)
    assert (answer["status"], answer["note"], bool(answer["citations"])) == ("done", "", True)


def test_nobody_else_reads_or_continues_a_conversation(assistant, address, classmate, outsider):
    answer = assistant.call("ask_tutor", message="hello")

    for other in (Assistant(address, classmate), Assistant(address, outsider)):
        assert "nothing of yours" in other.refusal("get_answer", turn=answer["turn"])
        assert "no such conversation" in other.refusal("ask_tutor", message="hi", conversation=answer["conversation"])
    assert Turn.objects.count() == 1


def test_a_blank_or_long_message_is_refused_and_stores_nothing(assistant):
    assert "blank" in assistant.refusal("ask_tutor", message=" \u200b")
    assert "20000" in assistant.refusal("ask_tutor", message="x" * 20_001)
    assert not Turn.objects.exists()


def test_graded_work_gets_pointers_and_no_solution(assistant, homework):
    reply = assistant.call("ask_tutor", message=KAYAKS)["reply"]

    assert ("graded" in reply, "300" in reply) == (True, False)
