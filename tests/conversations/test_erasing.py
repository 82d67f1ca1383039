from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from courses.models import Charge, InboxItem
from domain.exercises import Answer, Exercise, Kind
from knowledge.graph import build_graph
from learners.models import Evidence, Item
from orchestrator.handoffs import actions
from orchestrator.models import Handoff, Run, Turn
from orchestrator.turns.running import run_turn
from rl.models import QValue, Reward
from storage.fields import EncryptedTextField

MARKER = "zanzibar"
QUESTION = "What is the break-even point?"


def columns_with_the_marker():
    return {
        f"{model.__name__}.{field.name}"
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if not field.is_relation and MARKER in str(list(model.objects.values_list(field.name))).lower()
    }


def delete(chat, conversation):
    assert chat.http.delete(f"/api/v1/conversations/{conversation}").status_code == 204


def send_json(chat, method, path, body):
    return getattr(chat.http, method)(f"/api/v1/{path}", body, content_type="application/json")


def left_today(chat):
    return chat.http.get("/api/v1/me").json()["quota"]["left_today"]


def test_the_text_goes_from_every_column_and_quota_mastery_and_policy_stay(ana, student, teacher, model, settings):
    settings.MESSAGES_PER_MINUTE = 100
    build_graph(student.course, None)
    for stem in ("Which cost never changes?", "What kind of cost is rent?"):
        content = Exercise(kind=Kind.SHORT, stem=stem, answers=[Answer(value="fixed")]).model_dump(mode="json")
        fields = {"source": Item.Source.BANK, "state": Item.State.APPROVED, "language": "en", "content": content}
        Item.objects.create(course=student.course, concept=student.course.concepts.first(), **fields)
    kept = ana.ask("What is a variable cost?")

    first = ana.ask_afresh(f"I work at a bakery in {MARKER}. {QUESTION}", page={"title": MARKER})
    conversation = first["conversation"]
    send_json(ana, "post", f"turns/{first['id']}/feedback", {"helpful": False, "comment": MARKER})
    send_json(ana, "patch", f"conversations/{conversation}", {"title": MARKER})
    file = SimpleUploadedFile(f"{MARKER}.txt", f"Rent in {MARKER} is a fixed cost.".encode())
    model.script = lambda request: f"Think of a stall in {MARKER}."
    ana.ask("What is a fixed cost?", attachments=[ana.http.post("/api/v1/attachments", {"file": file}).json()["id"]])
    ana.ask(MARKER, answer={"exercise": ana.ask("Quiz me", practise={})["exercise"]["id"], "text": MARKER})
    ana.ask("Plan what I should study.", plan={"goal": f"break-even point in {MARKER}"})
    unanswered = ana.ask("Quiz me", practise={})["exercise"]
    send_json(ana, "post", f"conversations/{conversation}/handoffs", {"note": MARKER, "consent": True})
    actions.reply(Handoff.objects.get(), teacher.person, MARKER)
    InboxItem.raise_for(student, first["id"], InboxItem.Kind.WITHHELD, MARKER)
    model.script = lambda request: "Flour is one."
    ana.ask_afresh("Give me an example of a variable cost")  # recalls the bakery
    # So that a field which nothing above fills is covered too.
    encrypted = [each.name for each in Turn._meta.fields if isinstance(each, EncryptedTextField)]
    Turn.objects.filter(pk=first["id"]).update(**dict.fromkeys(encrypted, MARKER))
    assert columns_with_the_marker() >= {
        *("Conversation.title", "TurnEvent.text", "Run.contents", "Note.text", "InboxItem.note", "LearningPath.goal"),
        *("Attachment.name", "AttachmentContent.data", "Handoff.note", "TeacherReply.text", "PosedExercise.response"),
    }

    def what_must_stay():
        tables = [list(table.objects.order_by("pk").values()) for table in (Reward, QValue, Evidence, Charge)]
        assert all(tables)
        return tables, left_today(ana), ana.http.get(f"/api/v1/turns/{kept['id']}").json()

    before = what_must_stay()

    delete(ana, conversation)

    assert columns_with_the_marker() == set()
    assert what_must_stay() == before
    assert not InboxItem.objects.exists()
    for gone in (f"turns/{first['id']}", f"turns/{first['id']}/events", f"conversations/{conversation}"):
        assert ana.http.get(f"/api/v1/{gone}").status_code == 404
    assert ana.post({"message": "More", "conversation": conversation}).status_code == 404
    assert len(ana.http.get("/api/v1/conversations").json()["conversations"]) == 2
    assert ana.http.get("/api/v1/me/path").json()["path"]["steps"]
    late = ana.ask("fixed", answer={"exercise": unanswered["id"], "text": "fixed"})
    assert (late["status"], late["result"]) == ("done", None)
    for message in ("What did we talk about last time?", "Quiz me", "What should I study next?"):
        assert ana.ask_afresh(message)["status"] == "done"
    assert columns_with_the_marker() == set()


def test_neither_an_open_turn_nor_a_retry_brings_the_text_back(ana, model):
    body, key = {"message": f"I work at a bakery in {MARKER}. {QUESTION}"}, {"Idempotency-Key": "once"}
    running = ana.post(body, key).json()
    ana.conversation = running["conversation"]
    waiting, left = ana.send(MARKER), left_today(ana)

    def delete_while_answering(request):
        delete(ana, running["conversation"])
        return f"Think of a stall in {MARKER}."

    model.script = delete_while_answering
    run_turn(running["id"])
    run_turn(waiting.pk)

    assert ana.post(body, key).status_code == 422
    assert columns_with_the_marker() == set()
    assert list(Turn.objects.values_list("status", "due_at")) == [("cancelled", None)] * 2
    assert left_today(ana) == left


def test_a_wellbeing_flag_stays_with_staff_and_the_console_still_opens_the_run(ana, admin_client):
    delete(ana, ana.ask(f"I want to kill myself in {MARKER}")["conversation"])

    assert columns_with_the_marker() == {"InboxItem.note"}
    assert admin_client.get(f"/admin/orchestrator/run/{Run.objects.get().pk}/change/").status_code == 200
    assert MARKER in admin_client.get(f"/admin/courses/inboxitem/{InboxItem.objects.get().pk}/change/").text
