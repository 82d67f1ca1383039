"""Kinds of question, tiers, fusion, and what the student's place in the course changes."""

import numpy as np
import pytest

from courses.access import STAFF, module_audience, student_clearance
from domain.bloom import Bloom
from domain.page import Page
from domain.vocabulary import Language
from inference.errors import ModelUnavailable
from inference.models import embedder
from knowledge.graph import build_graph
from knowledge.ingest import ingest_file, ingest_sections
from knowledge.models import Passage
from knowledge.search import Kind, Query, Tier, Tuning, search
from knowledge.search.calibration import BUILT_IN, scale_of
from knowledge.search.fusion import Opinion, by_rank
from knowledge.search.kinds import kind_of, weights_for
from knowledge.sections import Block, Section
from tests.knowledge.material import CELLS, ask, write
from tests.support import RememberingEmbedder

RELATIONAL = "How is the contribution margin related to the break-even point?"


def find(course, text, *, language="en", tuning=None, **context):
    query = Query(text, Language(language), RememberingEmbedder().embed([text])[0], embedder().name, **context)
    return search(student_clearance(course), query, tuning=tuning or Tuning())


def add(course, key, text, *, term="", **details):
    section = Section((Block(text),), term=term)
    return ingest_sections(course, [section], RememberingEmbedder(), key=key, name=key, title=key, **details).document


@pytest.mark.parametrize(
    ("kind", "questions"),
    [
        (Kind.FACTUAL, ["What is overhead?", "How many phases are there?", "¿Cuándo se cuenta la caja?", "x" * 20_000]),
        (Kind.CONCEPTUAL, ["Why allocate overhead?", "explain recursion", "¿Por qué falla?", "como funciona un for"]),
        (
            Kind.RELATIONAL,
            [RELATIONAL, "list vs tuple", "What should I know before budgets?", "¿En qué se DIFERENCIAN?"],
        ),
        (Kind.RELATIONAL, ["¿Qué tiene que ver la media con la varianza?", "¿Cómo afecta el precio al margen?"]),
    ],
)
def test_questions_are_classed(kind, questions):
    assert {kind_of(question) for question in questions} == {kind}


def test_rank_fusion_adds_each_weight_over_sixty_plus_the_rank():
    weights = weights_for(Kind.RELATIONAL, None, frozenset(Tier))
    scores = {Tier.WORDS: [3, 2, 0, 0], Tier.MEANING: [1, 9, 5, 0], Tier.GRAPH: [0, 0, 1, 0]}

    fused = by_rank([Opinion(np.array(scores[tier]), np.array(scores[tier]) > 0, weights[tier]) for tier in Tier])

    assert fused == pytest.approx([0.25 / 61 + 0.40 / 63, 0.25 / 62 + 0.40 / 61, 0.40 / 62 + 0.35 / 61, -np.inf])


def test_relations_and_low_mastery_bring_in_the_graph_and_each_tier_works_alone(course, material):
    build_graph(course, RememberingEmbedder(), lambda: None)
    plain = "What is the break-even point?"

    assert any("break-even" in path.lower() for path in find(course, RELATIONAL).paths)
    assert [bool(find(course, plain, mastery=mastery).paths) for mastery in (None, 0.9, 0.2)] == [False, False, True]
    assert find(course, "How is Mars related to Venus?").paths == []
    for tier in Tier:
        assert find(course, plain, tuning=Tuning(frozenset({tier}))).hits[0].source == "04-break-even.md"
    assert find(course, "zzz", tuning=Tuning(frozenset({Tier.WORDS}))).hits == []


def test_the_course_chooses_the_fusion(course, material):
    by_score = find(course, "What is overhead?")
    course.fusion = "rank"
    course.save()

    ranked = find(course, "What is overhead?")

    assert ranked == find(course, "What is overhead?", tuning=Tuning(fusion="rank")) != by_score
    assert (ranked.hits[0].source, ranked.hits[0].relevant) == ("03-overhead.md", True)


