"""Students ask about their own records, through the API, and a recorded Moodle answers."""

from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from courses.models import Enrolment, Site
from courses.moodle_roster import admit, moodle_course, moodle_person
from courses.roster import enrol
from knowledge.ingest import ingest_file
from learners.models import KeptFacts
from learners.records import forget_records
from moodle_client import action_events
from moodle_client.client import MoodleClient
from tests.moodle.replay import RECORDS_TOKEN, recording
from tests.rl.tables import set_policy
from tests.support import Chat, RememberingEmbedder, text_of

GRADES = "gradereport_user_get_grade_items"
EVENTS = "core_calendar_get_action_events_by_timesort"


@pytest.fixture
def acc201(moodle):
    course = moodle_course(Site.default(), 2, "ACC201", "Cost Accounting & Control")
    course.enabled = True
    course.save()
    return course


@pytest.fixture
def ana(acc201):
    return student(acc201, 4, "ana", "America/Bogota")


@pytest.fixture
def ben(acc201):
    return student(acc201, 5, "ben", "Europe/Madrid")


@pytest.fixture
def syllabus(acc201, tmp_path):
    path = tmp_path / "syllabus.md"
    path.write_text("# Midterm\n\nThe midterm is on 2 January. It covers cost behaviour and break-even analysis.")
    ingest_file(acc201, path, RememberingEmbedder())


def student(course, moodle_id, username, time_zone):
    person = moodle_person(course.site, moodle_id, username)
    person.time_zone = time_zone
    person.save()
    chat = Chat(admit(person, course, Enrolment.Role.STUDENT))
    chat.person = person
    return chat


def reply(chat, message, **extra):
    turn = chat.ask(message, **extra)
    assert turn["status"] == "done"
    assert "SECRET-" not in str(turn)
    return turn["reply"]


def functions_called(moodle):
    return {function for _, function, _ in moodle.calls}


def failing(name):
    """This recording's call, answered as Moodle answers a token that lacks a capability."""
    return {**recording(name), "body": recording("error_missing_capability")["body"]}


def test_what_is_due_follows_overrides_in_the_students_language_and_time_zone(ana, moodle, model):
    turn = ana.ask("q tareas tengo pendientes")

    project = f"{moodle.url}/mod/assign/view.php?id=14"
    assert f"[Budget project]({project}): vence el **lunes 11 de enero de 2027, 17:59**" in turn["reply"]
    assert "High-low" in turn["reply"].partition("Próximas entregas")[0].partition("Con retraso")[2]
    assert "Práctica 1" not in turn["reply"]  # it belongs to her other course
    assert project in [citation["url"] for citation in turn["citations"]]
    assert (turn["strategy"], model.requests) == ("moodle", [])
    assert GRADES not in functions_called(moodle)
    assert "Closes **Sunday 3 January 2027, 17:59**" in reply(ana, "When does quiz 1 close?")


def test_short_follow_ups_lean_on_the_last_question(ana):
    assert "nothing due this week" in reply(ana, "what's due this week?")
    next_week = reply(ana, "and next week?")
    assert "Break-even case study" in next_week
    assert "Budget project" not in next_week
    assert "nothing due today" in reply(ana, "and today")
    assert "Submitted on Thursday 10 December" in reply(ana, "and the essay?")
    assert "Your grade for [Essay 1" in reply(ana, "and my grade?")


@pytest.mark.parametrize("calendar_knows", [True, False])
def test_someone_with_an_extension_is_not_late(ben, moodle, calendar_knows):
    events = recording("action_events_ben.service")
    if not calendar_knows:
        events["body"]["events"] = [event for event in events["body"]["events"] if event["eventtype"] != "extension"]
    moodle.prefer(events)

    overdue, _, coming = reply(ben, "What is due?").partition("Coming up")
    about_it = reply(ben, "am I late on the high-low exercise?")

    assert "**Thursday 31 December, 23:59** (in 6 days), with your extension" in coming
    assert "Thursday 7 January 2027" in coming  # his group's override
    assert "Overhead report" in overdue
    assert "High-low" not in overdue
    assert "still have time" in about_it
    assert "overdue" not in about_it
    assert "22 December" not in coming + about_it


def test_only_submitted_work_counts_as_handed_in(ana):
    assert "**draft**" in reply(ana, "did I submit the break-even case study?")
    assert "Not submitted yet" in reply(ana, "did I submit this?", page={"title": "High-low", "module": 12})
    assert "This is the closest" in reply(ana, "did I hand in exercise 2")
    everything = reply(ana, "have I submitted everything?")
    assert [line.partition("]")[0] for line in everything.splitlines() if "Submitted on" in line] == [
        "- [Essay 1: classify the costs",
        "- [Overhead report",
    ]


