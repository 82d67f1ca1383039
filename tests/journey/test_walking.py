import json
from datetime import timedelta

from django.utils import timezone

from courses.access import STAFF
from courses.models import Blackout, Site
from knowledge.graph import build_graph
from knowledge.ingest import amend, ingest_file
from learners.activity import Event, record_events
from learners.models import LearningPath, PathStep
from tests.journey.conftest import Walker, titles
from tests.support import DEMO_COURSES


def test_each_tick_moves_the_path_on_until_it_is_finished(ana, classmate):
    path = ana.plan(goal="break-even analysis")
    first, second, *_ = path["steps"]
    assert Walker(classmate).patch(f"/steps/{first['id']}", done=True).status_code == 404
    assert ana.patch(f"/steps/{first['id']}", done="perhaps").status_code == 400

    ticked = ana.tick(first)
    assert ticked["changed"] == f"You finished “{first['title']}”; next up is “{second['title']}”."
    assert (ticked["revision"], ticked["minutes"]) == (path["revision"] + 1, path["minutes"] - first["minutes"])
    assert ana.tick(first) == ticked
    assert "back on your list" in ana.tick(first, done=False)["changed"]

    for step in reversed(path["steps"]):
        last = ana.tick(step)
    assert titles(last, "done") == titles(path)
    assert "completes this path" in last["changed"]
    assert not set(titles(ana.plan())) & set(titles(path))


def test_time_on_the_material_since_planning_or_its_completion_ticks_a_step(ana, student):
    def done_by():
        return [step["done_by"] for step in ana.path()["steps"][:2]]

    def visit(document, start, seconds):
        at = timezone.now() + timedelta(minutes=start)
        record_events(student, [Event("view", at, document_id=document)])
        record_events(student, [Event("other", at + timedelta(seconds=seconds))])

    ana.plan()
    first, second = PathStep.objects.values_list("document", flat=True)[:2]
    visit(first, -120, 600)
    visit(first, 1, 10)
    assert done_by() == [None, None]

    visit(first, 5, 120)
    assert done_by() == ["moodle", None]

    record_events(student, [Event("completed", timezone.now(), document_id=second)])
    assert done_by() == ["moodle", "moodle"]


def test_answers_tick_steps_bring_new_ones_and_take_out_what_is_no_longer_needed(ana):
    ana.answer("break-even point", 0, 0, 0)
    path = ana.plan()
    first = path["steps"][0]
    assert "Break-even analysis" in titles(path)

    ana.answer(first["concept"]["name"], 1, aided=True)
    assert titles(ana.path()) == titles(path)
    ana.answer(first["concept"]["name"], 1)
    assert ana.path()["steps"][0]["done_by"] == "practice"

    ana.answer(first["concept"]["name"], 0, 0)
    again = ana.path()
    assert [(step["title"], step["state"]) for step in again["steps"] if step["is_new"]] == [(first["title"], "to_do")]
    assert "as a review" in again["changed"]
    assert titles(again) == titles(path)

    ana.answer("break-even point", *[1] * 6)
    mastered = ana.path()
    assert "Break-even analysis" in titles(mastered, "done")
    assert "break-even point" in [concept["name"] for concept in mastered["diagnosis"]["mastered"]]


def test_a_new_weakness_takes_its_place_within_the_time_left(ana):
    path = ana.plan(minutes=6)

    ana.answer("production budget", 0, 0, 0)

    adapted = ana.path()
    assert [step["title"] for step in adapted["steps"] if step["is_new"]] == ["Budgets"]
    assert "Budgets" not in titles(path)
    assert adapted["minutes"] <= 6
    assert "production budget" in adapted["changed"]


def test_hidden_material_leaves_no_name_and_material_indexed_again_keeps_its_steps(ana, course, tmp_path):
    path = ana.plan(goal="break-even analysis")
    ana.tick(path["steps"][0])
    step = PathStep.objects.filter(done_by="").first()
    edited = tmp_path / step.document.name
    edited.write_text((DEMO_COURSES / "ACC101" / edited.name).read_text() + "\nOne more remark closes the unit.\n")
    amend(step.document, key=str(edited.resolve()))
    before = ana.path()

    ingest_file(course, edited, None)
    assert [each["id"] for each in ana.path()["steps"]] == [each["id"] for each in before["steps"]]
    build_graph(course, None)
    assert [each["id"] for each in ana.path()["steps"]] == [each["id"] for each in before["steps"]]

    amend(course.documents.get(title="Break-even analysis"), audience=STAFF)
    shown = ana.path()
    assert "break-even point" not in json.dumps(shown).lower()
    assert "Break-even analysis" not in titles(shown)
    assert "no longer available" in shown["changed"]
    assert all(each["reason"] for each in shown["steps"] if each["state"] == "to_do")

    course.documents.all().delete()
    assert ana.path()["steps"] == []


def test_withdrawing_consent_and_an_exam_lock_both_reach_the_path(ana, student, course):
    Site.objects.update(consent_rule=Site.Consent.STUDENT)
    ana.http.put("/api/v1/me/consent", {"records": True}, content_type="application/json")
    path = ana.plan()
    ana.tick(path["steps"][0])
    record_events(student, [Event("completed", timezone.now(), document_id=PathStep.objects.all()[1].document_id)])
    assert len(titles(ana.path(), "done")) == 2

    ana.http.put("/api/v1/me/consent", {"records": False}, content_type="application/json")

    assert LearningPath.objects.get().diagnosis == ""
    after = ana.path()
    assert (titles(after, "done"), titles(after)) == (titles(path)[:1], titles(path)[1:])
    assert after["reason"]

    now = timezone.now()
    Blackout.objects.create(course=course, starts_at=now - timedelta(hours=1), ends_at=now + timedelta(hours=1))
    assert {ana.http.get(f"/api/v1/me/{route}").status_code for route in ("path", "due")} == {423}


def test_progress_gives_the_shape_of_the_concept_map(ana):
    concepts = {each["id"]: each for each in ana.http.get("/api/v1/me/progress").json()["concepts"]}

    point = next(each for each in concepts.values() if each["name"] == "break-even point")
    assert (point["group"], bool(point["prerequisites"])) == ("Break-even analysis", True)
    for each in concepts.values():
        assert each["depth"] == max((concepts[pk]["depth"] + 1 for pk in each["prerequisites"]), default=0)
