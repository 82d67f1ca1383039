"""One sentence that tells a student why they got this answer, from what was stored with the turn."""

from django.utils.translation import gettext as _

from domain.scaffolding import HelpLevel, Scaffold
from domain.strategies import DEFAULT_STRATEGIES, agents_of
from domain.vocabulary import Basis, Intent, Sentiment
from orchestrator.models import Outcome, Turn
from storage.leases import Status


def why(turn: Turn) -> str | None:
    if turn.status != Status.DONE:
        return None
    if sentence := _without_teaching(turn):
        return sentence
    parts = {"taught": _way(turn), "fitted": _fit(turn), "reason": _reason(turn)}
    if parts["fitted"]:
        return _("I %(taught)s because %(reason)s, and I %(fitted)s.") % parts
    return _("I %(taught)s because %(reason)s.") % parts


def _without_teaching(turn: Turn) -> str:
    """Where the chosen strategy was not what decided the reply."""
    by_outcome: dict[str, str] = {
        Outcome.SUPPORT: _("Your message made me concerned for you, so I put people who can help before coursework."),
        Outcome.WITHHELD: _("My answer did not pass the check that some answers get, so I did not show it."),
        Outcome.FILTERED: _("The AI provider's content filter refused this, so I could not answer."),
        Outcome.NOT_COVERED: _("I found nothing on this in the course material, and would rather not guess."),
    }
    on_graded_work: dict[str, str] = {
        HelpLevel.HINTS: _("This looks like graded work, on which your course allows only hints."),
        HelpLevel.STEPS: _("This looks like graded work, on which your course allows guidance but not the solution."),
    }
    otherwise: dict[str, str] = {
        Outcome.OUTSIDE: _("I found nothing on this in the course material, so I answered from general knowledge."),
        Outcome.QUOTED: _("No explanation from the AI model was available, so I kept to set wording and quotations."),
        Outcome.PARTIAL: _("I planned an answer in two parts, but the AI model gave only one of them."),
        Outcome.RULE: _by_rule(turn),
    }
    return by_outcome.get(turn.outcome) or on_graded_work.get(turn.help_level) or otherwise.get(turn.outcome, "")


def _by_rule(turn: Turn) -> str:
    by_intent: dict[str, str] = {
        Intent.ADMINISTRATIVE: _("Dates, grades and course rules must be exact, so I only repeat what I can look up."),
        Intent.PRACTICE: _("You are practising, so fixed rules choose each question and mark your answer."),
        Intent.PLAN: _("You asked what to study, so I went by the course material and your progress so far."),
    }
    return by_intent.get(turn.intent, _("This needed no explanation from the material, so I gave a set reply."))


def _way(turn: Turn) -> str:
    ways = {
        "": _("encouraged you"),
        "pedagogical": _("explained the idea itself"),
        "technical": _("used steps or an example"),
        "analytical": _("gave feedback on your work"),
        "pedagogical+technical": _("gave both the theory and the practice"),
        "analytical+technical": _("gave feedback and then the steps"),
    }
    writers = "+".join(agent for agent in agents_of(turn.strategy) if agent != "empathetic")
    return ways.get(writers, _("answered this way"))


def _reason(turn: Turn) -> str:
    by_basis: dict[str, str] = {
        Basis.TEACHER: _("your teacher chose that for this kind of question"),
        Basis.POLICY: _("that has helped students with similar questions"),
        Basis.TRIAL: _("I sometimes try another way at random to learn which helps most"),
        Basis.CONTROL: _("this answer was picked at random to get my usual way, for comparison with others"),
        Basis.MODEL: _("the AI model judged that best for your question"),
        Basis.RULE: _("this kind of request is always answered that way"),
    }
    if turn.basis in by_basis:
        return by_basis[turn.basis]
    if turn.follow_up:
        return _("you wanted more than my last answer gave")
    if turn.sentiment == Sentiment.NEGATIVE and "empathetic" in agents_of(turn.strategy):
        return _("you seemed to be finding this hard")
    by_intent: dict[str, str] = {
        Intent.CONCEPTUAL: _("you asked what something means or why it is so"),
        Intent.PROCEDURAL: _("you asked how something is done"),
        Intent.REVIEW: _("you asked me to look at your work or progress"),
        Intent.MOTIVATIONAL: _("you told me how you are feeling about the course"),
    }
    if turn.intent in by_intent and turn.strategy == DEFAULT_STRATEGIES[Intent(turn.intent)][0]:
        return by_intent[turn.intent]
    return _("that seemed to suit your question")


def _fit(turn: Turn) -> str:
    """The one adjustment that shows most."""
    by_scaffold: dict[str, str] = {
        Scaffold.WORKED: _("worked it out in full, as this topic seems hard for you so far"),
        Scaffold.HINTS: _("left the last step to you, going by your practice so far"),
        Scaffold.SOCRATIC: _("asked before telling, as your practice shows that you can get there"),
        Scaffold.CHALLENGE: _("added a challenge, as your practice shows that you know this well"),
    }
    by_preference = {
        ("plain_language", True): _("used simple words, as you seem to prefer"),
        ("short_answers", True): _("kept it short, as you seem to prefer"),
        ("order", "examples"): _("put an example first, as you seem to prefer"),
        ("order", "theory"): _("put the theory first, as you seem to prefer"),
        ("pace", "steps"): _("went step by step, as you seem to prefer"),
        ("pace", "overview"): _("kept to an overview, as you seem to prefer"),
    }
    preferred = (words for (name, value), words in by_preference.items() if turn.style.get(name) == value)
    return by_scaffold.get(turn.scaffold) or next(preferred, "")
