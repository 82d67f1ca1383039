from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from bench.stub_model import Refusal
from courses.access import STAFF
from courses.models import Site
from courses.roster import enrol
from domain.records import Activity, Completion, Grade, Gradebook, Part
from learners.models import Note, Switches
from learners.profile.notes import MOST_FACTS, MOST_QUESTIONS, displaced, notes_of, write_notes
from learners.profile.switches import set_switches
from learners.records.keeping import keep
from tests.profile.conftest import Student
from tests.support import text_of


def recalled(model):
    return text_of(model.requests[-1]).partition("<student>")[2].partition("</student>")[0].strip()


def note(enrolment, text, kind="question"):
    place = {"enrolment": enrolment, "conversation_id": uuid4(), "turn_id": uuid4()}
    return Note(kind=kind, text=text, at=timezone.now(), **place)


def test_a_note_is_recalled_only_where_it_is_relevant(ana, classmate, model):
    ana.ask("I work at a bakery. What is the break-even point?")
    ana.rate(ana.ask("too technical"), False)
    assert recalled(model) == ""
    assert ana.notes() == [
        "You said: “I work at a bakery”.",
        "You asked about “break-even point”. The answer did not help.",
    ]
    Note.objects.update(at=F("at") - timedelta(days=3))

    ana.ask_afresh("What is overhead?")
    assert recalled(model) == ""
    ana.ask_afresh("Give me an example of a variable cost")
    assert recalled(model) == "3 days ago, the student said: “I work at a bakery”."
    Student(classmate).ask("How do I calculate the break-even point?")
    assert recalled(model) == ""
    ana.ask_afresh("How do I calculate the break-even point?")
    assert "asked about “break-even point”. The answer did not help." in recalled(model)
    ana.ask_afresh("como vimos ayer, ¿qué es un presupuesto?")
    assert "break-even point" in recalled(model)

    with connection.cursor() as cursor:
        cursor.execute(f"SELECT * FROM {Note._meta.db_table}")
        assert "bakery" not in str(cursor.fetchall())


def test_code_answers_what_we_talked_about_while_the_material_is_visible(ana, course, other_course):
    assert "no notes" in ana.ask("what did we talk about last time?")["reply"]
    ana.ask_afresh("What is overhead?")

    assert "Earlier today: You asked about “overhead”" in ana.ask_afresh("What did we talk about last time?")["reply"]
    assert "Preguntaste por «overhead»" in ana.ask_afresh("¿De qué hablamos la última vez?")["reply"]
    assert Student(enrol("ana", other_course)).notes() == []

    course.documents.update(audience=STAFF)
    assert "overhead" not in ana.ask_afresh("What did we talk about last time?")["reply"]
    assert ana.notes() == []
    course.documents.all().delete()
    assert not Note.objects.exists()


def test_wellbeing_filtered_and_administrative_turns_leave_no_note(ana, model):
    ana.ask("I'm a nursing student and I want to kill myself")
    ana.ask("I work at a bakery. What is overhead?")
    ana.ask_afresh("I'm a nursing student. When is the exam?")
    ana.ask_afresh("I'm so stressed, I'll never understand overhead")

    def refuse(request):
        raise Refusal(400, {"code": "content_filter", "message": "filtered"})

    model.script = refuse
    ana.ask_afresh("I work at a bakery. What is overhead?")
    assert ana.notes() == []


def test_memory_switched_off_forgets_even_the_running_turn_and_the_student_still_chats(ana, student, model):
    ana.ask("I work at a bakery. What is overhead?")

    def switch_off_meanwhile(request):
        set_switches(student.person_id, {"memory": False, "risk_scoring": False, "trials": False})
        connection.close()
        return "Think of the rent."

    model.script = switch_off_meanwhile
    ana.ask_afresh("What is a budget?")
    assert not Note.objects.exists()

    assert "Think of the rent" in ana.ask_afresh("I want to become an auditor. What is overhead?")["reply"]
    assert (recalled(model), Note.objects.exists()) == ("", False)
    assert "switched off" in ana.ask_afresh("what do you remember about me?")["reply"]


def test_a_student_deletes_only_their_own_notes(student, classmate):
    first, _, bens = Note.objects.bulk_create([note(student, "rent"), note(student, "wages"), note(classmate, "flour")])
    ana = Student(student)

    assert ana.http.delete(f"/api/v1/me/memories/{bens.pk}").status_code == 404
    assert ana.http.delete(f"/api/v1/me/memories/{10**30}").status_code == 404
    assert ana.http.delete(f"/api/v1/me/memories/{first.pk}").status_code == 204
    assert [kept["text"] for kept in ana.profile(Accept_Language="es")["memories"]] == ["Preguntaste por «wages»."]
    assert ana.http.delete("/api/v1/me/memories").status_code == 204
    assert list(Note.objects.all()) == [bens]

    set_switches(classmate.person_id, {"trials": False})
    classmate.person.delete()
    assert (Note.objects.count(), Switches.objects.count()) == (0, 0)


def test_notes_are_bounded_and_a_repeated_one_is_kept_once(student):
    for number in range(MOST_QUESTIONS + 2):
        new = [
            note(student, f"topic {number}"),
            note(student, f"I run shop {number}", "background"),
            note(student, "I want to be a vet", "goal"),
        ]
        write_notes(student, new, displaced(notes_of(student), new))

    texts = [kept.text for kept in notes_of(student)]
    assert len(set(texts)) == len(texts) == MOST_QUESTIONS + MOST_FACTS
    assert {"topic 2", "I want to be a vet"} <= set(texts)
    assert "topic 1" not in texts


def test_an_ordinary_turn_reads_twice_and_writes_one_note(ana):
    ana.ask("What is overhead?")

    with CaptureQueriesContext(connection) as queries:
        ana.ask("What is a budget?")

    tables = ("learners_note", "learners_taste", "learners_switches", "learners_stylereward")
    ours = [query["sql"].split()[0] for query in queries if any(table in query["sql"] for table in tables)]
    assert ours == ["SELECT", "SELECT", "SELECT", "INSERT"]  # the third guards the write


@pytest.mark.parametrize("consents", [True, False])
def test_the_record_shows_kept_facts_only_with_consent(student, consents):
    Site.objects.update(consent_rule=Site.Consent.INSTITUTION)
    grades = [
        Grade("Essay", "", 7, "assign", 82.5, 100),
        Grade("Hidden", "", 8, "assign", 3),
        Grade("", "", None, "course", "B"),
    ]
    activities = [Activity("Essay", "", 7, "assign")]
    keep(
        student,
        {Part.ACTIVITIES: activities, Part.GRADES: Gradebook(True, grades), Part.COMPLETION: {7: Completion.DONE}},
    )
    Site.objects.update(consent_rule=Site.Consent.STUDENT)
    student.person.records_consent = consents
    student.person.save()

    lines = ["Essay: 82.5 / 100", "Course total: B", "Activities completed: 1 of 1"]
    assert Student(student).profile()["record"][:-1] == (lines if consents else [])


def test_a_plain_fact_is_noted_and_a_wish_to_be_forgotten_is_shown_the_way(ana):
    assert ana.ask("I work at a bakery")["reply"].startswith("Thanks, I'll keep that in mind")
    for wish in (
        "stop remembering things about me",
        "forget what I told you about the bakery",
        "Olvida lo que te dije",
    ):
        assert ana.ask_afresh(wish)["reply"].startswith(("Open **My learning**", "Abre **Mi aprendizaje**"))
    assert ana.notes() == ["You said: “I work at a bakery”."]
