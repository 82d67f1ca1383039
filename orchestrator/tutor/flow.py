"""One turn, from the student's message to what is delivered."""

from domain.page import Page
from inference.errors import MalformedAnswer
from orchestrator.engine import Flow, Node, Parallel, Switch
from orchestrator.models import Turn
from orchestrator.practice.nodes import practice_nodes
from orchestrator.turns.stream import ReplyStream
from orchestrator.tutor import (
    adapting,
    aids,
    attaching,
    by_rule,
    computing,
    consulting,
    corrected,
    delivery,
    focusing,
    framing,
    gathering,
    graded,
    outside_sources,
    planning,
    pointing,
    prerequisites,
    records,
    remembering,
    reviewing,
    routing,
    sourcing,
    teaching,
    understanding,
)
from storage.leases import Lease

LOCAL_SECONDS = 30
MOODLE_SECONDS = 20
CHOOSING_SECONDS = 15
TOOL_SECONDS = 40  # each server has its own, shorter limit
SANDBOX_SECONDS = 60  # a wait for a place, then the sandbox's own limit
SIDE_CALL_SECONDS = 60
ANSWER_SECONDS = 240

# fmt: off
UNDERSTAND = {
    "recall": Node(understanding.recall, gives="history", retries=1, on_error="no_history", then="translator"),
    "no_history": Node(understanding.no_history, gives="history", then="translator"),
    "translator": Node(understanding.detect_language, gives="detection", on_error="course_language", then="triage"),
    "course_language": Node(understanding.keep_course_language, gives="detection", then="triage"),
    "triage": Switch(understanding.triage, cases={"signs of self-harm": "support", "ordinary": "files"}),
    "listen": Node(remembering.listen, gives="heard", on_error="hear_nothing", then="embed"),
    "hear_nothing": Node(remembering.hear_nothing, gives="heard", then="embed"),
    "embed": Node(
        understanding.embed, gives="embedding", timeout=LOCAL_SECONDS, on_error="words_only", then="second_look"),
    "second_look": Switch(
        understanding.second_look, cases={"signs of self-harm": "support", "ordinary": "receiver"},
        timeout=LOCAL_SECONDS, on_error="receiver"),
    "words_only": Node(understanding.words_only, gives="embedding", then="receiver"),
    "receiver": Node(
        understanding.read, gives="reading", timeout=SIDE_CALL_SECONDS, on_error="rules_only", then="is_aid"),
    "rules_only": Node(understanding.read_without_embedding, gives="reading", timeout=LOCAL_SECONDS, then="is_aid"),
    "sure_of_intent": Switch(understanding.sure_of_intent, cases={"ask the model": "ask_intent", "go on": "reward"}),
    "ask_intent": Node(
        understanding.ask_intent, gives="reading", timeout=SIDE_CALL_SECONDS, on_error="reward", then="reward"),
    "reward": Node(understanding.reward_previous, gives="verdict", retries=1, on_error="question", then="question"),
    "question": Node(framing.frame_question, gives="question", then="any_files"),
    "heed": Node(remembering.reframe, gives="question", then="path_request"),
    "path_request": Node(planning.reframe, gives="question", on_error="subject", then="asks_for_path"),
    "asks_for_path": Switch(planning.is_beyond_doubt, cases={
        "a button": "plan_language", "a path": "approach", "go on": "subject"}),
    "plan_language": Node(planning.button_language, gives="detection", then="approach"),
    "subject": Switch(remembering.what_it_is_about, cases={
        "preferences": "needs_translation", "memory": "needs_translation", "the course": "graded"}),
    "graded": Node(graded.find_graded, gives="graded", retries=1, then="find_task"),
    "find_task": Node(computing.find_task, gives="task", on_error="is_graded", then="is_graded"),
    "is_graded": Switch(graded.is_graded, cases={"graded": "graded_question", "ordinary": "any_task"}),
    "any_task": Switch(computing.any_task, cases={"some": "task_question", "none": "corrected"}),
    "task_question": Node(computing.reframe, gives="question", then="needs_translation"),
    "corrected": Node(corrected.reframe, gives="question", on_error="known_to_moodle", then="known_to_moodle"),
    "graded_question": Node(graded.reframe, gives="question", then="needs_translation"),
    "known_to_moodle": Switch(records.known_to_moodle, cases={"has records": "enquiry", "go on": "needs_translation"}),
    "enquiry": Node(records.read_enquiry, gives="enquiry", on_error="needs_translation", then="reframe"),
    "reframe": Node(records.reframe, gives="question", then="needs_translation"),
}