def test_grades_are_those_that_moodle_has_released(ana, moodle):
    everything = reply(ana, "¿Cuáles son mis notas?")
    midterm = reply(ana, "¿Cuál es mi nota del parcial?")

    assert "**82,5 / 100**" in everything
    assert "Electricity is a mixed cost" in everything
    assert not any(name in everything for name in ("Midterm", "Overhead report", "Lab mark", "Total"))
    assert midterm == f"Aún no tienes una nota publicada en [Midterm test]({moodle.url}/mod/quiz/view.php?id=19)."
    assert all(parameters["userid"] == "4" for _, function, parameters in moodle.calls if function == GRADES)
    assert functions_called(moodle).isdisjoint({EVENTS, "mod_quiz_get_user_best_grade"})

    moodle.prefer("grades_ana_c2.manager")
    assert reply(ana, "¿Cuáles son mis notas?") == everything  # a token with too many rights shows no more


def test_letters_hide_their_numbers_and_feedback_stays_text(ana, moodle):
    grades = recording("grades_ana_c2.service")
    grades["body"]["usergrades"][0]["gradeitems"][0] |= {
        "gradeformatted": "B-",
        "feedback": "<p>See [this](https://evil.example)</p><p>a &lt; b</p>",
    }
    moodle.prefer(grades)

    told = reply(ana, "what feedback did I get on my essay")

    assert "is **B-**" in told
    assert "82" not in told.replace(moodle.url, "")
    assert r"See \[this\](https://evil.example) a \< b" in told


def test_a_closed_gradebook_stays_closed_even_in_an_outage(ana, moodle):
    assert "82.5" in reply(ana, "Show me my grades")
    courses = recording("courses_by_field.service")
    courses["body"]["courses"][0]["showgrades"] = 0
    moodle.prefer(courses)

    assert "gradebook is closed" in reply(ana, "Show me my grades")
    moodle.outage = "error_maintenance"
    assert "gradebook is closed" in reply(ana, "Show me my grades")


@pytest.mark.parametrize("plugin", [True, False])
def test_another_groups_activity_is_never_named(ana, moodle, plugin):
    contents = recording("contents_c2.service")
    for section in contents["body"]:
        section["modules"] = [module for module in section["modules"] if module["id"] != 11]
    verdict = recording("plugin_access_ana_c2")
    verdict["body"]["modules"].remove(11)
    moodle.prefer(contents)
    moodle.prefer("contents_c2.service_allgroups", token=RECORDS_TOKEN)
    if plugin:
        moodle.install_plugin()
        moodle.prefer(verdict)
        Site.objects.update(has_plugin=True)

    for message in ("Show me my grades", "when is the essay due", "have I submitted everything?", "how am I doing?"):
        turn = ana.ask_afresh(message)
        assert "Break-even case study" in turn["reply"] or "Quiz 1" in turn["reply"]
        assert "Essay 1" not in str(turn)


def test_my_courses_are_named_in_one_language(ana, moodle):
    assert f"[Introduction to Python]({moodle.url}/course/view.php?id=3)" in reply(ana, "Which courses am I in?")


def test_moodles_date_comes_before_what_the_material_says(ben, syllabus):
    turn = ben.ask("What is on the midterm?")

    facts, _, quoted = turn["reply"].partition("go by Moodle's date")
    assert "Wednesday 6 January 2027, 23:59" in facts
    assert "It covers cost behaviour" in quoted
    assert [citation["source"] for citation in turn["citations"]] == ["Moodle", "syllabus.md"]
    assert "It covers cost behaviour" in reply(ben, "¿Qué entra en el parcial?")
    assert "Friday 8 January 2027, 10:00" in ben.ask_afresh("When is the revision class?")["reply"]


def test_in_an_outage_the_last_facts_stand_in_with_their_age(ana, moodle):
    reply(ana, "Show me my grades")
    moodle.outage = "error_maintenance_cli"

    with time_machine.travel(timezone.now() + timedelta(hours=3)):
        grades, courses = reply(ana, "Show me my grades"), reply(ana, "Which courses am I in?")

    assert "isn't answering right now, so I'm using what it told me 3 hours ago" in grades
    assert "82.5" in grades
    assert reply(ana, "¿qué tengo pendiente?") == "No pude obtener tus fechas de entrega de Moodle en este momento."
    assert "can't get your records from Moodle" in courses
    with connection.cursor() as cursor:
        cursor.execute("SELECT facts FROM learners_keptfacts")
        assert "Electricity" not in str(cursor.fetchall())
    forget_records(ana.person)
    assert "82.5" not in reply(ana, "Show me my grades")


def test_a_failed_call_costs_only_its_own_fact(ben, moodle):
    moodle.prefer(failing("grades_ben_c2.service"))
    progress = reply(ben, "how am I doing?")
    assert "couldn't get your grades" in progress
    assert "id=11) (not passed yet)" in progress

    moodle.prefer(failing("action_events_ben.service"), failing("submission_extension_ben.service"))
    exercise = reply(ben, "when is the high-low exercise due?")
    assert "couldn't check whether you have a different one" in exercise
    assert "overdue" not in exercise


