"""Export and erasure, by the student and by an operator."""

import json
from datetime import timedelta
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from asgiref.sync import async_to_sync
from django.apps import apps
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.utils import timezone

from courses.models import Blackout, Course, Enrolment, InboxItem, Person
from courses.roster import enrol
from learners.models import Evidence, XapiStatement
from orchestrator.jobs import running
from orchestrator.jobs.queueing import open_job
from orchestrator.models import Job, Run, Turn
from orchestrator.privacy.holdings import IN_A_COURSE, OF_THE_ACCOUNT
from orchestrator.privacy.requests import erase_on_request, start_afresh
from orchestrator.turns.running import run_turn
from rl.models import QValue, Reward
from rl.table import MOST_FROM_A_STUDENT
from tests.attachments.files import ask_with
from tests.mastery.test_xapi import ela_xapi, send, statement
from tests.privacy.filling import fill, personal_models
from tests.support import Chat
from toolbox import audit

DATA = "/api/v1/me/data"
QUESTION = "What is a fixed cost?"
# A new model belongs here, or in orchestrator/privacy/holdings.py, retention.py and docs/privacy.md.
ABOUT_NO_STUDENT = {
    "admin": "LogEntry",
    "auth": "Permission Group Group_permissions User User_groups User_user_permissions",
    "chat": "LtiRegistration LtiInvitation WorkerProvider",
    "contenttypes": "ContentType",
    "courses": "Site Logo Course Group Erasure Quiz Blackout Instructions SpentNonce ModelPrice",
    "knowledge": "Document Exclusion Upload Original Refusal Passage ClaimScan Claim Ruling Conflict PassageQuestions "
    "QualityCheck ConceptGraph Concept Mention Edge Survey",
    "learners": "Item QuizzedText UnitCheck CheckQuestion Assessment GradedWork TracingFit QuizQuestion RiskFit "
    "QuizQuestion_concepts SatisfactionSurvey XapiCredential XapiActivity XapiActivity_concepts XapiVoiding",
    "orchestrator": "Correction OutboxItem Job PluginSwitch Term Inheritance WaitingChoice Webhook WebhookDelivery",
    "rl": "Policy QValue SharedEvidence Snapshot PolicyChange",
    "sessions": "Session",
    "toolbox": "AuditHead ToolServer ToolServer_courses Tool",
}


def unzipped(response):
    async def gather():
        return b"".join([piece async for piece in response])

    assert response.status_code == 200
    return ZipFile(BytesIO(async_to_sync(gather)()))


@pytest.fixture
def filled(course, student, classmate):
    shared = {Course: course, type(course.site): course.site}
    rows = fill(student, shared), fill(classmate, shared)
    for enrolment in student, classmate:
        enrolment.person.attempt_locks.update(until=timezone.now() - timedelta(hours=1))
        audit.record(enrolment, "grades", audit.Action.READ)
    Enrolment.objects.update(previewer=None)
    return rows


def left(rows):
    return {model.__name__ for model, pk in rows.items() if model.objects.filter(pk=pk).exists()}


def test_every_table_is_known_to_be_personal_or_not():
    held = {holding.model for holding in (*OF_THE_ACCOUNT, *IN_A_COURSE)}
    others = {f"{app}.{name}" for app, names in ABOUT_NO_STUDENT.items() for name in names.split()}

    assert set(personal_models()) <= held
    assert {model._meta.label for model in set(apps.get_models(include_auto_created=True)) - held} == others


def test_the_export_has_her_rows_of_every_table_and_none_of_a_classmates(filled, student):
    hers, his = filled
    student.tokens.update(expires_at=timezone.now() + timedelta(days=1))

    archive = unzipped(Chat(student).http.get(DATA))

    data = json.loads(archive.read("data.json"))
    tables = data["account"] | data["courses"][0]["tables"]
    for model, pk in hers.items():
        exported = {str(row[model._meta.pk.name]) for row in tables[model.__name__]}
        assert (str(pk) in exported, str(his[model]) in exported) == (True, False), model
    assert len(tables["AuditEntry"]) == 1
    assert "question" not in tables["PosedExercise"][0]
    assert "contents" not in tables["Run"][0]
    assert "digest" not in tables["AccessToken"][0]


def test_the_export_is_readable_in_her_language_with_her_files_and_her_other_courses(ana, other_course):
    Chat(enrol("ana", other_course)).ask("What is <b>a cell</b>?")
    ask_with(ana, "../my notes.txt", "Rent is a fixed cost.")

    archive = unzipped(ana.http.get(DATA, headers={"Accept-Language": "es"}))

    page, [file] = archive.read("index.html").decode(), [name for name in archive.namelist() if "/" in name]
    assert [part for part in ("Tus datos", "What is &lt;b&gt;a cell", "Biology", file) if part not in page] == []
    assert (file.count("/"), archive.read(file)) == (1, b"Rent is a fixed cost.")
    assert ana.http.get(DATA).status_code == 429