FILES = {
    "files": Switch(attaching.has_attachments, retries=1, cases={
        "none": "listen", "to read": "read_attachments", "read before": "recall_attachments"}),
    "read_attachments": Node(
        attaching.read_attachments, gives="attached", timeout=ANSWER_SECONDS, on_error="filtered", then="screen_files"),
    "recall_attachments": Node(attaching.recall_attachments, gives="attached", retries=1, then="screen_files"),
    "screen_files": Switch(attaching.screen_attachments, timeout=LOCAL_SECONDS, cases={
        "signs of self-harm": "support_for_a_file", "ordinary": "listen"}),
    "any_files": Switch(attaching.any_files, cases={"some": "focus", "none": "about_exercise"}),
    "focus": Node(focusing.focus, gives="attached", timeout=LOCAL_SECONDS, then="file_question"),
    "file_question": Node(focusing.reframe, gives="question", then="about_exercise"),
    "files_in_view": Switch(attaching.any_files, cases={"some": "own_up", "none": "any_result"}),
    "own_up": Node(attaching.own_up, gives="answer", then="any_result"),
}

COMPUTE = {
    "which_tool": Switch(computing.which_tool, cases={
        "mathematics": "calculate", "a program": "run_program",
        "left to the student": "heuristic", "none": "heuristic"}),
    "calculate": Node(
        computing.calculate, gives="computed", timeout=SANDBOX_SECONDS, on_error="not_computed", then="heuristic"),
    "run_program": Node(
        computing.run_program, gives="computed", timeout=SANDBOX_SECONDS, on_error="not_computed", then="on_its_error"),
    "on_its_error": Node(sourcing.add_passage_on_error, gives="material", on_error="heuristic", then="heuristic"),
    "not_computed": Node(computing.nothing_computed, gives="computed", then="heuristic"),
    "any_result": Switch(computing.any_result, cases={"some": "add_result", "none": "deliver"}),
    "add_result": Node(computing.add_result, gives="answer", then="deliver"),
}

GATHER = {
    "needs_translation": Switch(gathering.needs_translation, cases={"translate": "translate", "go on": "approach"}),
    "translate": Node(
        gathering.translate, gives="translation", timeout=SIDE_CALL_SECONDS, on_error="approach", then="approach"),
    "approach": Node(
        adapting.choose_approach, gives="approach", timeout=LOCAL_SECONDS, on_error="usual_approach", then="level"),
    "usual_approach": Node(adapting.usual_approach, gives="approach", then="offer_tools"),
    "level": Node(adapting.set_level, gives="reading", then="offer_tools"),
    "offer_tools": Node(consulting.offer_tools, gives="offered", on_error="gather", then="gather"),
    "gather": Parallel(
        consulting.what_to_gather, branches=("search", "read_records", "choose_calls"), then="any_findings"),
    "search": Node(gathering.search_material, gives="material", timeout=LOCAL_SECONDS, retries=1, then="stay_on_step"),
    "stay_on_step": Node(aids.stay_on_step, gives="material", on_error="prerequisites", then="prerequisites"),
    "prerequisites": Node(
        prerequisites.add_prerequisites, gives="material", on_error="weigh_sources", then="weigh_sources"),
    "weigh_sources": Node(sourcing.weigh_sources, gives="material", retries=1, then="no_solutions"),
    "no_solutions": Node(graded.without_solutions, gives="material", retries=1, then="no_key"),
    "read_records": Node(records.read_records, gives="records", timeout=MOODLE_SECONDS, on_error="no_records"),
    "no_records": Node(records.no_records, gives="records"),
    "choose_calls": Node(
        consulting.choose_calls, gives="calls", timeout=CHOOSING_SECONDS, on_error="no_tools", then="consult"),
    "consult": Node(consulting.consult, gives="consulted", timeout=TOOL_SECONDS, on_error="no_tools"),
    "no_tools": Node(consulting.nothing_consulted, gives="consulted"),
    "any_findings": Switch(consulting.any_findings, cases={"some": "add_findings", "none": "profile"}),
    "add_findings": Node(outside_sources.add_findings, gives="material", on_error="profile", then="profile"),
    "profile": Node(remembering.read_profile, gives="profile", on_error="no_profile", then="any_learner_data"),
    "any_learner_data": Switch(consulting.any_learner_data, cases={"some": "learner_data", "none": "aftercare"}),
    "learner_data": Node(remembering.add_learner_data, gives="profile", then="aftercare"),
    "no_profile": Node(remembering.no_profile, gives="profile", then="aftercare"),
}

