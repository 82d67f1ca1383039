from itertools import combinations

import pytest
from bs4 import BeautifulSoup
from django.utils import timezone

from console.material.layout import HEIGHT, WIDTH, lay_out
from knowledge.graph import add_concept, build_graph
from learners.mastery import Observation, Source, record_evidence
from tests.console.staff import signed_in
from tests.knowledge.graph.support import edges, names, teach

COST, MARGIN, POINT = "variable cost", "contribution margin", "break-even point"


@pytest.fixture
def change(course, teacher, tmp_path):
    teach(course, tmp_path)
    build_graph(course, None)
    client, ids = signed_in(teacher), dict(course.concepts.values_list("name", "pk"))

    def change(concept, do, other="", **form):
        address = f"/admin/course/{course.pk}/material/concepts/?concept={ids.get(concept, '')}"
        return client.post(address, {"do": do, "other": ids.get(other, other), **form}, follow=True).text

    return change


def test_a_teacher_edits_the_drawn_map_and_is_told_of_a_circle(course, other_course, change):
    page = BeautifulSoup(change(MARGIN, "rename", name="<b>margin</b>"), "lxml")
    assert {box["aria-label"] for box in page.select(".material-map a")} == {COST, "<b>margin</b>", POINT}
    assert len(page.select(".material-map .arrow")) == 2

    assert "would make a circle" in change(COST, "link", POINT, relation="needs")
    assert "Choose another concept" in change(COST, "merge", add_concept(other_course, "cell").pk)
    change(POINT, f"unlink:{course.edges.get(target__name=POINT).pk}")
    change(COST, "link", POINT, relation="needs")
    change(MARGIN, "remove")
    change("", "add", name="selling price")

    assert (POINT, "prerequisite_of", COST) in edges(course)
    assert names(course) == {COST, POINT, "selling price"}


def test_a_merge_survives_a_rebuild_and_can_be_undone(course, change):
    passages = set(course.concepts.filter(name__in=[COST, MARGIN]).values_list("mentions__passage", flat=True))
    change(MARGIN, "merge", COST)

    for _ in ("at once", "rebuilt"):
        kept = course.concepts.get(name=COST)
        assert (names(course), edges(course)) == ({COST, POINT}, {(COST, "prerequisite_of", POINT)})
        assert (kept.aliases, set(kept.mentions.values_list("passage", flat=True))) == ([MARGIN], passages)
        build_graph(course, None)

    change(MARGIN, "restore")
    build_graph(course, None)
    assert names(course) == {COST, MARGIN, POINT}


def test_arrows_point_right_and_no_boxes_overlap():
    arrows = [(1, 2), (2, 3), (1, 3), (4, 3), (1, 5), (6, 7)]

    corners = lay_out(arrows).corners

    assert all(corners[earlier][0] + WIDTH < corners[later][0] for earlier, later in arrows)
    assert all(a[0] != b[0] or abs(a[1] - b[1]) > HEIGHT for a, b in combinations(corners.values(), 2))


def test_a_merge_moves_mastery_and_later_answers_follow_it(course, student, change):
    merged = course.concepts.get(name=MARGIN)

    def answer(key):
        record_evidence(student, Observation(Source.PRACTICE, key, key, [merged.pk], 1, timezone.now()))

    answer("before")
    change(MARGIN, "merge", COST)
    answer("after")

    kept = course.concepts.get(name=COST)
    assert list(student.masteries.values_list("concept", flat=True)) == [kept.pk]
    assert list(student.evidence.values_list("concept_ids", flat=True)) == [[kept.pk]] * 2
