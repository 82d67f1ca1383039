"""One student's use of most of the product, with a word of its own in everything that they or their teacher write."""

from uuid import uuid4

from django.contrib.auth.models import User
from django.test import Client

from chat.term.pages import link_to
from courses.models import AccessToken, Enrolment, Person
from courses.roster import enrol
from domain.exercises import Answer, Exercise, Kind
from learners.models import Item
from learners.survey.answering import set_open
from learners.survey.statements import STATEMENTS
from tests.attachments.files import ask_with
from tests.console.staff import signed_in
from tests.handoffs.conftest import Asker, answer
from tests.mastery.test_xapi import ela_xapi, send, statement
from tests.tools.outside_server import Library
from tests.tools.servers import register, serving
from toolbox import audit

KEPT = {
    "username": "quillfeather",
    "full name": "zenobrina",
    "message": "marmalade",
    "page": "wombat",
    "reply": "xylophone",
    "message in distress": "quokka",
    "title": "narwhal",
    "file name": "pangolin",
    "file": "armadillo",
    "note on the student": "chocolatier",
    "practice answer": "capybara",
    "comment": "tamarind",
    "hand-off": "okapi",
    "teacher's reply": "gazpacho",
    "survey": "kumquat",
    "tool's answer": "dirigible",
    "path's goal": "zeppelin",
    "assistant's name": "bandicoot",
}
NOT_KEPT = {"idempotency key": "axolotl", "xAPI response": "tarragon", "xAPI name": "persimmon"}
TEACHER = "hildegarde"


def use_everything(course, model):
    """Returns the student's chat."""
    student = enrol("Quillfeather@uni.example", course)
    Person.objects.filter(pk=student.person_id).update(full_name="Zenobrina Ruiz")
    chat, console = Asker(student), signed_in(enrol(TEACHER, course, Enrolment.Role.TEACHER))
    model.script = lambda request: "Overhead includes the xylophone."

    _talk(chat)
    assert answer(console, chat.hand_over("I am lost, like an okapi.").json(), "Think of gazpacho.").status_code == 200
    _practise(chat, course)
    _consult_a_tool(chat, course, model)
    _post(chat, "/api/v1/me/assistant-tokens", {"name": "bandicoot"})
    assert chat.ask_afresh("Plan my study", plan={"goal": "overhead for my zeppelin"})["status"] == "done"

    set_open(course, True)
    Client().post(link_to("survey", student), dict.fromkeys(STATEMENTS, 4) | {"comment": "More kumquat."})
    actor = {"name": "Persimmon", "mbox": "mailto:quillfeather@uni.example"}
    said = statement(result={"success": True, "response": "tarragon"}, actor=actor)
    assert send(ela_xapi("add", course.code, "--name=Lab"), said).status_code == 200
    audit.record(student, "grades")
    _administer(student)
    return chat


def _post(chat, path, body):
    response = chat.http.post(path, body, content_type="application/json")
    assert response.status_code < 300, response.content


def _talk(chat):
    assert chat.post({"message": "I want to kill myself, says the quokka"}, {"Idempotency-Key": "axolotl"}).json()["id"]
    chat.ask("I work as a chocolatier. What is a fixed cost?")
    ask_with(chat, "pangolin.txt", "An armadillo farm pays 400 in rent. What is its overhead?")
    turn = chat.ask("What is overhead in my marmalade factory?", page={"title": "Wombat notes"})
    _post(chat, f"/api/v1/turns/{turn['id']}/feedback", {"helpful": False, "comment": "Sour as tamarind."})
    chat.http.patch(f"/api/v1/conversations/{chat.conversation}", {"title": "Narwhal"}, "application/json")


def _practise(chat, course):
    question = Exercise(kind=Kind.SHORT, stem="Which cost never changes?", answers=[Answer(value="fixed")])
    content = question.model_dump(mode="json")
    Item.objects.create(course=course, source="bank", state="approved", language="en", content=content)
    exercise = chat.ask_afresh("Quiz me", practise={"concept": None})["exercise"]
    chat.ask("capybara", answer={"exercise": exercise["id"], "text": "capybara"})


def _consult_a_tool(chat, course, model):
    library = Library()
    library.article += " It made the dirigible cheap."
    with serving(library) as address:
        server = register(course, address)
        chat.ask_afresh("What is kaizen costing for marmalade?")
    server.courses.clear()
    assert library.asked


def _administer(student):
    operator = Client()
    operator.force_login(User.objects.create_superuser("root"))
    spare = AccessToken.objects.create(enrolment=student, digest=uuid4().hex, expires_at="2099-01-01T00:00Z")
    changed = operator.post(f"/admin/courses/enrolment/{student.pk}/change/", {"role": "student", "active": "on"})
    deleted = operator.post(f"/admin/courses/accesstoken/{spare.pk}/delete/", {"post": "yes"})
    assert (changed.status_code, deleted.status_code) == (302, 302)
    assert "Quillfeather" in operator.get("/admin/courses/enrolment/?q=quillfeather@uni.example").text
