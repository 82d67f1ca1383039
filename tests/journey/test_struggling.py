import pytest

from courses.models import Course, Site
from ela.demo_class import add_demo_class
from learners.models import LearningPath
from learners.practice import Outlook, weakest_prerequisite
from learners.profile.switches import may_score_risk, set_switches
from orchestrator import risk
from orchestrator.jobs.running import risk_now
from tests.journey.conftest import Walker, titles


@pytest.fixture
def behind(ana, course):
    student, _ = add_demo_class(course)
    risk_now(course.site, course)
    return Walker(student)


def rows(path):
    return [(step["title"], step["part"]) for step in path["steps"]]


def test_every_failed_check_gets_an_answer_that_agrees_with_the_chat(behind):
    behind.answer("break-even point", 0)
    first, *waiting = behind.path()["steps"]
    path = behind.tick(first)

    for step in waiting[:3] * 2:
        behind.answer(step["concept"]["name"], 0)
        before, path = path, behind.path()

        assert path["revision"] > before["revision"]
        assert f"I kept “{step['title']}” on your path: try an example or a guided exercise" in path["changed"]
        assert len(set(rows(path))) == len(rows(path))
        base = weakest_prerequisite(Outlook(behind.enrolment), step["concept"]["id"])
        assert not [each for each in path["steps"] if base and each["done_by"] and each["concept"]["id"] == base.id]
    assert all(f"“{step['concept']['name']}”" in step["reason"] for step in path["steps"])


@pytest.mark.parametrize(
    ("request_", "review", "builds_on"),
    [
        ("Make me a study plan", "Review: ", "builds on"),
        ("Hazme un plan de estudio, por favor", "Repaso: ", "se apoya en"),
    ],
)
def test_finished_steps_come_back_as_reviews_and_never_pile_up(ana, request_, review, builds_on):
    ana.answer("overhead", 0, 0, 0)
    ana.ask(request_, plan={})
    base = weakest_prerequisite(Outlook(ana.enrolment), ana.enrolment.course.concepts.get(name="overhead").pk)
    path, lengths = ana.path(), set()

    for _ in range(3):
        for step in path["steps"]:
            ana.tick(step)
        ana.answer("overhead", 0)
        path = ana.path()
        lengths.add(len(path["steps"]))

        to_do = [step for step in path["steps"] if step["state"] == "to_do"]
        assert [step["concept"]["name"] for step in to_do] == [base.name, "overhead"]
        assert builds_on in path["changed"]
    assert all(step["reason"].startswith(review) for step in to_do)
    assert lengths == {len(set(rows(path)))}


def test_one_right_answer_is_called_no_more_than_a_passed_check(ana):
    first = ana.plan()["steps"][0]

    ana.answer(first["concept"]["name"], 1)

    assert ana.path()["changed"].startswith(f"You passed the check on “{first['title']}”")


def test_coursework_outside_moodle_is_due_and_shapes_the_path(behind):
    def due():
        body = behind.http.get("/api/v1/me/due").json()
        return body["state"], [(each["name"], each["overdue"], each["url"]) for each in body["deadlines"]]

    missing = [("Demo exercise 3: overhead", True, ""), ("Demo exercise 4: break-even", True, "")]
    assert due() == ("ok", [*missing, ("Demo exercise 5: the break-even point", False, "")])
    assert "Demo exercise 5" in LearningPath.objects.get().basis
    assert all(step["reason"] for step in behind.path()["steps"])

    Site.objects.update(consent_rule=Site.Consent.STUDENT)
    assert due() == ("no_consent", [])
    assert "Demo exercise" not in str(behind.path())

    Site.objects.update(consent_rule=Site.Consent.INSTITUTION)
    Course.objects.update(moodle_id=2)
    assert due() == ("no_records", [])


def test_refusing_risk_scoring_deletes_an_unseen_offer_even_one_being_planned(behind, course, monkeypatch):
    person, prepare = behind.enrolment.person_id, risk.prepare_path
    set_switches(person, {"risk_scoring": False})
    assert not LearningPath.objects.exists()

    def refuse_meanwhile(*args, **kwargs):
        set_switches(person, {"risk_scoring": False})
        return prepare(*args, **kwargs)

    set_switches(person, {"risk_scoring": True})
    monkeypatch.setattr(risk, "prepare_path", refuse_meanwhile)
    risk_now(course.site, course)
    assert (behind.path(), may_score_risk(person)) == (None, False)


def test_refusing_risk_scoring_makes_an_offer_in_use_an_ordinary_path(behind, admin_client):
    offer = behind.patch("", seen=True).json()["path"]

    set_switches(behind.enrolment.person_id, {"risk_scoring": False})

    page = admin_client.get(f"/admin/learners/learningpath/{offer['id']}/change/").text
    assert [trace for trace in ("Offered after", "I have put together") if trace in page] == []
    path = behind.path()
    assert (path["origin"], titles(path)) == ("asked", titles(offer))
    assert path["reason"].startswith("This path")
