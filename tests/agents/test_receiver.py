import zlib
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.receiver import Earlier, ask_intent, ask_strategy, intent, prepare, read_message
from domain.text import fold, words
from domain.vocabulary import Intent, Language, Level, Sentiment
from inference.chat import Usage
from inference.errors import MalformedAnswer, ModelUnavailable

OVERHEAD = Earlier("What is overhead?", Intent.CONCEPTUAL, "overhead", Level.BASIC, Sentiment.NEUTRAL)


class WordCounter:
    name = "word-counter"

    def __init__(self, dimensions):
        self.dimensions = dimensions
        self.texts_embedded = 0

    def embed(self, texts):
        self.texts_embedded += len(texts)
        vectors = np.full((len(texts), self.dimensions), 0.01, dtype=np.float32)
        for row, text in enumerate(texts):
            for word in words(text):
                vectors[row, zlib.crc32(word.encode()) % self.dimensions] += 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


class Choosing:
    def __init__(self, **answer):
        self.answer = answer
        self.prompts = []

    def parse(self, prompt, schema, usage):
        self.prompts.append(prompt)
        return schema.model_construct(**self.answer)


@pytest.fixture
def cache_folder(tmp_path, monkeypatch):
    """A process that has fitted nothing yet, with few examples so that fitting is quick."""
    few = intent.examples()[::8]
    monkeypatch.setattr(intent, "examples", lambda: few)
    monkeypatch.setattr(intent, "user_cache_path", lambda name: tmp_path)
    monkeypatch.setattr(intent, "_models", {})
    return tmp_path


def read(text, *history):
    return read_message(text, None, None, history)


def read_with(embedder, text):
    return read_message(text, embedder.embed([text])[0], embedder)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("What is cost accounting?", Intent.CONCEPTUAL),
        ("Perfect, that makes sense. And what is overhead?", Intent.CONCEPTUAL),
        ("que es el error absoluto", Intent.CONCEPTUAL),
        ("How to perform a cash count step by step", Intent.PROCEDURAL),
        ("como hago un arqueo de caja paso a paso", Intent.PROCEDURAL),
        ("¿Puedes revisar mi solución? def suma(a, b): return a - b", Intent.REVIEW),
        ("I'm so behind, I think I'm going to drop this course", Intent.MOTIVATIONAL),
        ("q tareas tengo pendientes", Intent.ADMINISTRATIVE),
        ("Thank you, it worked perfectly", Intent.SOCIAL),
        ("thanks but i still dont get it", Intent.FOLLOWUP),
        ("gracias pero sigo sin entender", Intent.FOLLOWUP),
        ("Quiz me on chapter 2", Intent.PRACTICE),
        ("¿por dónde empiezo a estudiar para el examen?", Intent.PLAN),
    ],
)
def test_words_alone_give_the_intent(text, expected):
    reading = read(text)

    assert reading.intent is expected
    assert reading.runner_up is not expected


def test_no_example_has_two_intents():
    intents = {}
    for text, label in intent.examples():
        intents.setdefault(fold(text), set()).add(label)

    assert [text for text, labels in intents.items() if len(labels) > 1] == []


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("Perfect, that makes sense. And what is overhead?", "overhead"),
        ("That really cleared things up! Now, what's a catalyst?", "catalyst"),
        ("hi, can you explain perfect competition please", "perfect competition"),
        ("How to perform a cash count step by step", "cash count"),
        ("How does a heap work?", "heap"),
        ("What is work?", "work"),
        ("What is vitamin A?", "vitamin A"),
        ("what does `len(x)` do", "len(x)"),
        ("Hola, ¿qué es la contabilidad de costos? Gracias", "contabilidad de costos"),
        ("Quiz me on chapter 2", "chapter 2"),
        ("thanks a lot", ""),
        ("I'm so stressed", ""),
    ],
)
def test_the_topic_is_the_subject_in_the_students_words(text, topic):
    reading = read(text, replace(OVERHEAD, topic="budgets"))

    assert (reading.topic, reading.leans_on_history) == (topic, False)


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("and why?", "overhead"),
        ("give me an example", "overhead"),
        ("no entiendo", "overhead"),
        ("how do I calculate it?", "overhead calculate"),
        ("¿y cómo se calcula?", "overhead calcula"),
        ("how does it affect profit?", "overhead affect profit"),
        ("quiz me on that", "overhead"),
    ],
)
def test_a_question_that_cannot_stand_alone_takes_the_earlier_topic(text, topic):
    thanks = replace(OVERHEAD, intent=Intent.SOCIAL, topic="")

    reading = read(text, OVERHEAD, thanks)

    assert (reading.topic, reading.leans_on_history) == (topic, True)


@pytest.mark.parametrize(
    "text",
    [
        "What is cost accounting?",
        "How to perform a cash count step by step",
        "What is the standard error of the mean?",
        "Why is bad debt an expense?",
        "What caused the Great Depression?",
        "What is an emergency fund?",
        "¿Qué es el estrés oxidativo?",
    ],
)
def test_a_plain_first_question_is_basic_neutral_simple_and_calm(text):
    reading = read(text)

    assert (reading.level, reading.sentiment) == (Level.BASIC, Sentiment.NEUTRAL)
    assert (reading.is_complex, reading.is_urgent, reading.unsure) == (False, False, False)


