"""Reading a verdict clause by clause. A wrong reward misleads the policy and a missed one does not: doubt gives 0."""

import re
from enum import Enum, auto

from rl.keywords.clauses import Clause, split_clauses
from rl.keywords.phrases import phrase


class Says(Enum):
    COMPLAINT = auto()  # plainly about the answer: "your code fails"
    TROUBLE = auto()  # about the answer unless something else is in view: "it doesn't work"
    SUCCESS = auto()  # "now I get it"
    COURTESY = auto()  # "thanks", "great": may be mere manners
    FILLER = auto()
    OTHER = auto()


def keyword_reward(text: str) -> int:
    """+1 if the message approves of the previous answer, -1 if it faults it, otherwise 0."""
    clauses = split_clauses(text)
    said = [_read(clause) for clause in clauses]
    if _trouble_lies_elsewhere(clauses, said):
        said = [Says.OTHER if says is Says.TROUBLE else says for says in said]

    last_fault = max(_last(said, Says.COMPLAINT), _last(said, Says.TROUBLE))
    last_success = _last(said, Says.SUCCESS)
    if any(clause.has("{sarcasm}") for clause in clauses):
        return -1 if Says.COMPLAINT in said else 0
    if last_fault > last_success:
        return -1
    if last_fault >= 0:  # "I was lost, but now I get it" overturns the fault; otherwise the message says both
        return int(any(clause.has("{turnaround}") for clause in clauses[last_fault + 1 : last_success + 1]))
    return int(last_success >= 0 or _courtesy_is_meant(clauses, said))


def _last(said: list[Says], kind: Says) -> int:
    return max((index for index, says in enumerate(said) if says is kind), default=-1)


def _read(clause: Clause) -> Says:
    if clause.has("{no_verdict}"):
        return Says.OTHER
    if _asserts(clause, "{understatement}"):
        return Says.SUCCESS
    if _asserts(clause, "{complaint}") or clause.has("{rhetorical_complaint}"):
        return Says.COMPLAINT
    if _asserts(clause, "{trouble}") or _amounts_to(clause, "{trouble_alone}"):
        return Says.TROUBLE
    for says, anywhere, alone in (
        (Says.SUCCESS, "{success}", "{success_alone}"),
        (Says.COURTESY, "{thanks}", "{praise_alone}"),
    ):
        if _asserts(clause, anywhere) or _amounts_to(clause, alone):
            return says
    return Says.FILLER if _is_filler(clause.text) else Says.OTHER


def _asserts(clause: Clause, notation: str) -> bool:
    """Whether the clause states such a phrase, rather than denying, supposing or asking it."""
    match = phrase(notation).search(clause.text)
    if match is None:
        return False
    before = clause.text[: match.start()]
    if clause.is_question and match.end() == len(clause.text) and not _is_filler(before):
        return False
    is_asked = phrase("[{filler}] [{filler}] {question_opener}").match(before)
    return not (is_asked or phrase("{supposing} | {negation} [_] $").search(before))


def _amounts_to(clause: Clause, notation: str) -> bool:
    """Whether such a phrase is all that the clause says: "perfect" but not "perfect competition"."""
    match = phrase(f"{notation} ({{filler}} | $ | {{next_request}} | {notation})").search(clause.text)
    if match is None or not _is_filler(clause.text[: match.start()]):
        return False
    rest = phrase(notation).sub("", clause.text[match.start() :])
    request = phrase("{next_request}").search(rest)
    if request:
        return _is_filler(rest[: request.start()])
    return _is_filler(rest) and not clause.is_question


def _is_filler(text: str) -> bool:
    return not re.search(r"\w", phrase("{filler}").sub("", text))


def _trouble_lies_elsewhere(clauses: list[Clause], said: list[Says]) -> bool:
    """In the student's own work, the platform or the course at large, and the tutor is not named."""
    if Says.TROUBLE not in said or any(clause.has("{tutors_work}") for clause in clauses):
        return False
    before = clauses[: said.index(Says.TROUBLE)]
    sets_another_scene = any(
        says is Says.OTHER and clause.has("{own_attempt}") for clause, says in zip(before, said, strict=False)
    )
    return sets_another_scene or any(clause.has("{elsewhere}") for clause in clauses)


def _courtesy_is_meant(clauses: list[Clause], said: list[Says]) -> bool:
    """Thanks that close a request are paid in advance, and thanks before a "but" only soften it."""
    if Says.COURTESY not in said:
        return False
    first = said.index(Says.COURTESY)
    if any(clause.is_question or clause.has("{request}") for clause in clauses[:first]):
        return False
    if Says.OTHER in said[:first] and not clauses[first].has("{thanks}"):
        return False
    return not any(clause.opens_with("{contrast}") or clause.has("{elsewhere_upset}") for clause in clauses[first:])
