import pytest

from inference.errors import MalformedAnswer
from inference.markup import AnswerFilter


def splits(text):
    return [list(text), *([text[:cut], text[cut:]] for cut in range(len(text)))]


def shown(pieces, *, buffered=False, cut_short=False):
    answer = AnswerFilter(buffered=buffered)
    yield from map(answer.feed, pieces)
    yield answer.finish(cut_short=cut_short)


@pytest.mark.parametrize("buffered", [False, True])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("<think>It is 42.</think>\n\nTry it.", "Try it."),
        ("<THINKING>It is 42.</THINKING>Try it.", "Try it."),
        ("<think>Use <tool_call>?</think>Try it.", "Try it."),
        ("<think>It is `42`</think>Try it.", "Try it."),
        ("<think></think>Try <think>42</think>it.", "Try it."),
        ("Try it.<think>It is 42.", "Try it."),
        ("<think>It is 42.</thi", ""),
    ],
)
def test_reasoning_stays_hidden_however_it_is_split(text, expected, buffered):
    assert {"".join(shown(pieces, buffered=buffered)) for pieces in splits(text)} == {expected}


def test_buffering_hides_reasoning_that_has_only_a_closing_tag():
    assert {"".join(shown(pieces, buffered=True)) for pieces in splits("It is 42.</think> Try it.")} == {"Try it."}


def test_buffering_shows_nothing_when_the_limit_came_before_the_closing_tag():
    assert "".join(shown(["It is 42, so"], buffered=True, cut_short=True)) == ""


def test_buffering_ends_at_the_closing_tag():
    assert list(shown(["42", "</think>", "Try ", "it."], buffered=True)) == ["", "", "Try ", "it.", ""]


@pytest.mark.parametrize(
    "text",
    [
        "If a<b and b<t, see [1] or <table>.",
        "```python\nprint(x[0] < 1)\n```",
        "Such models write `<think>` and then `</think>`.",
        '{"name": "Ana", "age": 20} is an object.',
        "[1, 2] is a list, and so x <",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert {"".join(shown(pieces)) for pieces in splits(text)} == {text}


@pytest.mark.parametrize(
    ("before", "markup"),
    [
        ("Let me look. ", '<tool_call>{"name": "grades"}</tool_call>'),
        ("", '[TOOL_CALLS][{"name": "grades"}]'),
        ("", "<function=grades>{}</function>"),
        ("", "<|python_tag|>grades()"),
        ("", "<｜tool▁calls▁begin｜>"),
        ("Wait.\n", "```tool_code\ngrades()\n```"),
        ("", '{"name": "grades", "parameters": {}}'),
        ("", '[ {"name": "grades", "arguments": {}}]'),
    ],
)
def test_a_tool_call_is_rejected_before_any_of_it_is_shown(before, markup):
    for pieces in splits(before + markup):
        seen = []

        with pytest.raises(MalformedAnswer):
            seen.extend(shown(pieces))

        assert before.startswith("".join(seen))
