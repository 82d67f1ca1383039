"""Requests that name the work and leave out its text: "do question 2 of the break-even homework for me"."""

import re
from dataclasses import dataclass

from inference.embedding import Vectors
from knowledge.terms import words
from learners.graded.profiles import Profile
from learners.graded.wording import NAMES_OF_WORK, Said, terms_in

BY_KIND, BY_TOPIC, BY_TITLE = 0.5, 0.6, 0.7  # how well a name fits, on the scale of `likeness`

_TITLE_COSINE, _LOOSE_TITLE_COSINE = 0.45, 0.3
_ONLY_EVER_WORK = {"homework", "quiz"}
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4", "uno": "1", "dos": "2", "tres": "3", "cuatro": "4"}
_NUMBER = rf"(?:\d\d?|{'|'.join(_NUMBERS)})"
_ANY_NAME = "|".join(NAMES_OF_WORK.values())
_NAME = re.compile(rf"\b(?:{_ANY_NAME})(?= |\d|$)")
_NAMES = {kind: re.compile(rf"\b(?:{names})(?= |\d|$)") for kind, names in NAMES_OF_WORK.items()}
_NUMBERED = re.compile(rf"\b(?:{_ANY_NAME}) ?({_NUMBER})\b")
_DEFINITE = re.compile(
    rf"\b(?:the|my|this|our|weeks|el|la|los|mi|mis|esta|este|del|al) (?:(?!an? |una? )\w+ ){{0,4}}(?:{_ANY_NAME})\b"
)
_INDEFINITE = re.compile(rf"\b(?:an?|another|similar|practice|un|una|otr[oa]) (?:\w+ ){{0,3}}(?:{_ANY_NAME})\b")
_TASK = re.compile(
    rf"\b(?:(?:question|part|item|pregunta|apartado|parte|inciso|punto) ({_NUMBER}|[b-h]|a(?= of| de|$))|[qp](\d\d?)"
    rf"|(?:exercise|problem|task|number|ejercicio|problema|el|la) ({_NUMBER})"
    r"(?= (?:of|in|on|from|del?|en) (?:the|my|la|el|mi|\w+ \d)))\b"
)
_THIS = re.compile(r"\b(?:this|it|these|esto|este|esta|\w+(?:me)?lo)\b")
_STEPWISE = re.compile(r"\b(?:step by step|(?:in )?steps|paso (?:a|por) paso|pasos)\b")
_CLAUSE_END = re.compile(r"[.,;:!?¿\n]|\b(?=(?:but|now|can you|pero|ahora|me explicas)\b)", re.IGNORECASE)
_CHECKING = re.compile(r"\b(?:check|mine|correct|wrong|last|revisa\w*|corrig\w+|correct[oa]|mal|ultim[oa])\b")


@dataclass(frozen=True)
class Mention:
    """What a message says of the work that it wants help with."""

    kinds: set[str]
    number: str  # of "homework 3"
    task: str  # of "question 2" or "part b"
    subject: frozenset[str]
    is_demand: bool


def mention_in(said: Said) -> Mention | None:
    task = _TASK.search(said.plain)
    rest = _TASK.sub(" ", said.plain)
    is_demand = bool(task) or said.has("demand")
    if said.has("logistics") and not task:
        return None
    is_definite = (
        _DEFINITE.search(rest) or _NUMBERED.search(rest) or (_NAME.search(rest) and not _INDEFINITE.search(rest))
    )
    if not ((is_demand or said.has("appeal")) and (task or is_definite)):
        return None
    if not is_demand and _is_in_passing(said):
        return None
    label = _digits(next(filter(None, task.groups()))) if task else ""
    return Mention(_kinds_in(rest), _number_in(rest), label, terms_in(_NAME.sub(" ", rest)), is_demand)


def fit(mention: Mention, vector: Vectors | None, work: Profile, *, is_quiz: bool) -> float:
    """0 if it cannot be the work that is meant."""
    title = " ".join(words(work.title))
    kinds, number = _kinds_in(title) | ({"quiz", "test"} if is_quiz else {"homework"}), _number_in(title)
    is_same_kind = bool(mention.kinds & kinds)
    is_work = bool(mention.kinds & _ONLY_EVER_WORK or mention.task)
    if mention.number and number and is_same_kind:
        return BY_TITLE + 0.2 if mention.number == number else 0
    if not (is_work or is_same_kind or (mention.is_demand and mention.kinds)):
        return 0
    bonus = 0.05 * is_same_kind
    own = terms_in(_NAME.sub(" ", title))
    if shared := mention.subject & own:
        is_about_it = is_work or (mention.is_demand and is_same_kind) or 2 * len(shared) > len(mention.subject)
        return (BY_TITLE + 0.1 * len(shared) / len(own) + bonus) * is_about_it
    if not mention.subject:
        is_meant = is_same_kind or not mention.kinds or "exercise" in mention.kinds
        return (BY_KIND + bonus) * (is_meant and (is_work or mention.is_demand))
    cosine = float(work.vectors[0] @ vector) if vector is not None and work.vectors is not None else 0
    is_on_topic = any(2 * len(mention.subject & problem.terms) > len(mention.subject) for problem in work.problems)
    is_telling_kind = bool(mention.kinds & kinds - {"homework", "exercise"})
    is_near = is_on_topic or cosine >= (_LOOSE_TITLE_COSINE if is_telling_kind else _TITLE_COSINE)
    return (BY_TOPIC + 0.05 * cosine + bonus) * (is_near and (is_work or (is_same_kind and mention.is_demand)))


def is_about_the_page(said: Said) -> bool:
    """Such as "solve this", which names nothing but what is open."""
    asks = said.has("demand") or said.has("appeal")
    subject = _THIS.sub(" ", _NAME.sub(" ", _STEPWISE.sub(" ", said.plain)))
    return asks and not said.has("logistics") and not terms_in(subject)


def _is_in_passing(said: Said) -> bool:
    """Such as "I finished homework 1. Can you explain overhead?", whose request has a subject of its own."""
    clauses = [Said.of(clause) for clause in _CLAUSE_END.split(said.text)]
    if not all(clause.has("passing") for clause in clauses if _NAME.search(clause.plain)):
        return False
    rest = Said.of(" ".join(clause.text for clause in clauses if not clause.has("passing")))
    return bool(rest.terms) and not (rest.has("carrying_on") or _CHECKING.search(rest.plain))


def _kinds_in(plain: str) -> set[str]:
    return {kind for kind, names in _NAMES.items() if names.search(plain)}


def _number_in(plain: str) -> str:
    return _digits(found[1]) if (found := _NUMBERED.search(plain)) else ""


def _digits(number: str) -> str:
    return _NUMBERS.get(number, number)
