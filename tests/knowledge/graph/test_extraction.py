import pytest

from domain.vocabulary import Language
from knowledge.graph import build_graph
from knowledge.graph.drafting import draft_graph
from knowledge.graph.material import Text
from knowledge.graph.phrases import key_of
from knowledge.ingest import ingest_file
from tests.knowledge.graph.support import edges, names, teach
from tests.knowledge.material import DEMO_COURSES

EN, ES = Language.ENGLISH, Language.SPANISH


def drafted(language, *passages, **details):
    texts = [Text(number, 1, language, text, **details) for number, text in enumerate(passages)]
    return draft_graph(texts, [], lambda: None)


@pytest.mark.parametrize(
    ("language", "text", "details", "expected"),
    [
        (EN, "Osmosis is the movement of water through a membrane.", {}, {"osmosis"}),
        (EN, "This pull on the water is called surface tension.", {}, {"surface tension"}),
        (EN, "- Active transport: moving a substance against its gradient", {}, {"active transport"}),
        (EN, "Cells store it as adenosine triphosphate (AT).", {}, {"adenosine triphosphate"}),
        (EN, "It has four phases.", {"term": "Mitosis"}, {"mitosis"}),
        (EN, "- fast\n- cheap", {"headings": ("2.1 Types of Binary Trees",)}, {"binary trees"}),
        (EN, "The following example is a case that shows the idea well.", {"headings": ("Summary",)}, set()),
        (EN, "Acme Tools is a company that makes saws. We visit Acme Tools today.", {}, set()),
        (ES, "La fotosíntesis es el proceso que convierte la luz en azúcar.", {}, {"fotosíntesis"}),
        (ES, "Esa fuerza se conoce como tensión superficial.", {}, {"tensión superficial"}),
        (ES, "Pida el permiso previo. Esto significa que se avisa antes del permiso previo.", {}, {"permiso previo"}),
        (ES, "Se produce un corto circuito cuando dos cables se tocan.", {}, {"corto circuito"}),
        (ES, "Ambas son rectas paralelas si nunca se cortan.", {}, {"rectas paralelas"}),
        (ES, "El número de libros es un dato que se cuenta con facilidad.", {}, set()),
        (ES, "La variable x es la que se mide en el eje horizontal.", {}, set()),
        (EN, "We go to Ann's Car Wash (ACW).", {}, set()),
        (EN, "It is changing. Keep changing. Go on changing.", {"headings": ("Changing a Plan",)}, {"plan"}),
        (EN, "We buy our saws from Acme Tools (AT).", {}, set()),
        (EN, "The design department needs a bigger room for all its people.", {}, set()),
        (ES, "Cuente el número de llamadas telefónicas.", {"headings": ("Repaso del capítulo",)}, set()),
    ],
)
def test_concepts_come_from_definitions_labels_acronyms_glossaries_and_headings(language, text, details, expected):
    assert {node.name for node in drafted(language, text, **details).nodes.values()} == expected


def test_an_acronym_is_another_name_for_its_concept():
    draft = drafted(EN, "The net present value (NPV) is the worth of a project today.", "Accept it if its NPV is high.")

    (node,) = draft.nodes.values()
    assert (node.aliases, list(node.mentions.values())) == (["NPV"], [True, False])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "**Watch out**\n\nCells rely on **active transport** for this, and do *not* rest."),
        ("a.html", "<p>Cells rely on <b>active transport</b> for this, and do <i>not</i> rest.</p>"),
    ],
)
def test_a_phrase_in_bold_is_a_concept_and_its_passage_stays_plain(course, tmp_path, name, text):
    document = teach(course, tmp_path, text, name)

    build_graph(course, None)

    assert names(course) == {"active transport"}
    assert document.passages.get().text.endswith("Cells rely on active transport for this, and do not rest.")


def test_the_ways_to_write_a_name_are_one_concept():
    draft = drafted(
        ES,
        "Un error tipo I es un rechazo que no debió hacerse.",
        "El error de tipo I es una falsa alarma del ensayo.",
        "Un error tipo II es una alarma que no llegó a sonar.",
    )

    first, second = draft.nodes.values()
    assert (first.name, second.name, len(first.mentions)) == ("error tipo I", "error tipo II", 2)
    assert set(first.aliases) == {"error de tipo I", "error tipo 1", "error de tipo 1"}


def test_a_synonym_is_no_prerequisite():
    draft = drafted(
        EN,
        "A factory cost is a sum spent to make goods.",
        "In a plant, the factory costs are also called shop outlays.",
    )

    assert len(draft.nodes) == 2
    assert {link.relation for link in draft.links} == {"related"}


def test_a_key_ignores_case_accents_articles_hyphens_and_plurals():
    assert key_of("The Break-Even Points", EN) == key_of("break even point", EN)
    assert key_of("Las Funciones del Índice", ES) == key_of("funcion de indices", ES)
    assert key_of("controller", EN) != key_of("controlling", EN)


def test_a_method_solves_what_it_is_said_to_work_out():
    draft = drafted(
        EN,
        "A mixed cost is a charge with two different parts.",
        "The scatter method is a way to draw a line by eye.",
        "We estimate a mixed cost with the scatter method.",
    )

    link = draft.links[0]
    assert (link.source, link.relation, link.target, link.text.id) == ("mixed cost", "solved_with", "scatter method", 2)


@pytest.mark.parametrize(
    "piece", ["a ", "word ", "(", "is a ", "cost of ", "x, ", "[Image", "```\n", "a-", "AB (AB (AB)) ", "\0"]
)
def test_hostile_text_is_read_to_its_end(piece):
    hostile = (piece * 20_000)[:20_000]

    assert "osmosi" in drafted(EN, hostile, "Osmosis is the flow of water through a skin.", headings=(hostile,)).nodes


@pytest.mark.parametrize(
    ("folder", "topics", "junk", "links"),
    [
        (
            "ACC101",
            {"fixed cost", "variable cost", "overhead", "contribution margin", "master budget", "cash count"},
            {"Maple Street Bakery", "assessment", "final exam", "worked example", "fixed"},
            {
                ("variable cost", "prerequisite_of", "contribution margin"),
                ("contribution margin", "prerequisite_of", "break-even point"),
                ("product costs", "prerequisite_of", "overhead"),
                ("cash budget", "expands_on", "budget"),
            },
        ),
        (
            "PY101",
            {"variable", "tipo de dato", "condicional", "lista", "bucle for", "función", "excepción"},
            {"evaluación", "buenas costumbres", "unidades", "función paso"},
            {
                ("función", "prerequisite_of", "parámetro"),
                ("variable", "prerequisite_of", "condicional"),
                ("lista", "prerequisite_of", "bucle"),
                ("bucle while", "expands_on", "bucle"),
            },
        ),
    ],
)
def test_a_small_course_has_a_core_concept_for_each_topic(course, folder, topics, junk, links):
    for path in (DEMO_COURSES / folder).iterdir():
        ingest_file(course, path, None)

    build_graph(course, None)

    assert topics <= set(course.concepts.filter(core=True).values_list("name", flat=True))
    assert not junk & names(course)
    assert links <= edges(course)
    for edge in course.edges.select_related("passage"):
        assert edge.evidence.strip() in " ".join([*edge.passage.headings, *edge.passage.text.split()])
