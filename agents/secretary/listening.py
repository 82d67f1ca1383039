"""What a message says of the student themselves, and whether it looks back on an earlier conversation."""

import re
from dataclasses import dataclass

from agents.ethical import risks_in, signs_of_self_harm
from agents.secretary.lexicon import NOT_THEIRS, is_filler, named, own_words, plain
from domain.text import words

LONGEST_FACT = 200  # characters
FACTS_IN_A_MESSAGE = 2

_SENTENCE = re.compile(r"[^.!?¿¡;:\n]+\??")
# Where a statement ends and the student's question begins.
_TURN_TO_ASKING = re.compile(
    r"(?:,| and| so| but| y| pero| as[ií] que) (?=(?:so |and |y )?"
    r"(?:what|how|why|when|which|can|could|please|explain|tell|give|i (?:need|don.?t)"
    r"|qué|que es|c[oó]mo|por qu[eé]|cu[aá]l|puedes|podr[ií]as|expl[ií]ca\w*|dime|dame|necesito|no entiendo)\b)",
    re.IGNORECASE,
)
_FORGET = re.compile(
    r"(?:(?:please|can you|por favor|puedes) )?(?:stop (?:remembering|keeping notes)|dont remember anything"
    r"|(?:forget|delete|erase) (?:\w+ ){0,2}(?:i (?:told you|said)|about me|my (?:notes|memories))"
    r"|deja de (?:recordar|guardar)|no recuerdes"
    r"|(?:olvida|borra)r? (?:\w+ ){0,3}(?:te (?:dije|conte)|(?:de|sobre) mi))\b"
)
_SAYS_MORE = re.compile(r"[,?]|\b(?:and|but|so|because|y|pero|porque)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Fact:
    kind: str  # "goal" or "background"
    text: str  # as the student wrote it


@dataclass(frozen=True)
class LookBack:
    is_all_it_says: bool
    days_ago: int | None


def lasting_facts(message: str) -> list[Fact]:
    facts = []
    for sentence in _SENTENCE.findall(own_words(message)):
        statement, *question = _TURN_TO_ASKING.split(" ".join(sentence.split()), maxsplit=1)
        if (statement.endswith("?") and not question) or len(statement) > LONGEST_FACT or NOT_THEIRS in statement:
            continue
        if kind := _kind_of(statement):
            facts.append(Fact(kind, statement.rstrip(" ,")))
    return [] if facts and is_private(message) else facts[:FACTS_IN_A_MESSAGE]


def only_states(message: str, facts: list[Fact]) -> bool:
    return len(facts) == 1 and words(message) == words(facts[0].text) and not _SAYS_MORE.search(message)


def asks_to_forget(message: str) -> bool:
    return bool(_FORGET.match(" ".join(words(message[:LONGEST_FACT]))))


def is_private(text: str) -> bool:
    """Whether it touches on something that is better not kept."""
    return bool("@" in text or named("private").search(plain(text)) or risks_in(text) or signs_of_self_harm(text))


def looks_back(message: str) -> LookBack | None:
    text = plain(own_words(message))
    recap = max(named("recap").finditer(text), key=lambda match: len(match[0]), default=None)
    rest = f"{text[: recap.start()]} {text[recap.end() :]}" if recap else text
    is_all_it_says = recap is not None and is_filler(rest)
    if not (is_all_it_says or named("looking_back").search(text)) or named("in_class").search(text):
        return None
    return LookBack(is_all_it_says, 1 if named("yesterday").search(text) else None)


def _kind_of(statement: str) -> str | None:
    for clause in map(plain, statement.split(",")):
        if named("supposing").match(clause) or named("at_hand").search(clause):
            return None
        lead_in = named("lead_in").match(clause)
        for kind in ("goal", "background"):
            if named(kind).match(clause, lead_in.end() if lead_in else 0):
                return kind
    return None
