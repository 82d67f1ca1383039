"""Short messages are searched with the conversation and the open page."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from domain.concepts import Relation
from knowledge.graph import build_graph, set_edge
from knowledge.ingest import ingest_file
from knowledge.search import search as real_search
from orchestrator.models import Turn
from tests.support import DEMO_COURSES, RememberingEmbedder

FIXED = "What is a fixed cost?"


@pytest.fixture
def search(capsys, monkeypatch, transactional_db, course):
    def run(*records, options=()):
        lines = "".join(json.dumps(record) + "\n" for record in records)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
        call_command("search", course.code, *options)
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def best_places(search, conversations, field="locator", **extra):
    answers = search(*({"question": last, "earlier": earlier, **extra} for *earlier, last in conversations))
    return {
        asked: found["covered"] and found["hits"][0][field] for asked, found in zip(conversations, answers, strict=True)
    }


def test_a_follow_up_stays_with_its_subject_and_a_new_subject_leaves_it(search, material):
    expected = {
        (FIXED, "why does it fall per unit?"): "Fixed costs",
        (FIXED, "what about per unit?"): "Fixed costs",
        (FIXED, "and shorter?"): "Fixed costs",
        (FIXED, "what about in Spanish?"): "Fixed costs",
        (FIXED, "and overhead?"): "What overhead is",
        (FIXED, "what about budgets?", "give me an example"): "What a budget is",
        (FIXED, "what about photosynthesis?"): False,
        (FIXED, "x" * 20_000): False,
        ("What is the difference between fixed and variable costs?", "what about the second one?"): "Variable costs",
        ("How to perform a cash count", "I don't get step 3"): "How to perform a cash count step by step",
        ("What is overhead?", "explain this"): "What overhead is",
    }

    assert best_places(search, expected) == expected


def test_follow_ups_work_in_spanish(search, course):
    course.language = "es"
    course.save()
    for path in (DEMO_COURSES / "PY101").iterdir():
        ingest_file(course, path, RememberingEmbedder())
    expected = {
        ("¿Qué es una función?", "¿y por qué?"): "05-funciones.md",
        ("¿Qué es una función?", "por qué sale None?"): "05-funciones.md",
        ("¿Qué es una lista?", "¿y cómo se ordena?"): "03-listas.md",
        ("¿Qué es una lista?", "¿y la fotosíntesis?"): False,
        ("¿Qué diferencia hay entre listas y bucles?", "¿y el segundo?"): "04-bucles.md",
        ("¿Qué es una lista?", "resume el tema 2"): "02-condicionales.md",
        ("¿Qué es una lista?", "explícame esto"): "01-variables.md",
    }

    assert best_places(search, expected, "source", page="Variables y tipos de datos") == expected


def test_the_command_takes_tiers_and_a_fusion_and_names_a_bad_line(search, material):
    (found,) = search({"question": "Why allocate overhead?"}, options=("--tier", "words", "--fusion", "rank"))

    assert (found["kind"], found["hits"][0]["source"]) == ("conceptual", "03-overhead.md")
    assert 1 / 61 <= found["hits"][0]["score"] < 1.1 / 61
    with pytest.raises(CommandError, match='Line 2 has a wrong "earlier"'):
        search({"question": "why?"}, {"question": "why?", "earlier": "What is overhead?"})


def test_the_tutor_follows_a_conversation_from_topic_to_page_to_unit(ana, model):
    page = {"title": "Budgets"}
    messages = ["What is overhead?", "and why?", "explain this", "summarize unit 6", "what about photosynthesis?"]

    turns = [ana.ask(message, page=page) for message in messages]

    assert [{citation["source"][:2] for citation in turn["citations"]} for turn in turns] == [
        *({"03"}, {"03"}, {"05"}, {"06"}, set())
    ]
    topics = list(Turn.objects.order_by("number").values_list("topic", flat=True))
    assert topics == ["overhead", "overhead", "Budgets", "Cash counts", "photosynthesis"]


def test_a_beginner_whom_the_answer_did_not_help_gets_the_graph(ana, model, course, monkeypatch):
    def watched(*arguments):
        findings.append(real_search(*arguments))
        return findings[-1]

    findings = []
    build_graph(course, RememberingEmbedder(), lambda: None)
    monkeypatch.setattr("orchestrator.tutor.gathering.search", watched)

    ana.ask("What is the break-even point?")
    ana.ask("I don't understand")

    assert [bool(found.paths) for found in findings] == [False, True]


def test_a_question_about_prerequisites_is_answered_from_the_graph(ana, course):
    build_graph(course, RememberingEmbedder(), lambda: None)
    margin, point = (course.concepts.get(name__iexact=name) for name in ("contribution margin", "break-even point"))
    set_edge(margin, Relation.PREREQUISITE_OF, point)

    turn = ana.ask("what do i need to know before learning the break-even point?")

    assert turn["intent"] == "conceptual"
    assert "**contribution margin**" in turn["reply"].partition("\n")[0]
    assert ana.ask_afresh("What should I study before the exam?")["intent"] == "plan"


def test_asking_how_to_start_goes_on_with_the_exercise_unless_it_names_studying_or_comes_first(ana):
    for message in "what is the first step?", "How do I start?", "ok, where do I begin?", "¿Por dónde empiezo?":
        ana.ask_afresh("How do I calculate the break-even point?")
        assert (message, ana.ask(message)["intent"]) == (message, "procedural")
    assert not Turn.objects.exclude(path=None).exists()

    assert ana.ask("Where should I start revising?")["intent"] == "plan"
    assert ana.ask_afresh("Where should I start?")["intent"] == "plan"
