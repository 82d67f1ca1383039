import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.db import connection

from courses.access import STAFF, Clearance, clearance_of, student_clearance
from domain.vocabulary import Language
from inference.models import embedder
from knowledge.ingest import ingest_file
from knowledge.search import Findings, Query, search
from knowledge.search.index_cache import IndexCache
from tests.knowledge.material import CELLS, DEMO_COURSES, ask, write

ANSWERS = "# Answers\n\nThe zygote is the answer to the exam question on mitosis. A zygote is a fertilised cell."
NOTHING = Findings(covered=False, hits=[])


@pytest.fixture
def biology(course, tmp_path):
    ingest_file(course, write(tmp_path / "cells.md", CELLS), embedder())
    return course


def load_demo(course, code):
    for path in sorted((DEMO_COURSES / code).iterdir()):
        ingest_file(course, path, embedder())


@pytest.mark.parametrize(
    ("question", "language", "opening"),
    [
        ("What is mitosis?", "en", "Mitosis"),
        ("osmosis", "en", "Osmosis"),
        ("what is a ribsoome", "en", "A ribosome"),
        ("hi, could you please explain osmosis, thanks", "en", "Osmosis"),
        ("Which part of the cell makes proteins?", "en", "A ribosome"),
        ("¿Qué es un ribosoma?", "es", "A ribosome"),
    ],
)
def test_three_passages_are_enough_to_answer(biology, question, language, opening):
    findings = ask(biology, question, Language(language))

    assert findings.covered
    assert findings.hits[0].text.startswith(opening)
    assert [hit.relevant for hit in findings.hits] == [True, False, False]


@pytest.mark.parametrize(
    "question",
    ["Who won the World Cup?", "What is photosynthesis?", "asdf qwer", "", "?!", "what is it", "x" * 20_000],
    ids=lambda question: question[:20],
)
def test_other_questions_are_not_covered_and_cite_nothing(biology, question):
    findings = ask(biology, question)

    assert not findings.covered
    assert not any(hit.relevant for hit in findings.hits)


def test_words_alone_decide_without_a_vector(biology):
    def by_words(text):
        return search(student_clearance(biology), Query(text, Language.ENGLISH, None, ""), limit=1)

    assert by_words("What is osmosis?").covered
    assert [hit.text[:7] for hit in by_words("What is osmosis?").hits] == ["Osmosis"]
    assert not by_words("What is inflation?").covered


@pytest.mark.parametrize("question", ["What is a zygote?", "what is a zygtoe", "What is mitosis?", "fertilisedcell"])
def test_hidden_material_changes_nothing_for_a_student(biology, teacher, tmp_path, question):
    before = ask(biology, question)

    ingest_file(biology, write(tmp_path / "answers.md", ANSWERS), embedder(), audience=STAFF)

    assert ask(biology, question) == before
    assert "answers.md" in [hit.source for hit in ask(biology, question, clearance=clearance_of(teacher)).hits]


def test_another_course_or_an_empty_clearance_finds_nothing(biology, other_course):
    assert ask(other_course, "mitosis") == NOTHING
    assert ask(biology, "mitosis", clearance=Clearance(biology.pk, frozenset())) == NOTHING


def test_each_change_in_the_database_shows_in_the_next_search(biology, tmp_path):
    assert not ask(biology, "zygote").covered
    answers = ingest_file(biology, write(tmp_path / "answers.md", ANSWERS), embedder()).document
    assert ask(biology, "zygote").covered

    answers.delete()
    assert not ask(biology, "zygote").covered

    biology.documents.update(audience="a group that nobody is in")
    assert ask(biology, "mitosis") == NOTHING


def test_a_repeated_search_costs_one_query_for_the_index_and_one_for_the_graph(biology, django_assert_num_queries):
    ask(biology, "mitosis")

    with django_assert_num_queries(2):
        ask(biology, "osmosis")


@pytest.mark.django_db(transaction=True)
def test_threads_search_while_the_material_is_replaced(biology, tmp_path):
    def openings(_):
        try:
            return {hit.text[:7] for _ in range(10) for hit in ask(biology, "osmosis").hits[:1]}
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        results = pool.map(openings, range(4))
        for version in range(3):
            ingest_file(biology, write(tmp_path / "cells.md", f"{CELLS} Version {version}."), embedder())

    assert list(results) == [{"Osmosis"}] * 4


def test_the_cache_drops_the_course_searched_longest_ago(biology, other_course, tmp_path):
    ingest_file(other_course, tmp_path / "cells.md", None)

    def index_of(course, cache):
        return cache.view(student_clearance(course), dict(course.documents.values_list("revision", "audience"))).index

    size = index_of(biology, IndexCache(max_bytes=0)).nbytes
    for max_bytes, is_kept in [(size + 1, False), (2 * size, True)]:
        cache = IndexCache(max_bytes)
        first = index_of(biology, cache)
        assert index_of(biology, cache) is first
        index_of(other_course, cache)
        assert (index_of(biology, cache) is first) == is_kept


@pytest.mark.parametrize(
    ("code", "language", "openings"),
    [
        (
            "ACC101",
            Language.ENGLISH,
            {
                "What is cost accounting?": "Cost accounting is",
                "What is a fixed cost?": "A fixed cost is",
                "breakeven point": "The break-even point is",
                "How to perform a cash count step by step": "To perform a cash count",
            },
        ),
        (
            "PY101",
            Language.SPANISH,
            {"que es una funcion": "Una función es", "¿Qué es un bucle for?": "Un bucle `for` es"},
        ),
    ],
)
def test_the_demo_courses_answer_their_own_questions_and_few_others(course, code, language, openings):
    load_demo(course, code)
    by_language = tomllib.loads(Path(__file__).with_name("demo_questions.toml").read_text(encoding="utf-8"))[code]

    for question, opening in openings.items():
        assert ask(course, question, language).hits[0].text.startswith(opening)
    for asked_in, questions in by_language.items():
        own = [text for texts in questions["covered"].values() for text in texts]
        covered = {
            kind: [text for text in texts if ask(course, text, Language(asked_in)).covered]
            for kind, texts in (questions | {"covered": own}).items()
        }
        assert len(covered["covered"]) >= 0.9 * len(own)
        assert covered["off_topic"] == []
        assert len(covered["near_topic"]) <= 1
