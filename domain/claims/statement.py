"""What a claim says: about what, under which condition, with which values, and whether it affirms or denies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from domain.claims.lexicon import ACTIVITIES, ASPECTS, MILD
from domain.claims.numbers import Amount
from domain.claims.tokens import Token, Value, tokens

LONGEST_CLAIM = 600  # characters; the rest is not read

_LONGEST_LEAD_IN = 7  # tokens
_ARTICLES = ("the", "el", "la", "los", "las")
_NAMING = ("term", "label", "verb", "adjective")
_IN_CONDITION = (*_NAMING, "value", "negation")
_BOUNDS = ("least", "most", "roughly")


class Term(NamedTuple):
    concept: str
    written: str
    is_joined: bool  # to the term before it, as in "fixed cost" and "cost of goods"
    is_aside: bool  # in a preamble, in brackets or after the value: "Hi all, the exam is on Monday in the library"


@dataclass(frozen=True)
class Statement:
    terms: tuple[Term, ...]
    values: tuple[Value, ...]
    condition: frozenset[Token]
    is_negated: bool
    opposites: frozenset[str]  # the concepts that it names by their opposite: "falls" for "increase"
    roles: frozenset[str]
    points_back: bool  # it opens with "it" or "these"
    opens_with_value: bool

    @cached_property
    def concepts(self) -> frozenset[str]:
        return frozenset(term.concept for term in self.terms)

    @cached_property
    def labels(self) -> frozenset[str]:
        """What tells one of a kind from another: the 2 of "quiz 2", the B of "group B"."""
        return frozenset(concept for concept in self.concepts if concept.startswith("#"))

    @property
    def affirms(self) -> bool:
        return (self.is_negated + len(self.opposites)) % 2 == 0

    @cached_property
    def topic(self) -> dict[str, str]:
        """Its concepts and their words, without whatever two sources could disagree on."""
        leading = [term for term in self.terms if not term.is_aside]
        telling = [term for term in leading if term.concept not in MILD]
        return {term.concept: term.written.lstrip("#") for term in telling or leading}

    @cached_property
    def phrases(self) -> list[list[Term]]:
        phrases: list[list[Term]] = []
        for term in self.terms:
            if not (phrases and term.is_joined):
                phrases.append([])
            phrases[-1].append(term)
        return phrases

    @cached_property
    def activity(self) -> str:
        """The first exam, assignment or class that it names, such as "budget project" or "quiz #2"."""
        named = next((phrase for phrase in self.phrases if any(term.concept in ACTIVITIES for term in phrase)), [])
        return " ".join(term.written for term in named if term.concept not in ("due", "start", "end"))


@lru_cache(maxsize=4096)
def read(text: str) -> Statement:
    found = list(_without_replaced_values(tokens(text[:LONGEST_CLAIM])))
    main, condition = _split_condition(found[_lead_in(found) :])
    predicates = {token for index, token in enumerate(main) if _is_predicate(main, index)}
    return Statement(
        terms=tuple(_terms(found, predicates)),
        values=tuple(_values(main)),
        condition=frozenset(token._replace(written="") for token in condition if token.role in _IN_CONDITION),
        # Spanish doubles its negatives, so any number of them denies.
        is_negated=any(token.role in ("negation", "exception") for token in main),
        opposites=frozenset(token.concept for token in predicates if token.is_opposite),
        roles=frozenset(token.role for token in main),
        points_back=bool(found) and found[0].role == "pointer",
        opens_with_value=next((token.role for token in found if token.role in (*_NAMING, "value")), "") == "value",
    )


def _without_replaced_values(found: Sequence[Token]) -> Iterator[Token]:
    """A correction repeats what it replaces: "moved from 12 March to 19 March", "on Friday, not on Monday"."""
    roles = [token.role for token in found]
    first_value = roles.index("value") if "value" in roles else len(roles)
    skip_until = 0
    for index, role in enumerate(roles):
        opens_old_value = (
            role == "instead"
            or (role == "negation" and index > first_value)
            or (role in ("from", "of") and index < first_value and "change" in roles[:index])
        )
        if opens_old_value and roles.count("value") > 1:
            skip_until = max(skip_until, _end_of_value(found, index + 1))
        if index >= skip_until:
            yield found[index]


def _end_of_value(found: Sequence[Token], start: int) -> int:
    """Where the value that follows ends, or 0 if something else does."""
    while start < len(found) and found[start].role in ("function", "preposition"):
        start += 1
    end = start
    while end < len(found) and found[end].role == "value":
        end += 1
    return end if end > start else 0


def _split_condition(found: Sequence[Token]) -> tuple[list[Token], list[Token]]:
    main: list[Token] = []
    condition: list[Token] = []
    is_inside = False
    for token in found:
        is_inside = token.role == "condition" or (is_inside and token.role != "pause")
        (condition if is_inside else main).append(token)
    return main, condition


def _is_predicate(found: Sequence[Token], index: int) -> bool:
    """Whether a word with an opposite is said of the subject, and is not part of its name."""
    if found[index].role != "adjective":
        return found[index].role == "verb"
    before = [token for token in found[:index] if token.role not in ("negation", "universal", "function", "light")]
    following = [token.written for token in found[index + 1 :]]
    compares = "que" in following[:2] or ("than" in following and found[index].concept in ("high", "fast"))
    return compares or (bool(before) and before[-1].role in ("copula", "verb"))


def _terms(found: Sequence[Token], predicates: set[Token]) -> Iterator[Term]:
    is_joined = is_trailing = is_bracketed = has_value = has_subject = False
    preamble = max(_lead_in(found), _preamble(found))
    for index, token in enumerate(found):
        if token.role in _NAMING:
            is_plain = token.role in ("term", "label") or token in predicates
            concept = token.concept if is_plain or not token.is_opposite else f"not {token.concept}"
            # A predicate goes by its concept, so that opposites have one topic.
            written = token.concept if token in predicates else token.written
            is_aside = is_trailing or is_bracketed or index < preamble
            if not _is_place(found, token):
                yield Term(concept, written, is_joined and token.role != "verb", is_aside)
            is_joined, has_subject = token.role != "verb", True
        elif token.role == "value":
            is_joined, has_value = False, has_subject
        else:
            is_joined = is_joined and (token.role == "of" or token.written in ("the", "la", "los", "las"))
            is_bracketed = token.written == "(" or (is_bracketed and token.written != ")")
            is_trailing = is_trailing or (has_value and token.role in ("preposition", "pause", "condition"))


def _lead_in(found: Sequence[Token]) -> int:
    """How many tokens only introduce a clause that names its own subject: "Good news: the poster is due..."."""
    end = next((index for index, token in enumerate(found[:_LONGEST_LEAD_IN]) if token.role == "pause"), 0)
    opening, clause = found[:end], found[end + 1 :]
    if not opening or not clause or opening[0].role == "preposition" or opening[0].written in _ARTICLES:
        return 0
    is_set_off = found[end].written == ":" or (found[end].written == "," and clause[0].written in _ARTICLES)
    says_something = any(
        token.role in ("condition", "label", "value", "verb", "copula") or token.concept in (*ACTIVITIES, "true")
        for token in opening
    )
    verb = next((index for index, token in enumerate(clause) if token.role in ("copula", "verb", "light")), 0)
    has_subject = any(token.role == "term" and token.concept not in ASPECTS | MILD for token in clause[:verb])
    return end if is_set_off and has_subject and not says_something else 0


def _preamble(found: Sequence[Token]) -> int:
    """How many tokens lead up to an announcement: "Contrary to what I said, the exam...". "For group B," is none."""
    activity = next((index for index, token in enumerate(found) if token.concept in ACTIVITIES), 0)
    if not activity or any(token.role in ("condition", "label", "value") for token in found[:activity]):
        return 0
    breaks = [index for index in range(activity) if found[index].written in (",", "that", "que")]
    return breaks[-1] if breaks and found[0].role != "preposition" else 0


def _is_place(found: Sequence[Token], token: Token) -> bool:
    """The 5 is a name in "the week 5 quiz is short", but a value in "the quiz is in week 5"."""
    return token is found[-1] and token.role == "label" and len(found) > 2 and found[-2].concept == "week"


def _values(found: Sequence[Token]) -> Iterator[Value]:
    bound = ""
    for index, token in enumerate(found):
        if token.role in _BOUNDS:
            bound = token.role
        elif isinstance(token.value, Amount) and (token.role == "value" or _is_place(found, token)):
            before, after = found[index - 1].concept if index else "", found[index + 1 : index + 2]
            counted = after[0].concept if after and after[0].role == "term" else ""
            unit = before if before in ("room", "week") else counted
            yield token.value._replace(unit=token.value.unit or unit, bound=bound)
            bound = ""
        elif token.value and token.role == "value":
            yield token.value
