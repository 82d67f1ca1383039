from unittest.mock import Mock

from django.utils import timezone

from courses.models import Enrolment
from ela.demo_class import add_demo_class
from learners.models import LearningPath
from orchestrator.evaluation.rehearsal import rehearse
from orchestrator.jobs.running import risk_now
from orchestrator.models import Run, Turn
from orchestrator.paths import prepare_path
from orchestrator.turns.running import run_turn
from orchestrator.tutor import planning
from orchestrator.tutor.history import History
from orchestrator.tutor.understanding import Question
from tests.journey.conftest import Walker, titles


def test_a_typed_request_gives_a_path_whose_finished_steps_outlast_asking_again(ana):
    turn = ana.ask("what should I study for the midterm? I have half an hour")
    path = ana.path()

    assert (turn["intent"], turn["path"], path["goal"], path["minutes_available"]) == ("plan", path["id"], "", 30)
    assert all(step["title"] in turn["reply"] and step["reason"] for step in path["steps"])
    assert len(turn["citations"]) == len(path["steps"]) >= 3
    assert path["steps"][0]["title"] in ana.http.get(path["steps"][0]["url"]).text

    ticked = ana.tick(path["steps"][0])
    assert "already have a path" in ana.ask("What should I study?")["reply"]
    assert ana.path() == ticked

    ana.ask("I only have 4 minutes")
    shorter = ana.path()
    assert (shorter["id"], titles(shorter, "done")) == (path["id"], titles(path)[:1])
    assert 0 < shorter["minutes"] <= 4

    assert "left your path as it was" in ana.ask("Make me a study plan for photosynthesis")["reply"]
    assert ana.path() == shorter

    ana.ask("tengo 45 min, ¿qué repaso de break-even analysis?")
    aimed = ana.path()
    assert (aimed["goal"], aimed["minutes_available"]) == ("break-even analysis", 45)
    assert titles(aimed)[-1] == "Break-even analysis"
    assert titles(path)[0] not in titles(aimed)
    assert "objetivo" in aimed["reason"]


def test_a_question_that_was_taken_for_a_request_is_answered_as_a_question(ana, student):
    message, turn = "How is a master budget planned?", Turn(enrolment=student)

    question = planning.reframe(message, Question("plan", message, "", message), Mock(), History([]), turn)

    assert question.intent == "conceptual"


def test_a_turn_that_runs_twice_stores_one_path_and_a_rehearsal_none(ana, course):
    assert "Here is your path" in rehearse(course, "Make me a study plan", has_model=False).text
    assert not LearningPath.objects.exists()
    turn = ana.ask("Make me a new study plan, I have an hour")
    path = ana.path()

    Turn.objects.update(status="queued", due_at=timezone.now())
    run_turn(turn["id"])

    assert (ana.path(), Turn.objects.get().reply) == (path, turn["reply"])


def test_an_empty_course_gets_an_honest_answer_and_bad_requests_an_error(transactional_db, outsider):
    omar = Walker(outsider)
    assert omar.path() is None
    assert prepare_path(outsider, Mock()) is None

    path = omar.plan()

    assert (path["steps"], "no course material" in path["reason"]) == ([], True)
    for bad in ({"plan": {"minutes": 0}}, {"plan": {"goal": "x" * 201}}, {"plan": {}, "practise": {}}):
        assert omar.post({"message": "Plan", **bad}).status_code == 400
    assert omar.http.get("/api/v1/me/due").json() == {
        "state": "no_records",
        "as_of": None,
        "time_zone": "UTC",
        "deadlines": [],
        "reviews": [],
    }


def test_the_struggling_demo_student_is_offered_a_path_and_named_only_by_their_alert(ana, course, admin_client):
    own = ana.plan()
    assert prepare_path(ana.enrolment, Mock()) is None
    assert ana.path() == own

    student, is_new = add_demo_class(course)
    risk_now(course.site, course)

    assert (is_new, add_demo_class(course)[1]) == (True, False)
    assert [each.person.username for each in Enrolment.objects.filter(paths__origin="offered")] == [
        student.person.username
    ]
    behind = Walker(student)
    assert behind.http.get("/api/v1/me").json()["path_offered"]
    path = behind.patch("", seen=True).json()["path"]
    assert not behind.http.get("/api/v1/me").json()["path_offered"]
    assert path["reason"].startswith("I have put together")
    assert "risk" not in str(path).lower()

    pages = [admin_client.get(f"/admin/learners/learningpath/{each['id']}/change/").text for each in (path, own)]
    assert "Offered after an alert" in pages[0]
    assert "Fixed rules chose" in pages[1]

    assert behind.http.delete("/api/v1/me/path").status_code == 204
    assert behind.path() is None


def test_a_model_is_asked_for_a_path_but_not_on_reading_nor_past_the_background_allowance(
    ana, model, classmate, settings
):
    ana.answer("break-even point", 0, 0, 0)
    path = ana.plan()
    calls = len(model.requests)

    assert calls >= Run.objects.get().model_calls > 0
    assert ana.tick(path["steps"][0])["changed"]
    settings.BACKGROUND_CALLS = 0
    assert prepare_path(classmate, Mock()).steps.exists()
    assert len(model.requests) == calls
