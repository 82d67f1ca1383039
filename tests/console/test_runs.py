import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from console.frame.reads import pseudonym
from console.runs import decisions
from console.runs.names import NAMES
from courses.models import Charge, Enrolment, StaffRead
from courses.roster import enrol
from orchestrator.conversations.erasing import erase
from orchestrator.engine import Flow, Node, Parallel, Runner, Switch
from orchestrator.engine.route import retrace
from orchestrator.models import Run, Turn
from orchestrator.turns.running import MAX_ATTEMPTS, run_turn
from orchestrator.tutor.flow import TUTOR
from tests.console.staff import signed_in
from tests.support import events_of

RUNS = "/admin/orchestrator/run/"
QUESTION = "What is overhead in my <b>marmalade</b> factory?"


def broken(*args, **kwargs):
    raise RuntimeError("out of order")


def run_of(turn):
    return Run.objects.filter(turn=turn["id"]).latest("pk")


@pytest.fixture
def fail(ana, model, monkeypatch):
    def ask():
        with monkeypatch.context() as patch:
            patch.setattr("orchestrator.tutor.gathering.search", broken)
            return ana.ask_afresh(QUESTION)

    return ask


def test_every_node_has_a_plain_name_and_decisions_are_put_in_words():
    assert NAMES.keys() == {"start", *TUTOR.nodes}
    assert decisions.in_words("technical (teacher; no lots: opted out)") == (
        "Steps and examples (Pinned by a teacher; no trial: the student opted out)"
    )


def test_a_route_is_retraced_through_cases_branches_retries_and_errors():
    def nothing(): ...

    flow = Flow(
        name="small",
        nodes={
            "ask": Switch(lambda: "yes", cases={"yes": "fork", "no": "end"}),
            "fork": Parallel(lambda: ["left", "right"], branches=("left", "right", "idle"), then="end"),
            "left": Node(lambda: 1 / 0, retries=1, on_error="mend"),
            **dict.fromkeys(["right", "idle", "mend", "end"], Node(nothing)),
        },
    )
    runner = Runner(flow)
    runner.run()

    _start, ask, fork, end = retrace(flow, runner.trace.metadata())

    assert (ask.not_taken, fork.not_taken, end.step["node"]) == ([("no", "end")], [("", "idle")], "end")
    assert [[(visit.step["node"], visit.after_error) for visit in branch] for branch in fork.branches] == [
        [("left", False), ("left", True), ("mend", True)],
        [("right", False)],
    ]


def test_a_teacher_goes_from_a_square_to_a_run_and_its_contents_need_a_permission(ana, model, teacher, course):
    turn = ana.ask(QUESTION)
    ana.rate(turn, helpful=True)
    client, run = signed_in(teacher), run_of(turn)
    page, contents = f"{RUNS}{run.pk}/change/", f"{RUNS}{run.pk}/contents/0/"

    behind = client.get(f"/admin/course/{course.pk}/policy/turns/?intent=conceptual&reaction=1").text
    for words in (page, f"/{turn['id']}/"):
        assert words in behind
    # A pseudonym here would tie what follows a hand-off to the name on it.
    assert pseudonym(run.turn.conversation_id) not in behind + client.get(page).text
    shown = client.get(page)
    assert sorted(box.number for box in shown.context["boxes"]) == list(range(len(run.steps)))
    assert "took the message as “Understanding an idea”" in shown.text
    assert "Buscar en el material" in client.get(page, headers={"Accept-Language": "es"}).text
    assert client.get(contents).status_code == 403

    teacher.person.refresh_from_db()
    teacher.person.console_user.user_permissions.add(Permission.objects.get(codename="view_run_contents"))
    assert "marmalade" not in client.get(page).text
    assert not StaffRead.objects.exists()
    assert "&lt;b&gt;marmalade" in client.get(contents).text
    assert "Show input and output" in client.get(page).text

    erase(run.turn.conversation)
    assert "were erased" in client.get(contents).text
    assert list(StaffRead.objects.values_list("reader", "what")) == [("helen", "run")]


def test_a_preview_is_open_to_its_own_teacher_and_hidden_from_the_others(ana, model, student, teacher, course):
    run = run_of(ana.ask(QUESTION))
    Enrolment.objects.filter(pk=student.pk).update(role=Enrolment.Role.PREVIEW, previewer=teacher.person)
    colleague = signed_in(enrol("tom", course, Enrolment.Role.TEACHER))

    assert "marmalade" in signed_in(teacher).get(f"{RUNS}{run.pk}/contents/0/").text
    assert colleague.get(f"{RUNS}{run.pk}/change/").status_code == 404
    assert colleague.get(RUNS).context["cl"].result_count == 0


def test_the_list_is_filtered_but_never_by_student_in_a_fixed_number_of_queries(ana, fail, student, teacher):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get(RUNS)
        return len(made)

    client, failed = signed_in(teacher), run_of(fail())
    client.get(RUNS)
    few = queries()
    ana.ask("hello")

    assert queries() == few
    assert list(client.get(f"{RUNS}?status__exact=failed").context["cl"].result_list) == [failed]
    assert client.get(f"{RUNS}?intent=social").context["cl"].result_count == 1
    for lookup in (
        "turn__enrolment",
        "turn__enrolment__id__exact",
        "turn__enrolment__person",
        "turn__enrolment__groups",
    ):
        assert client.get(f"{RUNS}?{lookup}={student.pk}").status_code == 400
    assert '"Failed"' in client.post(RUNS, {"action": "export", "_selected_action": failed.pk}).text


def test_an_operator_retries_a_failed_run_and_the_student_gets_one_reply(ana, fail, teacher, admin_client):
    turn = fail()
    page = f"{RUNS}{run_of(turn).pk}/"
    assert "After an error" in admin_client.get(f"{page}change/").text
    assert signed_in(teacher).post(f"{page}retry/").status_code == 403

    admin_client.post(f"{page}retry/")
    assert "already been tried again" in admin_client.post(f"{page}retry/", follow=True).text
    run_turn(turn["id"])
    admin_client.post(f"{page}retry/")

    answered = ana.http.get(f"/api/v1/turns/{turn['id']}").json()
    assert (answered["status"], bool(answered["citations"]), Charge.objects.count()) == ("done", True, 1)
    assert "failed" not in dict(events_of(turn))
    assert list(Run.objects.order_by("pk").values_list("status", flat=True)) == ["failed", "done"]


def test_a_deleted_or_worn_out_turn_is_not_retried(fail, admin_client):
    deleted, worn_out = run_of(fail()), run_of(fail())
    erase(deleted.turn.conversation)
    for rows in (Run.objects.filter(pk=worn_out.pk), Turn.objects.filter(pk=worn_out.turn_id)):
        rows.update(attempt=MAX_ATTEMPTS)

    assert "no message to answer" in admin_client.post(f"{RUNS}{deleted.pk}/retry/", follow=True).text
    assert "all its attempts" in admin_client.post(f"{RUNS}{worn_out.pk}/retry/", follow=True).text
    assert set(Turn.objects.values_list("status", flat=True)) == {"failed"}
