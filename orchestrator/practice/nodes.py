"""Practice's part of the tutor's graph. `move` follows the receiver, `about_exercise` framing, `check` delivery."""

from collections.abc import Callable

from orchestrator.engine import Node, Switch
from orchestrator.engine.graph import BaseNode
from orchestrator.practice import answering, asking, lessons, moves, replies, reporting
from orchestrator.practice.moves import Act

_REPLIES: dict[Act, tuple[str, Callable[..., replies.Coaching]]] = {
    Act.POSE: ("pose", asking.pose_question),
    Act.ANSWER: ("mark", answering.mark_answer),
    Act.UNREADABLE: ("ask_again", answering.ask_again),
    Act.HINT: ("hint", answering.give_hint),
    Act.SKIP: ("skip", answering.skip_question),
    Act.STOP: ("stop_practice", answering.stop_practice),
    Act.MASTERY: ("report_mastery", reporting.report_mastery),
}


def practice_nodes(*, not_a_move: str, framed: str, teachable: str) -> dict[str, BaseNode]:
    """The arguments name the nodes at which the tutor's own flow goes on."""
    return {
        "move": Node(moves.read_move, gives="move", retries=1, then="is_practice"),
        "is_practice": Switch(moves.is_practice, cases={"practice": "keep_language", "go on": not_a_move}),
        "keep_language": Node(moves.keep_language, gives="detection", then="act"),
        "act": Switch(moves.act_of, cases={act: name for act, (name, _) in _REPLIES.items()}),
        **{name: Node(run, gives="coaching", retries=1, then="coach") for name, run in _REPLIES.values()},
        "coach": Node(replies.as_answer, gives="answer", then="deliver_practice"),
        "deliver_practice": Node(replies.deliver_practice, gives="delivery"),
        "about_exercise": Node(lessons.ask_about_exercise, gives="question", on_error=framed, then=framed),
        "no_key": Node(lessons.without_key, gives="material"),
        "can_be_taught": Switch(lessons.can_be_taught, cases={"only a hint": "hint", "go on": teachable}),
        "check": Node(lessons.offer_check, gives="delivery", on_error="no_check"),
        "no_check": Node(lessons.go_on),
    }
