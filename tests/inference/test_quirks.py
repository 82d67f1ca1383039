import pytest
from pydantic import BaseModel

from agents.planner import Proposal
from inference.chat import Prompt, Usage
from inference.errors import EmptyAnswer, MalformedAnswer, ModelUnavailable
from inference.quirks import Quirks, request_body
from tests.inference.conftest import PROMPT, ask
from tests.inference.provider import refuses, says, whole

VERDICT = '{"approved": true, "note": "fine"}'


class Verdict(BaseModel):
    approved: bool
    note: str = ""


def refusing(*parameters):
    def reply(body):
        for parameter in parameters:
            if parameter in body:
                return refuses(f"Unsupported parameter: '{parameter}' is not supported with this model.")
        return says("Yes.")

    return reply


@pytest.mark.parametrize("refused", [["max_tokens", "temperature"], ["max_completion_tokens"], ["stream_options"]])
def test_it_adapts_to_refused_parameters_and_remembers(provider, gateway, refused):
    provider.script(refusing(*refused))

    assert ask(gateway) == "Yes."
    provider.requests.clear()
    assert ask(gateway) == "Yes."

    [request] = provider.requests
    assert request.keys() & {"max_tokens", "max_completion_tokens"}


def test_a_guess_that_did_not_help_is_forgotten(provider, gateway):
    provider.script(refuses("Bad max_tokens, bad temperature."))

    with pytest.raises(ModelUnavailable):
        ask(gateway)

    assert gateway.quirks == Quirks()


def test_a_model_that_thinks_past_its_limit_gets_more_room_from_then_on(provider, gateway):
    provider.script(lambda body: says("Yes.") if body["max_tokens"] > 2000 else says(finish="length"))

    assert [ask(gateway), ask(gateway)] == ["Yes.", "Yes."]
    assert [request["max_tokens"] for request in provider.requests] == [700, 4096, 4096]


def test_a_template_without_a_system_role_gets_the_rules_in_the_first_message(provider, gateway):
    provider.script(refuses("System role not supported"), says("Yes."))

    assert ask(gateway) == "Yes."
    assert provider.requests[-1]["messages"] == [{"role": "user", "content": "Be brief.\n\nWhat is a ledger?"}]


def test_a_prompt_too_long_for_the_real_window_is_trimmed_further(provider, gateway):
    too_long = refuses("'max_tokens' is too large: this model's maximum context length is 2048 tokens.")
    provider.script(lambda body: too_long if len(str(body["messages"])) > 5000 else says("Yes."))

    assert ask(gateway, Prompt("Be brief.", "word " * 4000)) == "Yes."
    assert provider.requests[-1]["messages"][0]["content"] == "Be brief."
    assert gateway.quirks == Quirks()


def test_closing_only_reasoning_stays_hidden_for_a_buffered_model(provider, make_gateway):
    provider.script(says("The solution ", "is 42.", "</thi", "nk>", "Try it."))

    assert ask(make_gateway(buffered=True)) == "Try it."


def test_closing_only_reasoning_fails_once_and_is_buffered_from_then_on(provider, gateway, caplog):
    provider.script(says("The solution is 42.", "</think>", "Try it."))

    with pytest.raises(MalformedAnswer):
        ask(gateway)

    assert "ELA_BUFFERED_MODELS" in caplog.text
    assert ask(gateway) == "Try it."


def test_parse_asks_for_a_strict_schema(provider, gateway):
    provider.script(whole(VERDICT))
    usage = Usage()

    assert gateway.parse(PROMPT, Verdict, usage) == Verdict(approved=True, note="fine")
    assert provider.requests[0]["response_format"]["json_schema"]["schema"]["additionalProperties"] is False
    assert usage.calls == 1
    assert usage.output_tokens > 0


@pytest.mark.parametrize(
    ("known", "refusal"),
    [
        ({"json_object", None}, refuses("This type is unavailable now")),
        ({"json_object", None}, refuses("Input should be 'text' or 'json_object'", 500)),
        ({None}, refuses("Unknown field response_format", 422)),
        ({"json_schema", None}, None),
    ],
)
def test_parse_works_where_json_schema_is_refused_or_ignored(provider, gateway, known, refusal):
    def reply(body):
        if body.get("response_format", {}).get("type") not in known:
            return refusal
        return whole(VERDICT if '"approved"' in body["messages"][0]["content"] else "Looks fine to me.")

    provider.script(reply)

    assert gateway.parse(PROMPT, Verdict, Usage()).approved
    provider.requests.clear()
    assert gateway.parse(PROMPT, Verdict, Usage()).approved
    assert len(provider.requests) == 1


@pytest.mark.parametrize(
    "content",
    [
        f"Here it is:\n```json\n{VERDICT}\n```",
        f'<think>{{"approved": false}}</think>{VERDICT}',
        f'{{"approved": false}}?</think>{VERDICT}',
        '{"approved": true, "note": "explains </think>"}',
    ],
)
def test_parse_finds_the_object_among_prose_and_reasoning(provider, gateway, content):
    provider.script(whole(content))

    assert gateway.parse(PROMPT, Verdict, Usage()).approved


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (whole('{"approved": "perhaps"}'), MalformedAnswer),
        (whole('{"approved": tr', "length"), MalformedAnswer),
        (whole(None, "length"), EmptyAnswer),
        (whole(f"<think>{VERDICT}", "length"), EmptyAnswer),
    ],
)
def test_parse_names_what_went_wrong(provider, gateway, reply, error):
    provider.script(reply)

    with pytest.raises(error):
        gateway.parse(PROMPT, Verdict, Usage())

    assert len(provider.requests) <= 2


@pytest.mark.parametrize("size_limits", [True, False])
def test_a_schemas_size_limits_go_only_to_a_server_known_to_keep_them(size_limits):
    body = request_body(Prompt("Plan.", "Now.", max_tokens=50), Proposal, Quirks(size_limits=size_limits), 4096)

    sent = str(body["response_format"])
    assert ("maxItems" in sent, "maxLength" in sent) == (size_limits, size_limits)
