"""How a message is put: its mood, urgency, complexity and level."""

import math
from collections import Counter
from collections.abc import Sequence

from agents.receiver.lexicon import lexicon, tokens_of
from agents.receiver.reading import Earlier, Mood
from agents.receiver.topic import split_clauses
from domain.pasted import replace_pasted
from domain.vocabulary import Intent, Level, Sentiment

_TONES = {"distress": -1.0, "annoyed": -0.7, "confused": -0.5, "gloomy": -0.6, "pleased": 0.6, "assured": 0.6}
# These lists hold words such as "stress" and "perfect", which may be what the course is about.
_ALSO_SUBJECTS = frozenset({"gloomy", "pleased", "hurried"})
_CLEAR_TONE = 0.25
_LEVELS = list(Level)
_TAUGHT = frozenset({Intent.CONCEPTUAL, Intent.PROCEDURAL, Intent.REVIEW})


def find_signs(text: str, subject: str) -> Counter[str]:
    """How often each list of `words/manner.toml` is met. Negated praise counts as annoyance."""
    subject_words = set(tokens_of(subject))
    prose = replace_pasted(text, lambda _: "\n")
    signs = Counter({"question mark": min(prose.count("? ") + prose.endswith("?"), 4)})
    for clause in split_clauses(prose):
        tokens = tokens_of(clause)
        mentions = list(lexicon("manner").mentions(tokens))
        negations = {mention.end for mention in mentions if mention.name == "negation"}
        idioms = {at for m in mentions if m.name == "no_feeling" for at in range(m.start, m.end)}
        for mention in mentions:
            is_subject = mention.name in _ALSO_SUBJECTS and tokens[mention.start] in subject_words
            if is_subject or mention.start in idioms:
                continue
            if mention.name == "further_part" and not signs["question_word"]:  # "Thanks, and what is ...?"
                continue
            if mention.name not in _TONES or negations.isdisjoint({mention.start, mention.start - 1}):
                signs[mention.name] += 1
            elif _TONES[mention.name] > 0:
                signs["annoyed"] += 1
    return signs


def read_mood(signs: Counter[str], intent: Intent, length: int, history: Sequence[Earlier]) -> Mood:
    upset = sum(weight * min(signs[name], 2) for name, weight in _TONES.items() if weight < 0)
    glad = sum(weight * min(signs[name], 2) for name, weight in _TONES.items() if weight > 0)
    if intent is Intent.MOTIVATIONAL and not (glad or signs["curious"]):
        upset -= 0.4
    # Thanks beside a complaint are manners.
    tone = upset + (glad / 4 if upset and not signs["assured"] else glad)
    # A bad run lingers, though never enough to make a plain question negative.
    recent_upsets = sum(turn.sentiment == Sentiment.NEGATIVE for turn in history[-2:])
    tone -= 0.1 * recent_upsets

    doubt = signs["distress"] + 0.7 * signs["confused"] + 0.5 * signs["hesitant"] + 0.3 * recent_upsets
    interest = signs["curious"] + 0.5 * signs["assured"] + min(length, 30) / 30 + min(len(history), 5) / 10
    interest += 0.5 * (intent in {Intent.PRACTICE, Intent.PLAN, Intent.REVIEW})
    return Mood(
        tone=round(math.tanh(tone), 2),
        confidence=_share(signs["assured"] - doubt),
        engagement=_share(interest - 0.3 - 1.5 * signs["withdrawn"]),
    )


def sentiment_of(mood: Mood) -> Sentiment:
    if abs(mood.tone) < _CLEAR_TONE:
        return Sentiment.NEUTRAL
    return Sentiment.POSITIVE if mood.tone > 0 else Sentiment.NEGATIVE


def read_urgency(signs: Counter[str], intent: Intent) -> float:
    """The chance that at least one reason to hurry holds."""
    reasons = [
        (0.7, signs["urgent"]),
        (0.5, signs["hurried"]),
        (0.55 if intent is not Intent.ADMINISTRATIVE else 0.3, signs["soon"] and signs["stakes"]),
        (0.35, signs["blocked"]),
        (0.25, signs["distress"]),
        (0.1, signs["confused"] or signs["annoyed"]),
        (0.1, signs["question mark"]),
    ]
    return round(1 - math.prod(1 - weight for weight, holds in reasons if holds), 2)


def read_complexity(signs: Counter[str], subject: str, intent: Intent) -> float:
    if intent not in _TAUGHT:
        return 0.0
    further_parts = max(signs["further_part"], signs["question mark"] - 1 if intent is not Intent.REVIEW else 0)
    size = min(len(subject.split()), 40) / 100
    depth = 0.15 * min(signs["deep"], 2)
    return round(min(0.05 + size + depth + 0.5 * bool(signs["comparing"]) + 0.42 * further_parts, 1.0), 2)


def read_level(signs: Counter[str], complexity: float, intent: Intent, history: Sequence[Earlier]) -> Level:
    """What the message shows. With a history, at most one step from the last level, and only for a reason."""
    is_lost = signs["beginner"] or signs["confused"]
    if signs["beginner"]:
        shown = 0
    elif signs["deep"] > 1 or signs["expert"] or (signs["deep"] and complexity >= 0.5):
        shown = 2
    else:
        shown = int(bool(signs["deep"] or signs["applying"] or complexity >= 0.3))
    if not history:
        return _LEVELS[shown if intent in _TAUGHT or signs["expert"] else 0]

    last = _LEVELS.index(history[-1].level)
    if is_lost and shown < last:
        return _LEVELS[last - 1]
    if signs["expert"] or (intent in _TAUGHT and shown > last):
        return _LEVELS[min(last + 1, 2)]
    # One plain question does not undo a level; several turns at it and a question two steps below do.
    has_settled = len(history) > 1 and history[-2].level == history[-1].level
    return _LEVELS[last - (intent in _TAUGHT and last - shown == 2 and has_settled)]


def _share(evidence: float) -> float:
    return round(0.5 + 0.5 * math.tanh(evidence * 0.7), 2)
