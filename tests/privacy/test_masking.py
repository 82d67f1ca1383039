"""What reaches a model provider."""

import json

import pytest

from agents.wording import fenced
from bench.stub_model import StubModel, _Handler
from courses.models import Person
from inference import models
from inference.chat import Exchange, Prompt
from orchestrator.privacy.masking import PersonMask, masking_for
from orchestrator.privacy.names import Names, Roster
from tests.attachments.files import ask_with, phone_photo
from tests.attachments.test_answering import vision  # noqa: F401 - a fixture
from tests.support import text_of

CLASS = [("bokafor7", "Ben Okafor"), ("helen.park@uni.edu", "Helen Park"), ("adam", "Adam Smith")]
SIGNED = "I'm Zuleima Ibáñez (zibanez42, zuleima@uni.edu, student number 20231234), with Benedikt Okafor."
SECRETS = ("zuleima", "ibáñez", "ibanez", "uni.edu", "20231234", "benedikt", "okafor")


def mask_of(username="mlopez3", full_name="María del Mar López-Ruiz"):
    return PersonMask(Names(username, full_name, Roster.of([*CLASS, (username, full_name)])))


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("Hola, soy María del Mar López-Ruiz.", "Hola, soy …."),
        ("thanks, maria here. MARIA LOPEZ", "thanks, … here. …"),
        ("Mari\u0301a's essay, lopez_essay.pdf, by mlopez3", "…'s essay, …_essay.pdf, by …"),
        ("Gracias, Mar", "Gracias, …"),
        ("Ben Okafor, okafor, ben and bokafor7 said so", "… and … said so"),
        ("Well done. Helen Park", "Well done. …"),
        ("Write to x.y+z@mail.uni.edu.", "Write to …."),
        ("My name is Xi Wu and I am lost", "My name is … and I am lost"),
        ("Name: Ivo de la Torre\nTask 1", "Name: …\nTask 1"),
        ("my student id is 42, DNI: 12345678Z", "my student id is …, DNI: …"),
        ("mi matrícula es 2023-114 (A01234567)", "mi matrícula es … (…)"),
        ("call +34 600 123 456", "call …"),
        ("https://m.edu/user/view.php?id=7&course=2", "https://m.edu/user/view.php?id=…&course=2"),
    ],
)
def test_names_addresses_and_ids_are_taken_out(written, sent):
    assert mask_of().text(written) == sent


@pytest.mark.parametrize(
    "text",
    [
        "Costs are 1250000, or 1 250 000, or 123456789 at 3.14159265; 2 +100 200 300 400 in 2020-2024.",
        "La matrícula 1200 del curso cubre el mar y la luz. Mar adentro no hay costes.",
        "student_id = 12345\ny = W@x.reshape(3)\nz = a@b.T  # 0x1234567, x1000000",
        "Ben says that Smith and Park Avenue differ. Marian?",
        "What is the variable's name? The student is a beginner.",
    ],
)
def test_figures_code_and_ordinary_words_stay(text):
    assert mask_of().text(text) == text


def test_a_name_in_a_script_without_spaces_is_taken_out():
    assert mask_of("u1", "王 小明").text("我是王小明。") == "我是…。"


def test_the_material_keeps_its_authors_even_for_a_student_of_the_same_name():
    material = fenced("Porter names five forces. Adam Smith (smith@press.org) wrote on price.", "material")
    rules = f"Answer in English.\n\n{fenced('Will Porter failed.', 'records')}\n\n{material}"
    asked = "Will Adam Smith agree with Porter's forces? I'm Porter. It will help. Thanks, Will"

    sent = mask_of("english", "Will Porter").prompt(Prompt(rules, f"{asked}\n(In English.)", [Exchange(asked, "Yes")]))

    assert sent.rules == rules.replace("Will Porter", "…")
    assert sent.history[0].question == "Will Adam Smith agree with Porter's forces? I'm …. It will help. Thanks, …"
    assert sent.request == f"{sent.history[0].question}\n(In English.)"


@pytest.fixture
def zuleima(ana, student, classmate):
    for enrolment, username, name in (student, "zibanez42", "Zuleima Ibáñez"), (classmate, "ben", "Benedikt Okafor"):
        Person.objects.filter(pk=enrolment.person_id).update(username=username, full_name=name)
    return ana


def leaked(requests):
    return [secret for secret in SECRETS if secret in json.dumps(requests, ensure_ascii=False).lower()]


def test_no_agent_is_told_who_wrote_a_message_a_file_a_memory_or_the_history(zuleima, course, model):
    course.outside_questions = "label"
    course.save()
    zuleima.ask("Remember that Zuleima Ibáñez runs a bakery with fixed costs")
    zuleima.ask("What is a fixed cost? Zuleima Ibáñez")
    turn = zuleima.ask(f"Why is a rent of 1250000 a fixed cost? {SIGNED}")
    zuleima.ask("Explain it another way")
    course.review, course.translate_questions, course.model_assisted_routing = "all", True, True
    course.save()
    ask_with(zuleima, data=f"{SIGNED}\nMy break-even point is 4321 units.")
    zuleima.ask_afresh(f"¿Qué es un coste fijo y por qué no cambia con la producción? Soy {SIGNED[4:19]}")

    sent = "\n".join(map(text_of, model.requests))
    assert leaked(model.requests) == []
    assert [part for part in ("1250000", "4321 units", "<draft>", "<material>", "coste fijo") if part not in sent] == []
    assert any(message["role"] == "assistant" for request in model.requests for message in request["messages"])
    assert SIGNED in turn["message"]


def test_nor_is_the_vision_model(zuleima, model, vision):  # noqa: F811
    vision("A graph of costs.")

    ask_with(zuleima, "photo.jpg", phone_photo(), f"{SIGNED} What's wrong here?")

    assert (model.requests[0]["model"], leaked(model.requests)) == ("eyes", [])


class Embeddings(_Handler):
    def do_POST(self):  # noqa: N802
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self._send_json(200, {"data": [{"embedding": [1, len(text) % 7, 2]} for text in request["input"]]})


def test_nor_is_a_remote_embedder(zuleima, monkeypatch, tmp_path):
    stub = StubModel(str)
    stub.RequestHandlerClass = Embeddings
    with stub.running():
        monkeypatch.setenv("ELA_EMBEDDING_BASE_URL", stub.environment["OPENAI_BASE_URL"])
        monkeypatch.setenv("ELA_EMBEDDING_MODEL", "stub-embedder")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
        monkeypatch.setattr(models, "_models", models._Models())
        zuleima.ask(f"{SIGNED} What is a fixed cost of 1250000?")
        zuleima.ask("Make me a study plan on fixed costs for Zuleima Ibáñez")
        zuleima.http.get("/api/v1/me/path")

    assert "1250000" in json.dumps(stub.requests)
    assert leaked(stub.requests) == []


def test_the_class_is_read_once_and_not_for_each_turn(student, classmate, django_assert_num_queries):
    masking_for(classmate)

    with django_assert_num_queries(0):
        masking_for(student)
