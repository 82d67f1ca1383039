"""A mathematical problem, and what code made of it."""

from dataclasses import dataclass
from enum import StrEnum


class Operation(StrEnum):
    SOLVE = "solve"
    SIMPLIFY = "simplify"
    EVALUATE = "evaluate"
    DIFFERENTIATE = "differentiate"
    INTEGRATE = "integrate"
    FACTOR = "factor"
    EXPAND = "expand"
    CHECK = "check"  # whether an equality holds


class Failure(StrEnum):
    UNREADABLE = "unreadable"
    UNDEFINED = "undefined"  # such as a division by zero
    UNSOLVED = "unsolved"  # no result, or one that failed its check
    TOO_SLOW = "too_slow"
    TOO_LARGE = "too_large"


@dataclass(frozen=True)
class Problem:
    operation: Operation
    expression: str
    variable: str = ""
    bounds: tuple[str, str] | None = None  # of a definite integral
    decimal_comma: bool = False  # settles what "2,400" and "2.400" mean
    order: int = 1  # of a derivative


@dataclass(frozen=True)
class Calculation:
    problem: str = ""  # as it was read
    result: str = ""  # of an equality, its left side; empty for an equation that is always or never true
    latex: str = ""  # of the result
    approximation: str = ""  # in decimals, where the result is not
    holds: bool | None = None  # of an equality that was checked, or an equation that is always or never true
    values: tuple[tuple[str, float], ...] = ()  # of the unknowns, or of an equality's "left" and "right"
    failure: Failure | None = None
