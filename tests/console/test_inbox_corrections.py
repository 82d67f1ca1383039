import pytest

from courses.models import Enrolment, Person, StaffRead
from courses.roster import enrol
from knowledge.conflicts import in_order
from knowledge.ingest import ingest_file
from knowledge.models import Conflict
from orchestrator.corrections.details import Names, names_of
from orchestrator.corrections.publishing import publish
from orchestrator.jobs.running import run_job
from orchestrator.models import Correction, Job, TeacherReply
from tests.console.staff import signed_in
from tests.handoffs.conftest import Asker, page_of
from tests.knowledge.material import write
from tests.support import Chat

QUESTION, ANSWER = "What is the break-even point?", "It is where the **seesaw** of revenue and cost rests flat."
TITLE = "Your teacher’s answer"


@pytest.fixture
def named(student, classmate):
    Person.objects.filter(pk=student.person_id).update(full_name="Ana María de la Peña")
    Person.objects.filter(pk=classmate.person_id).update(full_name="Ben Price")
    student.person.refresh_from_db()


def titles(turn):
    return [citation["title"] for citation in turn["citations"]]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("I'm ANA maria pena, what is a price?", "I'm …, what is a price?"),
        ("Ben Price and ana ask: ¿qué es la renta de la casa?", "… and … ask: ¿qué es la renta de la casa?"),
        ("Write to a.p@uni.edu or +34 600 123 456", "Write to … or …"),
        ("Me llamo Anita Ruiz, DNI 12345678Z. Is 1200000 a fixed cost?", "…, …. Is 1200000 a fixed cost?"),
        ("Is a banana an analysis?", "Is a banana an analysis?"),
    ],
)
def test_details_are_taken_out_and_the_subject_stays(course, student, named, typed, kept):
    assert Names(course, names_of(student.person)).taken_out_of(typed) == kept


def test_a_reply_becomes_a_correction_that_is_cited_edited_and_withdrawn(ana, student, classmate, teacher, named):
    course, helen, ben, asker = student.course, signed_in(teacher), Chat(classmate), Asker(student)
    asker.ask(f"Peña here. {QUESTION}")
    page = page_of(asker.hand_over().json())
    reply = {"action": "reply", "as_correction": "on", "question": QUESTION}
    assert helen.get(page).context["form"].initial["question"] == f"… here. {QUESTION}"

    refused = helen.post(page, {**reply, "text": f"Dear maria: {ANSWER}"}).text
    assert all(part in refused for part in ("“maria” is a student’s name", "seesaw"))
    assert not TeacherReply.objects.exists()

    for _click in range(2):
        helen.post(page, {**reply, "text": ANSWER})
    student.person.delete()
    turn = ben.ask("what's the break-even point")
    assert (titles(turn), "seesaw" in turn["reply"]) == ([TITLE], True)
    assert TITLE not in titles(ben.ask_afresh("What is a variable cost?"))

    own_page = f"/admin/course/{course.pk}/corrections/{Correction.objects.get().pk}/"
    assert "tightrope" in helen.post(own_page, {"question": QUESTION, "answer": "A tightrope."}, follow=True).text
    assert "tightrope" in ben.ask_afresh(QUESTION)["reply"]
    assert "tightrope" in helen.get(f"/admin/course/{course.pk}/corrections/?csv").text
    helen.post(own_page, {"withdraw": ""})
    assert (cited := titles(ben.ask_afresh(QUESTION)))
    assert TITLE not in cited


def test_a_correction_answers_a_question_that_was_taken_for_something_else(ana, course):
    question = "Which calculator may I use for the break-even exercises?"
    publish(course, question, "Any calculator without a wireless connection.")

    assert titles(ana.ask(question)) == [TITLE]
    assert ana.ask_afresh("Give me break-even exercises")["intent"] == "practice"


def test_a_turn_prefills_the_question_only_for_those_who_may_see_it(
    transactional_db, student, teacher, outsider, named
):
    helen, page = signed_in(teacher), f"/admin/course/{student.course_id}/corrections/new/"
    own, foreign = Chat(student).send("maría asks: why?"), Chat(outsider).send("Why?")

    assert helen.get(f"{page}?turn={own.pk}").context["form"].initial == {"question": "… asks: why?"}
    assert StaffRead.objects.get().conversation_id == own.conversation_id
    assert {helen.get(f"{page}?turn={turn}").status_code for turn in (foreign.pk, "junk")} == {404}
    for text in ("As maría says.", "As Peña says.", "As Price says."):  # a refusal does not single out the asker
        assert "is a student’s name" in helen.post(f"{page}?turn={own.pk}", {"question": "Why?", "answer": text}).text
    assert "as ordinary text" in helen.post(page, {"question": "Why?", "answer": "# Because"}).text
    tom = signed_in(enrol("tom", student.course, Enrolment.Role.ASSISTANT))
    assert tom.post(page, {"question": "Why?", "answer": "Because."}).status_code == 403
    assert not Correction.objects.exists()


def test_a_correction_leads_newer_material_that_contradicts_it(transactional_db, course, student, teacher, tmp_path):
    helen, right = signed_in(teacher), "The final exam is on 19 March."
    helen.post(f"/admin/course/{course.pk}/corrections/new/", {"question": "When do we sit it?", "answer": right})
    course.documents.update(year=2001)
    ingest_file(course, write(tmp_path / "news.md", "The final exam is on 12 March."), None)

    run_job(Job.objects.get(kind=Job.Kind.STUDY).pk)

    assert in_order(Conflict.objects.get())[0].sentence == right
    assert "Conflicting sources <span" in helen.get("/admin/courses/inboxitem/").text


@pytest.mark.parametrize(
    ("note", "suggested"),
    [
        ("Do card payments belong in the count too? I am lost.", "Do card payments belong in the count too?"),
        ("Could you explain this?", QUESTION),
        ("A friend says that this will be in the exam.", QUESTION),
    ],
)
def test_a_correction_is_filed_under_the_question_that_the_teacher_answers(ana, student, teacher, note, suggested):
    asker = Asker(student)
    asker.ask(QUESTION)

    page = signed_in(teacher).get(page_of(asker.hand_over(note).json()))

    assert page.context["form"].initial["question"] == suggested
