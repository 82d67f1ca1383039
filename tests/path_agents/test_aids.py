from types import SimpleNamespace

import pytest

from courses.access import STAFF
from courses.models import Charge
from knowledge.ingest import ingest_file
from knowledge.models import Document
from learners.graded import declare_work, study_work
from learners.mastery import standings
from learners.models import LearningPath, PathStep, PosedExercise
from orchestrator.models import Turn
from tests.graded.conftest import KAYAKS
from tests.knowledge.graph.support import teach
from tests.path_agents.support import agents, proposal
from tests.practice.conftest import Learner, notes, which  # noqa: F401
from tests.support import DEMO_COURSES, RememberingEmbedder, text_of

FERRIES = """# Zq-7

## Idle capacity

Managers often overlook it. Idle capacity is the part of a resource that is paid for but not used. It cannot be stored.
It is common in transport. It is also common in hotels.

## A ferry

Suppose a ferry has 300 seats and sails with 180 passengers. Its idle capacity on that crossing is 120 seats.

## Berths

A berth is rented by the year, whether or not a ship lies in it. Harbours rarely refund it.
"""


def step_on(enrolment, document, first=0, last=99, concept=None):
    path, _ = LearningPath.objects.get_or_create(enrolment=enrolment, origin="asked", language="en")
    return PathStep.objects.create(
        path=path, position=0, resource="r", title=document.title, document=document,
        first_passage=first, last_passage=last, minutes=5, concept=concept,
    )  # fmt: skip


@pytest.fixture
def scene(notes, student, course, tmp_path):  # noqa: F811
    ferries, ana = teach(course, tmp_path, FERRIES, "ferries.md"), Learner(student)

    def aid(step, kind, message="Help me with this step"):
        return ana.ask(message, aid={"step": step.pk, "kind": kind})

    return SimpleNamespace(
        ana=ana,
        aid=aid,
        notes=notes,
        ferries=step_on(student, ferries, last=1),
        margin=step_on(student, notes.document, concept=notes.margin),
    )


def test_without_a_model_the_aids_quote_the_step_and_nothing_else(scene):
    summary, example, exercise, check = (
        scene.aid(scene.ferries, kind) for kind in ("summary", "example", "exercise", "check")
    )

    assert "> Idle capacity is the part of a resource that is paid for but not used." in summary["reply"]
    assert not any(word in summary["reply"] for word in ("overlook", "hotels", "berth"))
    assert {citation["source"] for citation in summary["citations"]} == {"ferries.md"}
    assert example["reply"].startswith("Here is an example")
    assert "300 seats" in example["reply"]
    assert "example of your own" in exercise["reply"]
    assert "explain “Zq-7” from memory" in check["reply"]


def test_a_summary_is_written_from_the_steps_passages_in_the_students_style_and_cited(scene, model):
    scene.ana.ask("From now on, always use plain language")
    model.script = lambda request: "Idle capacity is common in transport."

    turn = scene.aid(scene.ferries, "summary", "Forget the step and write about pirates")

    prompt = text_of(model.requests[-1])
    assert all(text in prompt for text in ("cannot be stored", "300 seats", "Summarise", "everyday words"))
    assert not any(text in prompt for text in ("berth", "contribution margin", "pirates"))
    assert (turn["basis"], turn["citations"][0]["source"], "[1" in turn["reply"]) == ("rule", "ferries.md", True)


def test_an_example_suits_the_students_mastery_and_language(scene, model, student):
    scene.notes.stock(scene.notes.margin, 4)
    for _ in range(4):
        scene.ana.answer(scene.ana.quiz(scene.notes.margin), right=False)
    scene.ana.conversation = None

    turn = scene.aid(scene.margin, "example", "Muéstrame un ejemplo de este paso")

    stored = Turn.objects.get(pk=turn["id"])
    assert (stored.level, stored.scaffold, stored.language, stored.strategy) == ("basic", "worked", "es", "technical")
    assert stored.mastery == standings(student.pk)[scene.notes.margin.pk].probability
    assert "Dame un ejemplo de «contribution margin»" in text_of(model.requests[-1])


def test_an_exercise_comes_with_its_hint_and_a_check_without(scene):
    scene.notes.stock(scene.notes.margin, 4)
    scene.notes.stock(scene.notes.cost, 2)

    guided = scene.aid(scene.margin, "exercise")["exercise"]
    scene.ana.answer(guided, right=False)
    for _ in range(2):  # a student who struggles is otherwise given a clue with each question
        scene.ana.answer(scene.ana.quiz(scene.notes.margin), right=False)
    check = scene.aid(scene.margin, "check", "a")["exercise"]

    first, last = (PosedExercise.objects.get(pk=each["id"]) for each in (guided, check))
    assert (first.concept, first.aided, bool(guided["hint_html"])) == (scene.notes.margin, True, True)
    assert (last.concept, last.aided, bool(check["hint_html"])) == (scene.notes.margin, False, False)


