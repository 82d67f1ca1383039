import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from inference.chat import Prompt, Usage
from inference.errors import ContentFiltered, EmptyAnswer, MalformedAnswer, ModelUnavailable
from tests.inference.conftest import PROMPT, ask
from tests.inference.provider import Reply, delta, document, event, events, refuses, says, whole
from tests.support import eventually

COUNTED = {"choices": [], "usage": {"prompt_tokens": 21, "completion_tokens": 4}}


def dribble(part):
    for _ in range(500):
        yield part
        time.sleep(0.02)


def test_the_answer_arrives_in_pieces_with_the_providers_counts(provider, gateway):
    provider.script(events(delta("A "), delta("book."), delta(finish="stop"), COUNTED))
    usage = Usage()

    assert list(gateway.stream(PROMPT, usage)) == ["A ", "book."]
    assert usage == Usage(calls=1, input_tokens=21, output_tokens=4)


@pytest.mark.parametrize("tail", [[], [COUNTED]])
def test_azures_chunks_without_choices_or_delta_lose_no_text(provider, gateway, tail):
    first = {"choices": [], "prompt_filter_results": [{"content_filter_results": {"hate": {"filtered": False}}}]}
    last = {"choices": [{"finish_reason": None, "content_filter_results": {"self_harm": {"filtered": False}}}]}
    provider.script(events(first, delta("A book."), delta(finish="stop"), last, *tail))
    usage = Usage()

    assert ask(gateway, usage=usage) == "A book."
    assert usage.input_tokens > 0
    assert usage.output_tokens > 0


def test_any_line_ending_and_any_split_of_the_bytes_give_the_same_text(provider, gateway):
    text = "Año\u2028dos\x85😀"
    data = b": ping\r\n\r\n" + event(delta(text, "stop")).replace(b"data: ", b"data:").replace(b"\n", b"\r\n")
    provider.script(Reply([bytes([byte]) for byte in data]))

    assert ask(gateway) == text


def test_calls_share_one_connection(provider, gateway):
    provider.script(says("Yes."))

    assert [ask(gateway) for _ in range(3)] == ["Yes."] * 3
    assert len(provider.connections) == 1


@pytest.mark.parametrize("self_harm", [True, False])
@pytest.mark.parametrize("where", ["prompt", "answer", "proxy"])
def test_a_content_filter_is_named_and_never_retried(provider, gateway, where, self_harm):
    verdict = {"self_harm": {"filtered": self_harm, "severity": "low"}, "violence": {"filtered": True}}
    inner = {"code": "ResponsibleAIPolicyViolation", "content_filter_result": verdict}
    replies = {
        "prompt": refuses("Filtered.", code="content_filter", innererror=inner),
        "answer": events({"choices": [{"finish_reason": "content_filter", "content_filter_results": verdict}]}),
        "proxy": events({"error": {"message": f"Error code: 400 - {inner}"}}),
    }
    provider.script(replies[where])

    with pytest.raises(ContentFiltered) as caught:
        ask(gateway)

    assert caught.value.self_harm is self_harm
    assert len(provider.requests) == 1


@pytest.mark.parametrize(
    "failure",
    [refuses("Busy", 503), refuses("Slow down", 429), events({"error": "overloaded"}), events(drop=True, done=False)],
)
def test_a_passing_failure_is_retried(provider, gateway, failure):
    provider.script(failure, says("Yes."))

    assert ask(gateway) == "Yes."


@pytest.mark.parametrize(
    ("failure", "requests"),
    [
        (refuses("Busy", 500), 3),
        (refuses("Wrong key sk-secret", 401), 1),
        (refuses("No such model", 404), 1),
        (refuses("Pay up", 429, code="insufficient_quota"), 1),
        (document({}, 429, **{"Retry-After": "600"}), 1),
    ],
)
def test_retries_are_bounded_and_the_next_question_is_answered(provider, gateway, failure, requests):
    provider.script(failure)

    with pytest.raises(ModelUnavailable, match=f"HTTP {failure.status}") as caught:
        ask(gateway)

    assert len(provider.requests) == requests
    assert "sk-secret" not in str(caught.value)
    provider.script(says("Yes."))
    assert ask(gateway) == "Yes."