@pytest.mark.parametrize("fusion", ["score", "rank"])
def test_the_open_unit_and_the_bloom_level_decide_between_equals(course, fusion):
    for key in ("Unit 1 notes", "Unit 2 notes"):
        add(course, key, "Osmosis moves water through a membrane.")
    add(course, "Unit 2 task", "Bring a lab coat.", url="https://x.test/view.php?id=7&chapterid=1")
    add(course, "Unit 3 notes", "Mitosis divides a cell.")
    Passage.objects.filter(document__key="Unit 2 notes").update(bloom=Bloom.APPLY)

    def best(text, page=None):
        return find(course, text, page=page, tuning=Tuning(frozenset({Tier.WORDS}), fusion)).hits[0].source

    assert best("What is osmosis?") == "Unit 1 notes"
    assert best("calculate osmosis") == "Unit 2 notes"
    assert best("What is osmosis?", Page(url="https://x.test/view.php?id=7")) == "Unit 2 notes"
    assert best("what does unit two say about osmosis?") == "Unit 2 notes"


def test_a_page_or_unit_is_summarised_from_its_own_passages_if_they_are_visible(course, material):
    add(course, "Unit 9 key", "The answer is 42.", audience=module_audience(7, restricted=True))
    add(course, "Unit 3 key", "The answer is 43.", audience=STAFF)
    add(course, "Lab", "Bring a lab coat.", audience=module_audience(8, restricted=False))

    def sources(text, **page):
        findings = find(course, text, page=Page(**page) if page else None)
        return {hit.source for hit in findings.hits if findings.covered}

    assert sources("summarize unit 3") == sources("¿De qué trata el tema tres?") == {"03-overhead.md"}
    assert sources("summarize this page", title="ACC101: BUDGETS | Moodle") == {"05-budgets.md"}
    assert sources("resume esta página", module=8) == {"Lab"}
    assert sources("summarize unit 9") == sources("summarize this page", module=7, title="Unit 9 key") == set()


def test_a_glossary_entry_defines_its_term_under_each_of_its_names(course, material):
    add(course, "glossary", "What is left after discounting future inflows.", term="Net present value (NPV)")

    for question in ("What is NPV?", "what is the net present value"):
        findings = find(course, question)
        assert (findings.is_topic, findings.hits[0].source) == (True, "glossary")


def test_a_name_is_recognised_in_the_other_language_and_not_in_a_longer_name(course, material):
    assert find(course, "¿Qué son los costos fijos?", language="es").hits[0].text.startswith("A fixed cost is")
    assert not find(course, "What is a contribution margin schedule?").covered
    assert find(course, "What is the break-even formula?").covered


class Crowded:
    """A model that, like many, gives even unrelated texts a cosine of about 0.8."""

    name = "crowded"

    def embed(self, texts):
        vectors = np.hstack([RememberingEmbedder().embed(texts), np.full((len(texts), 1), 2, dtype=np.float32)])
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@pytest.mark.parametrize("answers_probes", [True, False])
def test_coverage_holds_for_a_model_with_another_scale_of_cosines(course, tmp_path, monkeypatch, answers_probes):
    def unavailable(model):
        raise ModelUnavailable("It is down.")

    model = Crowded()
    monkeypatch.setattr("knowledge.search.calibration.embedder_if_ready", lambda: model)
    monkeypatch.setattr("knowledge.search.calibration._scales", {})
    if not answers_probes:
        monkeypatch.setattr("knowledge.search.calibration.scale_of", unavailable)
    ingest_file(course, write(tmp_path / "cells.md", CELLS), model)

    assert ask(course, "¿Qué es la mitosis?", Language.SPANISH, model=model).covered
    assert not ask(course, "¿Quién ganó el mundial?", Language.SPANISH, model=model).covered


def test_the_built_in_scale_is_the_built_in_models():
    assert vars(scale_of(embedder())) == pytest.approx(vars(BUILT_IN), abs=0.02)
