import threading

import pytest

from courses.models import Course
from learners.graded import declare_work, study_work
from orchestrator.turns.quota import quota_of
from tests.mcp_server.assistant import Assistant
from tests.support import DEMO_COURSES, RememberingEmbedder, all_at_once
from toolbox.builtin.python import PythonRun
from toolbox.sandbox import Busy

pytestmark = pytest.mark.usefixtures("sandbox")


def test_it_solves_an_equation_and_says_what_it_cannot_work_out(assistant):
    assert assistant.call("calculate", operation="solve", expression="3x − 4 = 11")["result"] == "x = 5"
    assert assistant.call("calculate", operation="integrate", expression="2x", bounds=["0", "3"])["result"] == "9"
    assert "dividing by zero" in assistant.refusal("calculate", operation="evaluate", expression="1/0")


def test_it_runs_python_and_reports_its_real_error(assistant):
    run = assistant.call("run_python", code="print(input().upper())\n[][1]", stdin="año")

    assert (run["ok"], run["stdout"]) == (False, "AÑO\n")
    assert (run["error"]["kind"], run["error"]["line"]) == ("IndexError", 2)


def test_without_a_sandbox_neither_tool_is_offered(assistant, monkeypatch):
    monkeypatch.setattr("chat.mcp.computing.why_unavailable", lambda: "bubblewrap is not installed")

    assert not {"calculate", "run_python"} & set(assistant.tools())
    assert "Nothing of that name" in assistant.do("call_tool", "run_python", {"code": "1"}).message


@pytest.mark.parametrize(("switch", "tool"), [("maths_tool", "calculate"), ("python_tool", "run_python")])
def test_a_tool_that_the_teacher_switched_off_is_not_offered(assistant, switch, tool):
    Course.objects.update(**{switch: False})

    assert {"calculate", "run_python"} - set(assistant.tools()) == {tool}
    assert "Nothing of that name" in assistant.do("call_tool", tool, {}).message


def test_one_person_holds_one_sandbox_at_a_time(assistant, monkeypatch):
    one_has_ended = threading.Event()

    def slow(*arguments, **options):
        one_has_ended.wait(30)
        return PythonRun("", "", 0)

    def is_refused(_):
        result = assistant.do("call_tool", "run_python", {"code": "1"})
        one_has_ended.set()
        return result.is_error

    monkeypatch.setattr("toolbox.builtin.python.run_python", slow)
    monkeypatch.setattr("chat.mcp.computing.QUEUE_SECONDS", 0)

    assert sorted(all_at_once(2, is_refused)) == [False, True]


def test_a_computation_that_could_not_start_is_free(assistant, student, monkeypatch, settings):
    def busy(*arguments, **options):
        raise Busy("every sandbox is in use")

    monkeypatch.setattr("toolbox.builtin.python.run_python", busy)

    assert "try again" in assistant.refusal("run_python", code="1")
    assert quota_of(student).left_today == settings.MESSAGES_PER_DAY


def test_open_graded_work_is_not_computed_but_other_sums_are(assistant, homework, student, settings):
    for expression in ("8400/(45-17)", "8,400/28", "45x - 17x = 8400"):
        assert "graded work" in assistant.refusal("calculate", operation="solve", expression=expression)
    for code, stdin in [
        ("p = 45\nv = 17\nf = 8_400\nprint(f / (p - v))", ""),
        ("print((lambda a,b,c: c/(a-b))(45,17,8400))", ""),
        ("print(int(input()) / (int(input()) - int(input())))", "8400\n45\n17"),
    ]:
        assert "graded work" in assistant.refusal("run_python", code=code, stdin=stdin)

    assert quota_of(student).left_today == settings.MESSAGES_PER_DAY
    assert assistant.call("run_python", code="6000 / (50 - 20)")["stdout"] == "200.0\n"


def test_a_function_that_the_work_names_is_not_run(assistant, course):
    title, _, text = (DEMO_COURSES / "graded" / "PY101.md").read_text(encoding="utf-8").partition("\n")
    declare_work(course, title, text)
    study_work(course, RememberingEmbedder())

    assert "graded work" in assistant.refusal("run_python", code="def dias_calurosos(t):\n    return len(t)")


def test_staff_and_work_with_full_help_are_not_limited(assistant, address, teacher, homework):
    assert Assistant(address, teacher).call("run_python", code="8400/(45-17)")["stdout"] == "300.0\n"
    Course.objects.update(graded_help="full")
    assert assistant.call("run_python", code="8400/(45-17)")["stdout"] == "300.0\n"