ROUTE = {
    "aftercare": Switch(reviewing.aftercare, cases={"still worried": "support", "go on": "can_be_taught"}),
    "heuristic": Node(routing.usual_route, gives="route", on_error="fall_back", then="meta_agent"),
    "meta_agent": Node(routing.choose_strategy, gives="route", on_error="fall_back", then="sure_of_strategy"),
    "fall_back": Node(routing.fall_back, gives="route", then="dispatch"),
    "sure_of_strategy": Switch(routing.sure_of_strategy, cases={"ask the model": "ask_strategy", "go on": "dispatch"}),
    "ask_strategy": Node(
        routing.ask_strategy, gives="route", timeout=SIDE_CALL_SECONDS, on_error="dispatch", then="dispatch"),
    "dispatch": Switch(routing.kind_of_reply, cases={
        "lesson": "may_write",
        "not covered": "uncovered",
        "administrative": "moodle",
        "social": "aside",
        "followup": "ask_what_is_meant",
        "practice": "pose",
        "plan": "study_plan",
    }),
    "uncovered": Switch(pointing.is_limited, cases={"limited": "pointers", "free": "not_covered"}),
    "aside": Switch(remembering.what_it_is_about, cases={
        "preferences": "confirm_preferences", "memory": "recap", "the course": "small_talk"}),
}

AID = {
    "is_aid": Switch(aids.is_aid, cases={"aid": "find_step", "go on": "move"}),
    "find_step": Node(aids.find_step, gives="aided", retries=1, then="aid_question"),
    "aid_question": Node(aids.choose_question, gives="move", retries=1, then="aid_language"),
    "aid_language": Node(planning.button_language, gives="detection", then="kind_of_aid"),
    "kind_of_aid": Switch(aids.kind_of_aid, cases={
        "no such step": "step_gone", "question": "pose", "self-check": "self_check", "lesson": "aid_request"}),
    "step_gone": Node(aids.step_gone, gives="coaching", then="coach"),
    "self_check": Node(aids.self_check, gives="coaching", then="coach"),
    "aid_request": Node(aids.frame, gives="question", then="aid_graded"),
    "aid_graded": Node(aids.find_graded_work, gives="graded", retries=1, then="aid_approach"),
    "aid_approach": Node(aids.choose_approach, gives="approach", retries=1, then="aid_level"),
    "aid_level": Node(aids.set_level, gives="reading", then="aid_passages"),
    "aid_passages": Node(aids.take_passages, gives="material", then="aid_sources"),
    "aid_sources": Node(sourcing.weigh_sources, gives="material", retries=1, then="aid_no_solutions"),
    "aid_no_solutions": Node(graded.without_solutions, gives="material", retries=1, then="aid_given"),
    "aid_given": Node(aids.note_help_given, retries=1, then="aid_profile"),
    "aid_profile": Node(remembering.read_profile, gives="profile", retries=1, then="aid_writer"),
    "aid_writer": Node(aids.choose_writer, gives="route", then="may_write"),
}