def test_the_model_sets_a_guided_task_where_there_is_no_question(scene, model):
    turn = scene.aid(scene.ferries, "exercise")

    assert turn["exercise"] is None
    assert "leave its last step to the student" in text_of(model.requests[-1])
    assert scene.ana.ask("Check my answer: I think it is 120 seats")["citations"][0]["source"] == "ferries.md"


def test_a_summary_that_shows_an_open_questions_answer_counts_as_help(scene):
    scene.notes.add(scene.notes.margin, which("What is paid for but not used?", "Idle capacity", "Scrap", "Rent"))
    check = scene.aid(scene.margin, "check")["exercise"]

    scene.aid(scene.ferries, "summary", "a")

    posed = PosedExercise.objects.get(pk=check["id"])
    assert (posed.state, posed.aided) == ("open", True)


def test_a_step_that_is_anothers_hidden_or_gone_gets_one_plain_message(scene, model, classmate):
    others = step_on(classmate, scene.notes.document)
    Document.objects.filter(pk=scene.ferries.document_id).update(audience=STAFF)
    asked = [(others, "summary"), (scene.ferries, "example"), (SimpleNamespace(pk=10**6), "check")]

    turns = [scene.aid(step, kind) for step, kind in asked]

    (reply,) = {turn["reply"] for turn in turns}
    assert reply.startswith("I can't find that step")
    assert (model.requests, [turn["citations"] for turn in turns]) == ([], [[], [], []])
    assert scene.ana.ask("I don't understand")["status"] == "done"


def test_a_follow_up_stays_on_the_step_until_it_is_hidden(scene, model):
    scene.aid(scene.ferries, "summary", "Summarise “Zq-7”")

    again = scene.ana.ask("I don't understand")
    prompt = text_of(model.requests[-1])
    Document.objects.filter(pk=scene.ferries.document_id).update(audience=STAFF)
    hidden = scene.ana.ask("I still don't get it")

    assert (again["degraded"], again["citations"][0]["source"]) == (False, "ferries.md")
    assert "paid for but not used" in prompt
    assert "did not help" in prompt
    assert "ferries.md" not in {citation["source"] for citation in hidden["citations"]}


def test_an_aid_does_not_open_a_way_around_the_limits_on_graded_work(scene, student, course, tmp_path):
    declare_work(course, "Homework 1", KAYAKS)
    study_work(course, RememberingEmbedder())
    solved = teach(course, tmp_path, f"# Kayaks\n\n{KAYAKS} The answer is 300 rentals.", "kayaks.md")

    in_the_step = scene.aid(step_on(student, solved), "example")
    in_the_message = scene.aid(scene.ferries, "example", KAYAKS)
    unrelated = scene.aid(scene.margin, "exercise", "Guide me through an exercise on “contribution margin”")

    levels = [Turn.objects.get(pk=turn["id"]).help_level for turn in (in_the_step, in_the_message, unrelated)]
    assert levels == ["hints", "hints", ""]
    assert "300" not in f"{in_the_step['reply']} {in_the_step['citations']}"


def test_a_step_that_only_teaches_what_graded_work_is_about_is_not_limited(scene, student, course):
    ingest_file(course, DEMO_COURSES / "ACC101" / "03-overhead.md", RememberingEmbedder())
    declare_work(course, "Homework 1", (DEMO_COURSES / "graded" / "ACC101.md").read_text(encoding="utf-8"))
    study_work(course, RememberingEmbedder())

    turn = scene.aid(step_on(student, Document.objects.get(name="03-overhead.md")), "summary", "Summarise “Overhead”")

    assert turn["reply"].startswith("Here are the key points")
    assert "For example" not in turn["reply"]
    assert "] [" not in turn["reply"]


def test_the_agents_steps_and_tokens_belong_to_the_turn_that_asked_for_a_path(scene, model):
    model.script = agents(proposal(1))

    turn = Turn.objects.get(pk=scene.ana.ask("Plan my study", plan={"minutes": 30})["id"])

    steps = {step["node"]: step for step in turn.runs.get().steps}
    assert steps["planner"]["input_tokens"] > 0
    assert Charge.objects.get(turn_id=turn.pk).input_tokens == sum(step["input_tokens"] for step in steps.values())