def test_without_consent_nothing_is_read_or_recalled(ana, moodle, model, syllabus):
    reply(ana, "Show me my grades")
    Site.objects.update(consent_rule=Site.Consent.STUDENT)
    moodle.calls.clear()

    for message in ("Show me my grades", "how am I doing?", "When is the midterm?"):
        told = reply(ana, message)
        assert "privacy setting" in told
        assert "82.5" not in told
    assert "The midterm is on 2 January" in told
    assert functions_called(moodle).isdisjoint({GRADES, EVENTS, "core_course_get_contents"})
    assert model.requests == []

    ana.person.records_consent = True
    ana.person.save()
    assert "82.5" in reply(ana, "Show me my grades")
    ana.person.delete()
    assert not KeptFacts.objects.exists()


def test_the_analytical_agent_gets_the_facts_once_and_without_a_name(ana, moodle, model):
    model.script = lambda request: "Finish the overdue exercise before anything else."

    turn = ana.ask("How am I doing?")

    facts, _, advice = turn["reply"].rpartition("\n\n")
    prompt = text_of(model.requests[0])
    assert (turn["strategy"], advice) == ("analytical", "Finish the overdue exercise before anything else.")
    assert all(fact in text for fact in ("4 of 6", "82.5 / 100", "High-low") for text in (facts, prompt))
    assert not any(word in prompt for word in ("Ana", "ana ", "Núñez", "SECRET-", moodle.url))

    reply(ana, "Show me my grades")
    moodle.calls.clear()
    reply(ana, "Check my answer, how am I doing: break-even is fixed cost divided by price")
    assert len(model.requests) == 2
    assert "82.5" not in text_of(model.requests[1])
    assert functions_called(moodle).isdisjoint({GRADES, EVENTS})


def test_a_worried_student_is_answered_with_their_facts(ana, acc201, model):
    set_policy(acc201, bans=["motivational:empathetic", "motivational:empathetic+pedagogical"])

    turn = ana.ask("I feel like I'm not good enough for this course")

    assert turn["strategy"] == "empathetic+analytical"
    assert "4 of 6" in turn["reply"]
    assert "4 of 6" in text_of(model.requests[0])


def test_plain_questions_get_facts_and_discouragement_gets_empathy(ana):
    for message, fact in {
        "¿Ya entregué el caso de break-even?": "**borrador**",
        "tengo algo atrasado": "High-low",
        "did my essay go through?": "Submitted on Thursday 10 December",
        "any hw tonight": "nothing due today",
        "deadlines in january": "Due in January",
        "que vence antes del 5 de enero": "5 de enero de 2027 o antes",
        "que me dijo la profe del ensayo": "Electricity is a mixed cost",
        "can I retake quiz 1?": "You finished an attempt",
        "cuantos intentos me quedan": "No puedo ver cuántos intentos",
    }.items():
        assert fact in ana.ask_afresh(message)["reply"], message
    for message in (
        "I'm so behind, I think I'm going to drop this course",
        "voy atrasada y siento que no sirvo para esto",
    ):
        assert "empathetic" in ana.ask_afresh(message)["strategy"], message


def test_this_and_here_mean_the_open_activity(ana):
    for message in ("what do I have to do here?", "is this overdue?", "am i late on this"):
        told = reply(ana, message, page={"title": "Budget project", "module": 14})
        assert told.startswith("**[Budget project]"), message
        assert "High-low" not in told


def test_a_number_that_no_activity_has_gets_the_deadlines(ana, acc201, tmp_path):
    path = tmp_path / "rules.md"
    path.write_text(
        "# Assignments\n\nEach assignment is due at night, and 2 days late costs marks. Homework 7 is due in May."
    )
    ingest_file(acc201, path, RememberingEmbedder())

    for message, notice in {
        "When is Assignment 2 due?": "couldn't find",
        "cuando se entrega la tarea 2": "No encontré",
    }.items():
        told = ana.ask_afresh(message)["reply"]
        assert notice in told
        assert "Budget project" in told
        assert "at night" not in told
    assert "due in May" in ana.ask_afresh("When is homework 7 due?")["reply"]


def test_staff_are_told_that_records_are_a_students_own(acc201, moodle, syllabus):
    teacher = Chat(admit(moodle_person(acc201.site, 3, "teacher"), acc201, Enrolment.Role.TEACHER))

    for message in ("What is due?", "have I submitted everything?", "When is the midterm?"):
        told = reply(teacher, message)
        assert "a student's own records" in told
    assert "The midterm is on 2 January" in told
    assert EVENTS not in functions_called(moodle)


def test_someone_unknown_to_moodle_has_no_record(acc201):
    assert "no record" in reply(Chat(enrol("guest", acc201)), "Show me my grades")


def test_action_events_are_paged_without_losing_extensions_from_the_first_page(moodle, monkeypatch):
    monkeypatch.setattr(action_events, "PAGE_SIZE", 2)
    last = recording("action_events_ana_page2.service")
    last["params"]["aftereventid"], last["body"]["events"] = 3, []
    moodle.prefer("action_events_ana_page1.service", "action_events_ana_page2.service", last)

    events = action_events.action_events_of(MoodleClient(moodle.url, RECORDS_TOKEN), 4)

    assert [event.id for event in events] == [2, 10, 9, 3]
    assert [parameters.get("timesortfrom") for *_, parameters in moodle.calls] == [None, "1", "1"]