TEACH = {
    "may_write": Switch(pointing.may_write, cases={"write": "history_to_show", "no reviewer": "quote"}),
    "history_to_show": Node(graded.history_to_show, gives="history", then="needs_records"),
    "needs_records": Switch(records.needs_records, cases={
        "none": "lesson",
        "progress": "sum_up",
        "reassure": "read_progress",
        "no facts": "moodle",
    }),
    "read_progress": Node(
        records.read_progress, gives="records", timeout=MOODLE_SECONDS, on_error="lesson", then="sum_up"),
    "sum_up": Node(records.sum_up, gives="progress", then="lesson"),
    "lesson": Node(teaching.plan_lesson, gives="plan", on_error="quote", then="agents"),
    "agents": Parallel(teaching.pick_writers, branches=tuple(teaching.AGENTS), on_error="filtered", then="drafts"),
    **{
        name: Node(
            teaching.writing_by(agent), gives=name, timeout=ANSWER_SECONDS,
            retries=1, retry_on=(MalformedAnswer, teaching.NothingNew), on_error="agent_failed")
        for name, agent in teaching.AGENTS.items()
    },
    "agent_failed": Node(teaching.go_on_without_agent),
    "drafts": Node(teaching.collect_drafts, gives="drafts", then="any_drafts"),
    "any_drafts": Switch(teaching.any_drafts, cases={"some": "synthesis", "none": "quote"}),
    "synthesis": Node(teaching.synthesise, gives="answer", on_error="quote", then="ethics"),
    "ethics": Switch(reviewing.needs_review, cases={"hold": "review", "clear": "references"}, on_error="withhold"),
    "review": Node(reviewing.review, gives="answer", timeout=ANSWER_SECONDS, on_error="withhold", then="references"),
}

CITE = {
    "quote": Switch(pointing.is_limited, cases={"limited": "pointers", "free": "what_to_quote"}),
    "what_to_quote": Switch(aids.what_to_quote, cases={"the step": "extracts", "the search": "quotation"}),
    "extracts": Node(aids.choose_extracts, gives="material", then="quote_extracts"),
    "quote_extracts": Node(aids.quote_extracts, gives="answer", then="references"),
    "quotation": Node(by_rule.quote_material, gives="answer", then="references"),
    "moodle": Node(by_rule.answer_from_records, gives="answer", then="references"),
    "references": Node(sourcing.add_references, gives="answer", on_error="files_in_view", then="files_in_view"),
}

_ABOUT_THE_QUESTION = ("not_covered", "pointers", "ask_what_is_meant")
REPLY_WITHOUT_A_MODEL = {
    name: Node(write, gives="answer", then="files_in_view" if name in _ABOUT_THE_QUESTION else "deliver")
    for name, write in (
        ("support", reviewing.offer_support),
        ("support_for_a_file", reviewing.support_for_a_file),
        ("withhold", reviewing.withhold),
        ("filtered", reviewing.refusal),
        ("not_covered", by_rule.say_not_covered),
        ("pointers", pointing.point),
        ("small_talk", by_rule.small_talk),
        ("confirm_preferences", remembering.confirm_preferences),
        ("recap", remembering.recap),
        ("ask_what_is_meant", by_rule.ask_what_is_meant),
        ("apologise", delivery.apologise),
    )
}
# fmt: on

TUTOR = Flow(
    name="tutor",
    inputs={"message": str, "page": Page},
    tools={"turn": Turn, "lease": Lease, "stream": ReplyStream},
    nodes={
        **UNDERSTAND,
        **FILES,
        **GATHER,
        **COMPUTE,
        **ROUTE,
        **AID,
        **TEACH,
        **CITE,
        **REPLY_WITHOUT_A_MODEL,
        **practice_nodes(not_a_move="sure_of_intent", framed="heed", teachable="which_tool"),
        **planning.planning_nodes(then="deliver", moodle_seconds=MOODLE_SECONDS),
        "deliver": Node(delivery.deliver, gives="delivery", then="check"),
    },
    on_error="apologise",
)
