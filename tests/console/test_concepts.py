import pytest

from courses.models import Enrolment
from courses.roster import enrol
from knowledge.graph import build_graph
from tests.console.staff import signed_in
from tests.knowledge.graph.support import edges, names, teach

CONCEPTS, EDGES = "/admin/knowledge/concept/", "/admin/knowledge/edge/"
CHOICES = "/admin/autocomplete/?app_label=knowledge&model_name=edge&field_name=source"


@pytest.fixture
def ids(course, tmp_path):
    teach(course, tmp_path)
    build_graph(course, None)
    return [course.concepts.get(name=name).pk for name in ("variable cost", "contribution margin", "break-even point")]


def test_a_teacher_edits_concepts(course, teacher, ids):
    client = signed_in(teacher)

    client.post(f"{CONCEPTS}{ids[0]}/change/", {"name": "<b>unit</b> cost"})
    client.post(f"{CONCEPTS}add/", {"course": course.pk, "name": "selling price"})
    client.post(CONCEPTS, {"action": "hide", "_selected_action": [ids[2]]})

    assert names(course) == {"<b>unit</b> cost", "contribution margin", "selling price"}
    assert "&lt;b&gt;unit" in client.get(CONCEPTS).text
    assert "already has" in client.post(f"{CONCEPTS}{ids[1]}/change/", {"name": "selling price"}, follow=True).text


def test_a_teacher_edits_links_and_is_told_of_a_circle(course, teacher, ids):
    client, (first, second) = signed_in(teacher), (course.edges.get(source=pk).pk for pk in ids[:2])
    backwards = {"source": ids[2], "relation": "prerequisite_of", "target": ids[0]}
    assert "contribution margin" in client.get(CHOICES).text
    assert "selling price minus" in client.get(f"{EDGES}{first}/change/").text

    assert "would make a circle" in client.post(f"{EDGES}add/", backwards, follow=True).text
    client.post(EDGES, {"action": "remove", "_selected_action": [second]})
    client.post(f"{EDGES}add/", backwards)
    client.post(f"{EDGES}{first}/change/", {"relation": "solved_with"})
    client.post(EDGES, {"action": "reverse", "_selected_action": [first]})

    assert edges(course) == {
        ("break-even point", "prerequisite_of", "variable cost"),
        ("contribution margin", "solved_with", "variable cost"),
    }


def test_a_teacher_is_told_when_a_new_link_replaces_another(teacher, ids):
    client = signed_in(teacher)

    def add(source, target):
        link = {"source": source, "relation": "solved_with", "target": target}
        return client.post(f"{EDGES}add/", link, follow=True).text

    assert "replaced" not in add(ids[0], ids[2])
    assert "replaced “variable cost" in add(ids[2], ids[0])


def test_another_courses_teacher_can_neither_see_nor_change_the_graph(course, other_course, ids):
    client, before = signed_in(enrol("olga", other_course, Enrolment.Role.TEACHER)), (names(course), edges(course))
    edge = course.edges.first().pk
    pages = [CONCEPTS, EDGES, CHOICES, f"{CONCEPTS}add/", f"{EDGES}add/?source={ids[1]}"]
    pages += [f"{row}/{view}/" for row in (f"{CONCEPTS}{ids[1]}", f"{EDGES}{edge}") for view in ("change", "history")]

    shown = [client.get(page, follow=True) for page in pages] + [
        client.post(f"{EDGES}add/", {"source": ids[1], "relation": "related", "target": ids[0]}, follow=True),
        client.post(f"{CONCEPTS}add/", {"course": course.pk, "name": "selling price"}, follow=True),
        client.post(CONCEPTS, {"action": "hide", "_selected_action": ids}, follow=True),
        client.post(EDGES, {"action": "remove", "_selected_action": [edge]}, follow=True),
    ]

    assert not [page for page in shown if "contribution margin" in page.text or "ACC101" in page.text]
    assert (names(course), edges(course)) == before
