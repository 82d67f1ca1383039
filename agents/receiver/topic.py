"""The subject of a message in the student's own words: what is left without the greetings and the asking."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from agents.receiver.lexicon import lexicon, tokens_of
from agents.receiver.reading import Earlier
from domain.pasted import replace_pasted
from domain.text import fold
from domain.vocabulary import Intent

_CLAUSE_BREAK = re.compile(r"[.,;:!?…](?=\s|$)|[¿¡\n—]|\s-\s|\.{2}|\b(?:but|pero)\b", re.IGNORECASE)
_PART = r"(?:step|point|line|example|formula|paso|punto|linea|ejemplo)"
_ORDINAL = r"(?:first|second|third|fourth|fifth|last|primera?|segund[oa]|tercera?|cuart[oa]|quint[oa]|ultim[oa])"
_PART_OF_ANSWER = re.compile(rf"\b(?:{_PART} \d\d?|{_ORDINAL} {_PART})\b(?! (?:of|in|to|for|de|del|en|para)\b)")
_PUNCTUATION = ".,;:!?¿¡\"'“”‘’«»`…"
_LONGEST_CODE = 60  # a name or an error is worth searching for; a program is not
_LONGEST_TOPIC = 50
_GLUE = "\ue000"  # holds a piece of code together as one word

_TRIMMED = frozenset({"grammar", "asking", "pointer", "manners"})
_CHATTER = frozenset({"grammar", "pointer", "manners", "reaction"})
_ALSO_TRIMMED = {Intent.PRACTICE: "practice", Intent.PLAN: "plan", Intent.REVIEW: "review"}
_VERDICTS = frozenset({"approval", "disapproval", "not_following", "last_answer", "pleased", "annoyed"})
_TAUGHT = frozenset({Intent.CONCEPTUAL, Intent.PROCEDURAL, Intent.REVIEW})


@dataclass(frozen=True)
class Subject:
    own: str  # as this message names it
    topic: str  # with the earlier topic, where it leans on that
    leans_on_history: bool


@dataclass(frozen=True)
class _Word:
    written: str
    token: str
    lists: set[str]


def split_clauses(text: str) -> list[str]:
    return _CLAUSE_BREAK.split(text)


def is_chatter(tokens: Sequence[str]) -> bool:
    """Whether a clause only greets, thanks, complains or reacts."""
    lists = lexicon("scaffolding").names_by_position(tokens)
    reacts = any(names & {"manners", "reaction"} for names in lists)
    return reacts and all(names & _CHATTER or not token.isalnum() for token, names in zip(tokens, lists, strict=True))


def find_subject(text: str, intent: Intent, history: Sequence[Earlier]) -> Subject:
    if intent is Intent.SOCIAL:
        return Subject("", "", leans_on_history=False)
    if intent is Intent.FOLLOWUP:
        return Subject("", _earlier_topic(history), leans_on_history=True)

    prose = replace_pasted(text, lambda piece: _GLUE.join(piece.split()) if len(piece) <= _LONGEST_CODE else "\n")
    clauses = [_words_of(clause) for clause in split_clauses(prose) if not is_chatter(tokens_of(clause))]
    clauses = _without_opening_verdict([clause for clause in clauses if clause])
    if intent is Intent.MOTIVATIONAL:
        clauses = [_what_it_is_about(clause) for clause in clauses]
    trimmed = _TRIMMED | {_ALSO_TRIMMED.get(intent, "asking")}
    subject = [word for clause in clauses for word in _trim(clause, trimmed)][:_LONGEST_TOPIC]
    own = " ".join(word.written for word in subject)
    names_a_part = intent in _TAUGHT and len(subject) <= 4 and _PART_OF_ANSWER.search(fold(prose))
    if not names_a_part and not _leans([word for clause in clauses for word in clause], subject, intent):
        return Subject(own, own, leans_on_history=False)

    earlier = _earlier_topic(history).split()
    known = {word.casefold() for word in earlier}
    new = [word.written for word in subject if word.written.casefold() not in known]
    return Subject(own, " ".join([*earlier[: _LONGEST_TOPIC - len(new)], *new]), leans_on_history=True)


def _earlier_topic(history: Sequence[Earlier]) -> str:
    """Small talk and a question about a deadline do not change the subject."""
    return next((turn.topic for turn in reversed(history) if turn.topic and turn.intent != Intent.ADMINISTRATIVE), "")


def _words_of(clause: str) -> list[_Word]:
    written = [word.strip(_PUNCTUATION).replace(_GLUE, " ") for word in clause.split() if any(map(str.isalnum, word))]
    tokens = ["-".join(filter(str.isalnum, tokens_of(word))) for word in written]
    lists = lexicon("scaffolding").names_by_position(tokens)
    is_shouted = clause.isupper()
    return [
        # "IT" and "WHO" are names, and so is the "A" of "vitamin A".
        _Word(word, token, set() if word.isupper() and not is_shouted and word != "I" and position else names)
        for position, (word, token, names) in enumerate(zip(written, tokens, lists, strict=True))
    ]


def _without_opening_verdict(clauses: list[list[_Word]]) -> list[list[_Word]]:
    """Drop "that cleared things up", in whatever words, before a question that names a subject of its own."""
    for index, clause in reversed(list(enumerate(clauses))[1:]):
        subject = _trim(clause, _TRIMMED)
        if (
            any("asking" in word.lists for word in clause[:3])
            and subject
            and not _leans(clause, subject, Intent.CONCEPTUAL)
        ):
            return [
                earlier for earlier in clauses[:index] if "asking" in earlier[0].lists or not _is_verdict(earlier)
            ] + clauses[index:]
    return clauses


def _is_verdict(clause: list[_Word]) -> bool:
    tokens = [word.token for word in clause]
    intents, manners = (lexicon(name).names_by_position(tokens) for name in ("intents", "manner"))
    cues = [first | second for first, second in zip(intents, manners, strict=True)]
    unknown = sum(not (word.lists or names) for word, names in zip(clause, cues, strict=True))
    if "pointer" in clause[0].lists:
        return unknown <= 2
    return unknown <= 1 and any(names & _VERDICTS for names in cues)


def _what_it_is_about(clause: list[_Word]) -> list[_Word]:
    """Of "I am struggling with recursion", the part from "with"."""
    start = next((index for index, word in enumerate(clause) if "about" in word.lists), len(clause))
    rest = clause[start:]
    return [] if all(word.lists for word in rest) else rest


def _trim(clause: list[_Word], trimmed: frozenset[str]) -> list[_Word]:
    """Take the scaffolding off both ends. "Perfect" goes from "perfect and what is", not "perfect competition"."""
    start, end = 0, len(clause)
    is_asking = False
    while start < end:
        lists = clause[start].lists
        is_reaction = "reaction" in lists and not is_asking and start + 1 < end and bool(clause[start + 1].lists)
        if not (lists & trimmed or is_reaction):
            break
        is_asking = is_asking or "asking" in lists
        start += 1
    # "Work" closes "how does a heap work" but is the subject of "what is work".
    closing = {"closing_verb"} if any("auxiliary" in word.lists for word in clause[:start]) else set()
    while start < end and clause[end - 1].lists & (trimmed | closing):
        end -= 1
    return clause[start:end]


def _leans(said: list[_Word], subject: list[_Word], intent: Intent) -> bool:
    named = [word for word in subject if not word.lists]
    before_subject = said[: next((index for index, word in enumerate(said) if named and word is named[0]), len(said))]
    points_back = any("pointer" in word.lists and "not_pointing" not in word.lists for word in before_subject)
    if intent is Intent.PRACTICE:
        return points_back and not named
    if intent not in _TAUGHT or any("own_progress" in word.lists for word in said):
        return False
    if not named:
        # "What is a formula?" names its subject but "what is the formula?" does not.
        is_defined = any("defining" in word.lists for word in said) and not any(word.token == "the" for word in said)
        return points_back or not subject or not is_defined
    continues = any("continuing" in word.lists for word in before_subject)
    return intent is not Intent.REVIEW and (points_back or continues) and len(named) <= 3