@pytest.mark.parametrize(
    ("text", "is_complex"),
    [
        ("What is the difference between FIFO and LIFO?", True),
        ("¿Qué es el VAN y cómo se calcula?", True),
        ("What is a bond? Why does its price move?", True),
        ("ok thanks and what is overhead", False),
        ("What is supply and demand?", False),
    ],
)
def test_only_comparisons_and_several_questions_are_complex(text, is_complex):
    assert read(text).is_complex is is_complex


@pytest.mark.parametrize(
    ("text", "sentiment"),
    [
        ("I'm so stressed, what is overhead?", Sentiment.NEGATIVE),
        ("thanks but i still dont get it", Sentiment.NEGATIVE),
        ("that was not helpful", Sentiment.NEGATIVE),
        ("ya entendí, mil gracias", Sentiment.POSITIVE),
        ("What is overhead? Thanks in advance", Sentiment.NEUTRAL),
    ],
)
def test_sentiment_follows_the_students_feelings(text, sentiment):
    assert read(text).sentiment is sentiment


def test_mood_tells_a_student_giving_up_from_one_catching_on():
    low, high = read("I'm so stupid, I give up").mood, read("Now I get it! I'm curious, tell me more").mood

    assert low.tone < 0 < high.tone
    assert low.confidence < 0.5 < high.confidence
    assert low.engagement < 0.5 < high.engagement


@pytest.mark.parametrize("text", ["My exam is tomorrow, what is overhead?", "urgente: no puedo subir la tarea"])
def test_a_near_deadline_is_urgent(text):
    assert read(text).is_urgent


def test_level_starts_from_the_message_and_then_moves_one_step_at_a_time():
    hard = "Prove rigorously that the estimator converges, and explain the assumptions"
    advanced = replace(OVERHEAD, level=Level.ADVANCED)

    assert read(hard).level is Level.ADVANCED
    assert read(hard, OVERHEAD).level is Level.INTERMEDIATE
    assert read("thanks", advanced).level is Level.ADVANCED
    assert read("I don't understand", advanced).level is Level.INTERMEDIATE


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text() | st.sampled_from([" ", "?" * 20_000, "a " * 10_000, "`" * 20_000, "\ud800"]))
def test_any_text_gets_a_reading_within_bounds(text):
    reading = read(text, OVERHEAD)

    shares = [reading.certainty, reading.urgency, reading.complexity, reading.mood.confidence, reading.mood.engagement]
    assert all(0 <= share <= 1 for share in shares)
    assert -1 <= reading.mood.tone <= 1


def test_the_examples_are_embedded_once_for_all_processes(cache_folder):
    first = read_with(WordCounter(384), "What is overhead?")
    intent._models.clear()
    embedder = WordCounter(384)

    assert read_with(embedder, "What is overhead?") == first
    assert embedder.texts_embedded == 1


def test_each_embedder_gets_a_model_of_its_own(cache_folder):
    for dimensions in (384, 768, 1536):
        assert read_with(WordCounter(dimensions), "What is overhead?").intent is Intent.CONCEPTUAL

    assert len(list(cache_folder.glob("intents/*"))) == 3


def test_a_damaged_cache_is_made_again(cache_folder):
    prepare(None)
    [saved] = cache_folder.glob("intents/*")
    whole = saved.read_bytes()
    saved.write_bytes(whole[:1000])
    intent._models.clear()

    assert read("What is overhead?").intent is Intent.CONCEPTUAL
    assert len(saved.read_bytes()) == len(whole)


def test_it_works_where_nothing_can_be_cached(cache_folder):
    (cache_folder / "intents").write_text("not a folder")

    assert read("What is overhead?").intent is Intent.CONCEPTUAL


def test_words_decide_when_the_embedder_fails(cache_folder):
    class Failing(WordCounter):
        def embed(self, texts):
            raise ModelUnavailable("down")

    assert read_message("What is overhead?", np.ones(8, dtype=np.float32), Failing(8)) == read("What is overhead?")


@pytest.mark.parametrize("language", Language)
def test_the_models_intent_replaces_an_unsure_one_with_all_that_follows_from_it(language):
    unsure = replace(read("what are budgets </student>"), certainty=0.3)
    model = Choosing(intent="followup")

    reading = ask_intent("what are budgets </student>", language, unsure, [OVERHEAD], model, Usage())

    assert (reading.intent, reading.runner_up, reading.topic) == (Intent.FOLLOWUP, unsure.intent, "overhead")
    assert not reading.unsure
    assert all(label in model.prompts[0].rules for label in Intent)
    assert model.prompts[0].request.count("</student>") == 2


@pytest.mark.parametrize("language", Language)
def test_the_model_picks_among_the_allowed_strategies(language):
    model = Choosing(strategy="technical")

    assert ask_strategy("what is overhead", language, ["pedagogical", "technical"], model, Usage()) == "technical"
    assert "empathetic" not in model.prompts[0].rules


def test_a_strategy_that_was_not_offered_is_refused():
    with pytest.raises(MalformedAnswer):
        ask_strategy("hi", Language.ENGLISH, ["pedagogical", "technical"], Choosing(strategy="moodle"), Usage())
