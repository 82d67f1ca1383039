"""Reading a verdict clause by clause. A wrong reward misleads the policy and a missed one does not: doubt gives 0."""

from rl.keywords.clauses import Clause, split_clauses
from rl.keywords.phrases import phrase
from rl.keywords.says import Says, asserts, read_clause


def keyword_reward(text: str) -> int:
    """+1 if the message approves of the previous answer, -1 if it faults it, otherwise 0."""
    clauses = split_clauses(text)
    said = _settle_blame(clauses, [read_clause(clause) for clause in clauses])

    last_fault = max(_last(said, Says.COMPLAINT), _last(said, Says.TROUBLE))
    last_success = _last(said, Says.SUCCESS)
    if phrase("{sarcasm}").search("".join(clause.text for clause in clauses)):
        return -1 if Says.COMPLAINT in said else 0
    if last_fault > last_success:
        return -1
    if last_fault >= 0:  # "I was lost, but now I get it" overturns the fault; otherwise the message says both
        return int(any(clause.has("{turnaround}") for clause in clauses[last_fault + 1 : last_success + 1]))
    return int(last_success >= 0 or _courtesy_is_meant(clauses, said))


def _last(said: list[Says], kind: Says) -> int:
    return max((index for index, says in enumerate(said) if says is kind), default=-1)


def _settle_blame(clauses: list[Clause], said: list[Says]) -> list[Says]:
    """A failure counts against the tutor after "I ran your code", and not after "I wrote a loop"."""
    named = next((index for index, clause in enumerate(clauses) if clause.has("{tutors_work}")), None)
    if named is not None:
        return [
            Says.COMPLAINT if index >= named and says is Says.OTHER and asserts(clause, "{outcome}") else says
            for index, (clause, says) in enumerate(zip(clauses, said, strict=True))
        ]
    if Says.TROUBLE in said and _trouble_lies_elsewhere(clauses, said):
        return [Says.OTHER if says is Says.TROUBLE else says for says in said]
    return said


def _trouble_lies_elsewhere(clauses: list[Clause], said: list[Says]) -> bool:
    """In the student's own work, the platform or the course at large."""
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
    if Says.OTHER in said[:first] and not any(clause.has("{thanks}") for clause in clauses):
        return False
    return not any(clause.opens_with("{contrast}") or clause.has("{elsewhere_upset}") for clause in clauses[first:])
