from datetime import timedelta

from django.utils import timezone

from chat.mcp.resources import OUTLINE
from courses.models import Course
from courses.roster import enrol
from orchestrator.models import ToolUse
from orchestrator.turns.quota import quota_of
from tests.mcp_server.assistant import Assistant
from tests.support import Chat, all_at_once

USED_UP = "used today's messages"


def black_out(course):
    now = timezone.now()
    course.blackouts.create(reason="Midterm", starts_at=now - timedelta(hours=1), ends_at=now + timedelta(hours=1))


def test_questions_and_computations_share_the_chats_quota(assistant, student, classmate, sandbox, settings):
    settings.MESSAGES_PER_DAY = 2
    assistant.call("search_course", query="costs")
    assistant.call("ask_tutor", message="hello")
    assistant.call("run_python", code="1")

    assert USED_UP in assistant.refusal("ask_tutor", message="hello")
    assert USED_UP in assistant.refusal("run_python", code="1")
    assert USED_UP in assistant.refusal("calculate", operation="evaluate", expression="1+1")
    assert USED_UP in assistant.refusal("search_course", query="costs")
    assert Chat(student).post({"message": "hello"}).status_code == 429
    assert assistant.read(OUTLINE).startswith("# Cost Accounting")
    assert quota_of(classmate).left_today == 2


def test_computations_sent_together_cannot_pass_the_minutes_limit(assistant, sandbox, settings):
    settings.MESSAGES_PER_MINUTE = 2

    results = all_at_once(5, lambda _: assistant.do("call_tool", "run_python", {"code": "1"}))

    assert sorted(result.is_error for result in results) == [False, False, True, True, True]


def test_a_courses_own_limit_counts_only_its_computations_and_only_todays(student, other_course, settings):
    Course.objects.update(messages_per_day=3)
    elsewhere = enrol("ana", other_course)
    elsewhere.tool_uses.create(is_message=True)
    student.tool_uses.create(is_message=True)
    student.tool_uses.create(is_message=True, created_at=timezone.now() - timedelta(hours=25))
    student.course.refresh_from_db()

    assert quota_of(student).left_today == 2
    settings.MESSAGES_PER_DAY = 3
    assert quota_of(student).left_today == 1


def test_look_ups_are_limited_by_the_minute(assistant, monkeypatch):
    monkeypatch.setattr("chat.mcp.limits.LOOK_UPS_PER_MINUTE", 2)
    assistant.read(OUTLINE)
    assistant.call("my_mastery")

    assert "too many look-ups" in assistant.refusal("search_course", query="costs")
    ToolUse.objects.update(created_at=timezone.now() - timedelta(days=3))
    assistant.call("my_mastery")
    assert ToolUse.objects.count() == 1


def test_the_exam_lock_closes_every_tool_resource_and_prompt(assistant, address, teacher, course, add_file, sandbox):
    add_file(course, "costs.md", "# Costs\n\nA cost is what is given up.")
    arguments = {
        "ask_tutor": {"message": "hello"},
        "get_answer": {"turn": assistant.call("ask_tutor", message="hello")["turn"]},
        "search_course": {"query": "cost"},
        "define_term": {"term": "cost"},
        "calculate": {"operation": "evaluate", "expression": "1+1"},
        "run_python": {"code": "1"},
    }
    uris = [resource.uri for resource in assistant.do("list_resources").resources]
    uris.append(assistant.call("search_course", query="What is a cost?")["passages"][0]["uri"])
    black_out(course)

    refusals = [assistant.refusal(tool, **arguments.get(tool, {})) for tool in assistant.tools()]
    refusals += [assistant.do("read_resource", uri).message for uri in uris]
    refusals += [assistant.do("get_prompt", "socratic", {"topic": "cost"}).message]
    refusals += [assistant.do("get_prompt", "feedback", {"work": "cost"}).message]

    assert ["Midterm" in refusal for refusal in refusals] == [True] * 14
    assert [resource.uri for resource in assistant.do("list_resources").resources] == [OUTLINE]
    assert "Costs" in Assistant(address, teacher).read(OUTLINE)


def test_a_lock_that_begins_during_the_wait_holds_the_answer(assistant, course, monkeypatch):
    monkeypatch.setattr("orchestrator.turns.accepting.wake_worker", lambda turn_id: black_out(course))
    monkeypatch.setattr("chat.mcp.asking.WAIT_SECONDS", 0)

    assert "Midterm" in assistant.refusal("ask_tutor", message="hello")


def test_a_student_in_danger_gets_support_whatever_else_is_refused(assistant, course, settings):
    settings.MESSAGES_PER_DAY = 0
    black_out(course)
    message, unknown = "I want to kill myself", "00000000-0000-4000-8000-000000000000"

    assert "emergency" in assistant.call("ask_tutor", message=message)["reply"]
    assert "emergency" in assistant.refusal("ask_tutor", message=message, conversation=unknown)