def test_her_own_erasure_empties_every_table_but_those_that_hold_her_limits(filled, student):
    hers, his = filled
    InboxItem.objects.update(resolved=True)
    chat = Chat(student)

    assert chat.http.delete(DATA).status_code == 204

    assert left(hers) == {"Person", "Switches", "AttemptLock", "EmailChoice", "Charge"}
    assert len(left(his)) == len(his)
    fresh = Enrolment.objects.get(person=student.person)
    still_held = {holding.name for holding in IN_A_COURSE if holding.of(fresh).exists()}
    assert still_held == {"Enrolment", "Enrolment_groups", "AccessToken", "ToolUse"}
    assert chat.http.get("/api/v1/conversations").json()["conversations"] == []


def test_an_operators_erasure_empties_every_table_once_it_is_confirmed(filled):
    hers, his = filled
    with pytest.raises(CommandError, match="--yes"):
        call_command("privacy", "erase", "ANA")
    assert len(left(hers)) == len(hers)

    call_command("privacy", "erase", "ANA", "--yes", stdout=StringIO())

    assert (left(hers), len(left(his))) == ({"Charge"}, len(his))
    with pytest.raises(CommandError, match="holds nothing"):
        call_command("privacy", "erase", "ana", "--yes")


def test_an_operator_exports_to_a_private_file_and_overwrites_nothing(filled, tmp_path):
    call_command("privacy", "export", "ana", path := tmp_path / "ana.zip", "--whole", stdout=StringIO())

    assert "contents" in json.loads(ZipFile(path).read("data.json"))["courses"][0]["tables"]["Run"][0]
    assert path.stat().st_mode & 0o777 == 0o600
    with pytest.raises(CommandError, match="exists"):
        call_command("privacy", "export", "ben", path)


def test_neither_works_during_an_exam_in_any_of_her_courses(student, other_course):
    enrol("ana", other_course)
    now, http = timezone.now(), Chat(student).http
    Blackout.objects.create(course=other_course, reason="Final", starts_at=now, ends_at=now + timedelta(hours=1))

    assert (http.get(DATA).status_code, http.delete(DATA).status_code) == (423, 423)


def test_erasing_again_and_again_gives_no_new_messages(student, settings):
    settings.MESSAGES_PER_DAY = 2
    chat = Chat(student)
    for _ in range(2):
        assert chat.post({"message": QUESTION}).status_code == 202
        cache.clear()
        assert chat.http.delete(DATA).status_code == 204

    assert chat.post({"message": QUESTION}).status_code == 429


def test_erasing_gives_no_more_say_in_the_policy(ana, student, model):
    for _ in range(2):
        for _ in range(MOST_FROM_A_STUDENT):
            ana.rate(ana.ask_afresh(QUESTION), helpful=True)
        assert sum(QValue.objects.values_list("positive", flat=True)) == MOST_FROM_A_STUDENT
        start_afresh(student.person)

    assert not Reward.objects.exists()


def test_an_open_wellbeing_flag_stays_with_the_teachers(ana):
    ana.ask("I want to kill myself")

    ana.http.delete(DATA)

    assert (Turn.objects.count(), InboxItem.objects.get().note) == (0, "I want to kill myself")


@pytest.mark.parametrize("erase", [start_afresh, lambda person: erase_on_request(person, person.enrolments.all())])
def test_a_turn_that_is_running_or_waiting_brings_nothing_back(ana, student, model, erase):
    def erase_while_writing(request):
        erase(student.person)
        return "It is a cost that stays the same."

    model.script = erase_while_writing
    turns = [ana.send(QUESTION), ana.send("And a variable cost?")]

    for turn in turns:
        run_turn(turn.pk)

    assert model.requests
    assert not [holding.name for holding in IN_A_COURSE if holding.of(student).exists()]
    assert (Turn.objects.count(), Run.objects.count()) == (0, 0)


def test_a_job_that_was_running_keeps_no_trace(transactional_db, course, student, monkeypatch):
    job, run = open_job(Job.Kind.RISK, course.site, course), running._run
    monkeypatch.setattr(running, "_run", lambda *work: (run(*work), start_afresh(student.person))[0])

    running.run_job(job.pk)

    job.refresh_from_db()
    assert (bool(job.steps), job.contents) == (True, "")


def test_statements_that_are_sent_again_or_late_bring_nothing_back(student):
    lab, first = ela_xapi("add", "ACC101", "--name=Lab"), statement()
    late = statement(timestamp=(timezone.now() - timedelta(hours=1)).isoformat())
    send(lab, first)
    start_afresh(Person.objects.get())

    assert send(lab, [first, late]).status_code == 200
    assert (XapiStatement.objects.count(), Evidence.objects.count()) == (0, 0)
    send(lab, statement())
    assert XapiStatement.objects.count() == 1
