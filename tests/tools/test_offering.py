import tomllib

import numpy as np
import pytest

from bench.tool_choice import DATA
from inference.models import tool_embedder
from toolbox.outside import needs
from toolbox.outside.offering import MOST_OFFERED, nearest, title_from, vectors_for

TOOLS = {
    "fx_rates": "Foreign exchange reference rates.",
    "get_weather": "Get the forecast for a location.",
    "menu": "Devuelve el menú del comedor universitario.",
    "search_books": "Search the library catalogue.",
    "costing_glossary": "Definitions of cost accounting terms.",
}


class Crowded:
    """The real model as if it gave every pair of texts a high cosine, as some do."""

    name = "crowded"

    def embed(self, texts):
        return self.crowd(tool_embedder().embed(texts))

    def crowd(self, vectors):
        return np.c_[vectors, np.full(len(vectors), 2, np.float32)] / np.float32(5**0.5)


def offered(question, tools=TOOLS, schema=None, model=None):
    model = model or tool_embedder()
    vectors = [vectors_for(title_from(name), said, schema or {}, model) for name, said in tools.items()]
    return [list(tools)[place] for place in nearest(model.embed([question])[0], vectors, model)]


def only(name):
    return {name: TOOLS[name]}


@pytest.mark.parametrize(
    ("question", "tool"),
    [
        ("how much is 40 dollars in yen", "fx_rates"),
        ("¿lloverá esta tarde?", "get_weather"),
        ("what are they serving for lunch", "menu"),
    ],
)
def test_the_right_tool_comes_first_in_other_words_or_another_language(question, tool):
    assert offered(question)[0] == tool
    assert offered(question, only(tool)) == [tool]


@pytest.mark.parametrize("question", ["Why do cells divide?", "¿Qué es un autovalor?"])
def test_an_ordinary_question_is_offered_nothing(question):
    assert offered(question) == []


def test_a_lone_tool_is_not_offered_for_another_kind_of_look_up():
    assert offered("will it rain tomorrow", only("search_books")) == []


def test_a_lone_tool_on_the_courses_subject_is_offered_for_a_course_question():
    assert offered("what is a sunk cost", only("costing_glossary")) == ["costing_glossary"]


def test_no_more_than_three_are_offered():
    tools = {f"weather_{number}": TOOLS["get_weather"] for number in range(5)}

    assert len(offered("will it rain tomorrow", tools)) == MOST_OFFERED


def test_nothing_is_offered_from_no_tools():
    assert offered("will it rain tomorrow", {}) == []


def test_arguments_stand_in_for_a_missing_description():
    schema = {"properties": {"city": {"description": "City whose weather forecast is wanted"}, "days": True}}

    assert offered("will it rain tomorrow", {"run": ""}, schema) == ["run"]


def test_a_model_with_high_cosines_throughout_chooses_alike(monkeypatch):
    model, cached = Crowded(), needs.example_vectors
    monkeypatch.setattr(
        needs, "example_vectors", lambda texts, _, width: model.crowd(cached(texts, tool_embedder(), width - 1))
    )

    assert offered("how much is 40 dollars in yen", model=model)[0] == "fx_rates"
    assert offered("Why do cells divide?", model=model) == []


@pytest.mark.parametrize("name", ["get_exchange_rate", "get-exchange-rate", "getExchangeRate"])
def test_a_name_is_read_as_words(name):
    assert title_from(name) == "Get exchange rate"


def test_no_held_out_question_is_among_the_examples():
    def plain(text):
        return "".join(filter(str.isalnum, text.lower()))

    held_out = tomllib.loads((DATA / "tool_questions_held_out.toml").read_text(encoding="utf-8"))
    questions = {plain(text) for groups in held_out.values() for texts in groups.values() for text in texts}
    examples = {plain(text) for name in ("lookups", "ordinary") for line in needs.examples(name) for text in line}

    assert not questions & examples
