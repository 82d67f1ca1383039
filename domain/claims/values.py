"""Whether the amounts and moments of two claims can both be right."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from math import isclose

from domain.claims.numbers import Amount
from domain.claims.tokens import Value
from domain.moments import Moment

MOMENT_KINDS = frozenset({"date", "weekday", "time of day"})

_CONVERTED = ("percent", "time", "months", "length", "mass", "volume")  # a bare number could be in any of their units
_ROUGHLY = 0.1
_ROUNDING = 0.03  # 9.8 is 9.81 rounded, but 2 hours is not 2.4
_MINUTES_A_DAY = 24 * 60


def kind_of(value: Value) -> str:
    if isinstance(value, Amount):
        return value.unit
    moment = next(iter(value))
    return "weekday" if moment.weekday is not None else "time of day" if moment.minute is not None else "date"


def differing_kinds(first: Sequence[Value], second: Sequence[Value]) -> dict[str, int]:
    """For each kind of value that both give, how many differ. One side may give more: "Monday and Friday"."""
    ours, theirs = _by_kind(first), _by_kind(second)
    for bare, other in [(ours, theirs), (theirs, ours)]:
        # "The word limit is 1,500" leaves out the unit of "2,000 words".
        unmatched = other.keys() - bare.keys() - MOMENT_KINDS
        if "" in bare and "" not in other and len(unmatched) == 1 and (unit := unmatched.pop()) not in _CONVERTED:
            bare[unit] = bare.pop("")
    counts = {
        kind: min(_unmatched(ours[kind], theirs[kind]), _unmatched(theirs[kind], ours[kind]))
        for kind in ours.keys() & theirs.keys()
    }
    return {kind: count for kind, count in counts.items() if count}


def _by_kind(values: Sequence[Value]) -> dict[str, list[Value]]:
    grouped = defaultdict(list)
    for value in values:
        grouped[kind_of(value)].append(value)
    return grouped


def _unmatched(values: list[Value], others: list[Value]) -> int:
    return sum(not any(_agree(value, other) for other in others) for value in values)


def _agree(first: Value, second: Value) -> bool:
    if isinstance(first, Amount) and isinstance(second, Amount):
        return any(_fits(first, a, second, b) for a, b in product(first.readings, second.readings))
    if isinstance(first, Amount) or isinstance(second, Amount):
        return False
    return any(_coincide(a, b) for a, b in product(first, second))


def _fits(first: Amount, a: float, second: Amount, b: float) -> bool:
    if "roughly" in (first.bound, second.bound):
        return isclose(a, b, rel_tol=_ROUGHLY)
    if abs(a - b) <= max(first.precision, second.precision) / 2 and isclose(a, b, rel_tol=_ROUNDING):
        return True
    if first.bound == second.bound:  # two limits of one kind are two different rules
        return False
    lower, higher = (first, second) if a < b else (second, first)
    return lower.bound == "least" or higher.bound == "most"


def _coincide(first: Moment, second: Moment) -> bool:
    if first.minute is not None and second.minute is not None:
        return abs(first.minute - second.minute) in (0, _MINUTES_A_DAY - 1)  # 23:59 is midnight
    return all(a == b for a, b in zip(first, second, strict=True) if a is not None and b is not None)
