"""What other programs send: a model's stream, a tool's schema, xAPI statements and JSON lines."""

import io
import json
from itertools import pairwise
from unittest.mock import patch

import pytest
from django.core.management.base import CommandError, OutputWrapper
from hypothesis import example, given
from hypothesis import strategies as st
from pydantic import ValidationError

from ela.management.json_lines import answer_lines
from inference.errors import MalformedAnswer
from inference.markup import AnswerFilter, StrayReasoning
from learners.xapi.statements import Statement
from tests.fuzzing.inputs import (
    STATEMENT,
    bytes_of,
    is_storable,
    json_values,
    jumbles,
    phrases,
    seeded,
    with_each_part_replaced,
)
from toolbox.outside import schemas


def filtered(pieces, buffered=False):
    answer = AnswerFilter(buffered=buffered)
    try:
        return "".join(map(answer.feed, pieces)) + answer.finish(cut_short=False)
    except MalformedAnswer as error:
        return type(error)


@seeded(100)
@given(
    jumbles("<think>", "</think>", "</THOUGHT>", "<", "think>", "<tool_call", " `", "`", "[", "{", "cost", " ", most=8)
)
def test_an_answer_is_the_same_however_the_stream_is_cut(text):
    cuts = [list(text), *([text[:place], text[place:]] for place in range(len(text) + 1))]

    for buffered in True, False:  # a stray closing tag is an error only if words have already been shown
        assert len({filtered(pieces, buffered) for pieces in cuts} - {StrayReasoning}) <= 1


@seeded(50)
@given(jumbles("<tool_call", "<", "</", "{", "`", "secret"), phrases(signs=["<", "[1]", "`x`"]), st.data())
def test_reasoning_never_shows_and_the_answer_is_whole(reasoning, answer, data):
    text = f"\n<think>{reasoning}</think>\n\n{answer}"
    places = sorted(data.draw(st.sets(st.integers(0, len(text)))))
    pieces = [text[start:end] for start, end in pairwise([0, *places, len(text)])]

    assert filtered(pieces) == filtered(pieces, buffered=True) == answer


def _holders(part):
    fields = st.dictionaries(st.sampled_from("ab"), part)
    keywords = {"items": part, "anyOf": st.lists(part, min_size=1, max_size=2), "properties": fields}
    return st.sampled_from(sorted(keywords)).flatmap(lambda key: keywords[key].map(lambda value: {key: value}))


LEAVES = [
    *({"type": kind} for kind in ("string", "array", "integer", ["string", "null"])),
    *({"$ref": target} for target in ("#", "#/$defs/a", "#/$defs/none", "#/required", "#/required/0", "#/required/x")),
    *({"format": name} for name in ("date", "regex", "email", "uuid", "ipv4")),
    *(True, False, {"enum": []}, {"multipleOf": 0.1}, {"pattern": "^a"}, {"description": " "}),
]
parts = st.recursive(st.sampled_from(LEAVES), _holders, max_leaves=3)


@seeded(25)
@example({"$ref": "#/required"}, {"multipleOf": 0.1}, True, 10**400)
@given(parts, parts, parts, json_values("2026-03-01", "(", "a{99999999999}"))
def test_any_sound_schema_has_a_guide_and_a_verdict_on_any_arguments(first, second, defined, value):
    schema = {"type": "object", "properties": {"b": second, "a": first}, "required": ["a"], "$defs": {"a": defined}}
    assert schemas.is_sound(schema)

    assert [line[:5] for line in schemas.guide_for("Finds.", schema).split("\n")] == ["Finds", "- a (", "- b ("]
    assert schemas.sole_text_argument(schema) in ("a", None)
    assert schemas.fits({"a": value}, schema) in (True, False)
    assert not schemas.fits({"a": value, "unnamed": value}, schema)
    assert not schemas.fits({"b": value}, schema)


@pytest.mark.parametrize("argument", [{"maximum": float("inf")}, {"pattern": "a{99999999999}"}])
def test_a_schema_that_overflows_is_not_sound(argument):
    assert not schemas.is_sound({"type": "object", "properties": {"a": argument}})


@seeded(40)
@given(json_values("0001-01-01T00:00+23:00", "9999-12-31T23:59-23:00", "http://adlnet.gov/expapi/verbs/voided"))
def test_any_statement_is_refused_or_has_a_score_in_range_and_a_lasting_identity(value):
    for document in with_each_part_replaced(STATEMENT, value):
        try:
            statement = Statement.model_validate(document)
        except ValidationError:
            continue
        assert statement.score is None or 0 <= statement.score <= 1
        assert is_storable(statement.object.id or "")
        assert statement.digest == Statement.model_validate(json.loads(json.dumps(document, sort_keys=True))).digest


def answered(data):
    out = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    with patch("sys.stdin", io.TextIOWrapper(io.BytesIO(data))):
        answer_lines("text", lambda text: {"echo": text}, OutputWrapper(out))
    return [json.loads(line)["echo"] for line in out.buffer.getvalue().split(b"\n") if line]


@seeded(40)
@given(st.lists(st.text(), max_size=3), st.sampled_from(["", "\ufeff"]), st.sampled_from(["\n", "\r\n", "\n \n"]))
def test_each_json_line_gets_its_answer_however_the_file_was_saved(texts, mark, ending):
    lines = [json.dumps({"text": text}, ensure_ascii=False) for text in texts]

    assert answered((mark + ending.join(lines)).encode()) == texts


@pytest.mark.parametrize("line", ["[" * 100_000, '{"text": 1}', "\ud800"], ids=range(3))
def test_a_bad_json_line_is_named_by_its_number(line):
    with pytest.raises(CommandError, match="Line 2 "):
        answered(bytes_of(f'{{"text": "sound"}}\n{line}'))


def test_half_an_emoji_costs_a_json_line_only_that_character():
    assert answered(b'{"text": "Thanks \\ud83d"}') == ["Thanks ?"]