@pytest.mark.parametrize("drop", [True, False])
def test_a_stream_that_breaks_off_after_text_is_an_error_and_is_not_retried(provider, gateway, drop):
    provider.script(events(delta("A led"), done=False, drop=drop))
    usage = Usage()

    with pytest.raises(MalformedAnswer, match="broke off"):
        ask(gateway, usage=usage)

    assert len(provider.requests) == usage.calls == 1
    assert usage.output_tokens > 0


@pytest.mark.parametrize(
    "reply", [Reply([b"<html>Sign in</html>"]), whole("Hi"), Reply([b"data: {oops\n\n"]), events([1]), Reply([])]
)
def test_what_is_no_stream_of_completions_is_a_named_error(provider, gateway, reply):
    provider.script(reply)

    with pytest.raises(MalformedAnswer):
        ask(gateway)


@pytest.mark.parametrize("part", [event(delta("a")), b": keep-alive\n\n"])
def test_a_dribbling_stream_meets_the_deadline(provider, make_gateway, part):
    provider.script(Reply(dribble(part)))

    with pytest.raises(ModelUnavailable, match="in time"):
        ask(make_gateway(timeout=0.2))

    assert provider.hung_up.wait(5)


def test_a_silent_endpoint_meets_the_deadline(provider, make_gateway):
    released = threading.Event()
    provider.script(lambda body: released.wait(10) and says("Late."))

    with pytest.raises(ModelUnavailable, match="in time"):
        ask(make_gateway(timeout=0.2))

    released.set()


def test_closing_early_hangs_up_frees_the_slot_and_counts_the_tokens(provider, make_gateway):
    provider.script(Reply(dribble(event(delta("word ")))), says("Next."))
    gateway, usage = make_gateway(at_once=1), Usage()
    pieces = gateway.stream(PROMPT, usage)

    next(pieces)
    pieces.close()

    assert provider.hung_up.wait(5)
    assert usage.output_tokens > 0
    assert ask(gateway) == "Next."


def test_time_in_the_queue_does_not_count_against_a_call(provider, make_gateway):
    provider.script(says("One."), says("Two."))
    gateway = make_gateway(at_once=1, timeout=1)
    first = gateway.stream(PROMPT, Usage())
    next(first)

    with ThreadPoolExecutor() as pool:
        second = pool.submit(ask, gateway)
        eventually(second.running)
        time.sleep(1.1)
        waiting = len(provider.requests)
        first.close()

    assert (waiting, second.result()) == (1, "Two.")


def test_an_answer_that_loops_is_cut_short(provider, make_gateway):
    provider.script(Reply(dribble(event(delta("It is a book. ")))), says("It is a book. ", "It is a big book."))
    gateway, usage = make_gateway(longest_repeat=20), Usage()

    assert (ask(gateway, usage=usage), usage.cut_short) == ("It is a book. " * 3, True)
    assert provider.hung_up.wait(5)
    assert (ask(gateway, usage=usage), usage.cut_short) == ("It is a book. It is a big book.", False)


def test_an_answer_that_hits_the_limit_is_marked_cut_short(provider, gateway):
    provider.script(says("One. Tw", finish="length"), says("Whole."))
    usage = Usage()

    assert (ask(gateway, usage=usage), usage.cut_short) == ("One. Tw", True)
    assert (ask(gateway, usage=usage), usage.cut_short) == ("Whole.", False)


@pytest.mark.parametrize(
    "reply",
    [
        says(finish="length"),
        says(" \n"),
        says("<think>The answer is", finish="length"),
        events(delta(reasoning_content="The answer is"), delta(finish="length")),
    ],
)
def test_an_empty_answer_is_a_named_failure(provider, gateway, reply):
    provider.script(reply)

    with pytest.raises(EmptyAnswer):
        next(gateway.stream(PROMPT, Usage()))


@pytest.mark.parametrize(("counted", "warnings"), [(512, 1), (2300, 0)])
def test_a_provider_that_cuts_the_prompt_is_reported_once(provider, gateway, caplog, counted, warnings):
    provider.script(events(delta("Yes.", "stop"), {"usage": {"prompt_tokens": counted}}))

    for _ in range(2):
        ask(gateway, Prompt("Rules", "word " * 2200))

    assert caplog.text.count("ELA_CONTEXT_WINDOW") == warnings
