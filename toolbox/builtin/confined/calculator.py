"""Answers each problem on standard input with a line of JSON. A result that can be checked another way is."""

import json
import re
import sys
from dataclasses import dataclass
from tokenize import TokenError
from typing import Any

import sympy
from notation import Unreadable, as_python, tidy  # type: ignore[import-not-found]  # beside this script
from sympy.parsing.sympy_parser import factorial_notation, parse_expr

Answer = dict[str, Any]

DIGITS = 8
LONGEST_RESULT = 1500  # characters
_RELATIONS = {"=": sympy.Eq, "<": sympy.Lt, ">": sympy.Gt, "<=": sympy.Le, ">=": sympy.Ge}


class Failed(Exception):
    pass


@dataclass
class Problem:
    operation: str
    text: str
    variable: str
    bounds: list[str]
    order: int

    def unknown(self, *expressions: Any) -> Any:
        names = {symbol.name for each in expressions for symbol in each.free_symbols}
        return sympy.Symbol(self.variable or ("x" if "x" in names else max(names, default="x")), real=True)


def read(text: str) -> Any:
    try:
        value = parse_expr(as_python(text), {"log10": lambda x: sympy.log(x, 10)}, (factorial_notation,))
    except (SyntaxError, TokenError, TypeError, IndexError) as error:
        raise Unreadable from error
    if not isinstance(value, sympy.Expr):
        raise Unreadable
    return defined(value)


def defined(value: Any) -> Any:
    if value.has(sympy.zoo, sympy.nan):
        raise Failed("undefined")
    return value


def sides(text: str) -> tuple[Any, str, Any]:
    parts = re.split(r"(<=|>=|[=<>])", text)
    if len(parts) not in (1, 3):
        raise Unreadable
    left, sign, right = parts if parts[1:] else (text, "=", "0")
    return read(left), sign, read(right)


def is_zero(value: Any) -> bool:
    return bool(value.equals(0))


def in_decimals(value: Any) -> str:
    if not (value.is_number and value.is_real) or value.is_Integer:
        return ""
    return format(float(value), f".{max(DIGITS, len(str(int(value))) + 2)}g")


def shown(value: Any, *, suffix: str = "") -> Answer:
    if defined(value).has(sympy.Integral, sympy.Derivative):
        raise Failed("unsolved")
    decimals = in_decimals(value)
    if decimals and value == sympy.Rational(decimals) and "e" not in decimals:
        return {"result": decimals, "latex": decimals}
    return {"result": plain(value) + suffix, "latex": latex(value) + suffix, "approximation": decimals}


def plain(value: Any) -> str:
    return str(value).replace("**", "^").replace("log(", "ln(")


def latex(value: Any) -> str:
    return str(sympy.latex(value, ln_notation=True))


def solve(problem: Problem) -> Answer:
    relations = [sides(part) for part in problem.text.split(";")]
    differences = [left - right for left, _, right in relations]
    unknown = problem.unknown(*differences)
    unknowns = sorted(set().union(*(each.free_symbols for each in differences)), key=str)
    if not re.search("[A-Za-z]", problem.text):
        raise Unreadable
    signs = {sign for _, sign, _ in relations}
    if len(relations) == 1 and not problem.variable and len(unknowns) < 2:
        found = sympy.solveset(_RELATIONS[signs.pop()](differences[0], 0), unknown, sympy.Reals)
        if not isinstance(found, sympy.FiniteSet):
            return solution_set(unknown, found)
        solutions = [{unknown: value} for value in sorted(found, key=lambda value: value.evalf())]
    elif signs != {"="} or any(each.has(sympy.sin, sympy.cos, sympy.tan) for each in differences):
        raise Failed("unsolved")  # `solve` would give only some of the solutions
    else:
        solutions = sympy.solve(differences, [unknown] if len(relations) == 1 else unknowns, dict=True)
    if not solutions:
        if len(relations) == 1 and (unknown not in unknowns or is_zero(differences[0])):
            raise Failed("unsolved")
        return {"holds": False}
    if not all(is_zero(difference.subs(solution)) for solution in solutions for difference in differences):
        raise Failed("unsolved")
    return listed(solutions)


def solution_set(unknown: Any, found: Any) -> Answer:
    if found in (sympy.EmptySet, sympy.Reals):
        return {"holds": found == sympy.Reals}
    if found.has(sympy.ConditionSet):
        raise Failed("unsolved")
    return {"result": f"{unknown} in {plain(found)}", "latex": rf"{unknown} \in {latex(found)}"}


def listed(solutions: list[dict[Any, Any]]) -> Answer:
    rows = [[(name, shown(value)) for name, value in solution.items()] for solution in solutions]
    pairs = [pair for solution in solutions for pair in solution.items()]

    def joined(form: str, between: str) -> str:
        return between.join(", ".join(f"{name} = {value[form]}" for name, value in row) for row in rows)

    rounded = [f"{name} ≈ {near}" for row in rows for name, value in row if (near := value.get("approximation"))]
    return {
        "result": joined("result", "; "),
        "latex": joined("latex", r";\quad ").replace(", ", r",\; "),
        "approximation": "; ".join(rounded),
        "values": [(str(name), float(value)) for name, value in pairs if value.is_number and value.is_real],
    }


def evaluate(problem: Problem) -> Answer:
    expression, *given = problem.text.split(";")
    value = read(expression).subs({name: value for name, _, value in map(sides, given)})
    if value.is_number and value.is_real is False and not value.is_infinite:
        raise Failed("undefined")
    return shown(sympy.simplify(value) if value.free_symbols else value)


def check(problem: Problem) -> Answer:
    if not re.search("[=<>]", problem.text):
        raise Unreadable
    left, sign, right = sides(problem.text)
    holds = (left - right).equals(0) if sign == "=" else _RELATIONS[sign](left, right)
    if holds not in (True, False):
        raise Failed("unsolved")
    values = [(name, float(side)) for name, side in (("left", left), ("right", right)) if side.is_comparable]
    return {**shown(sympy.expand(left)), "holds": bool(holds), "values": values}


def differentiate(problem: Problem) -> Answer:
    function = read(problem.text)
    return shown(sympy.diff(function, problem.unknown(function), problem.order))


def integrate(problem: Problem) -> Answer:
    function = read(problem.text)
    unknown = problem.unknown(function)
    if problem.bounds:
        return shown(sympy.integrate(function, (unknown, *map(read, problem.bounds))))
    primitive = sympy.integrate(function, unknown)
    if not is_zero(primitive.diff(unknown) - function):
        raise Failed("unsolved")
    real = (
        primitive.replace(sympy.log, lambda inner: sympy.log(abs(inner))) if function.is_rational_function() else None
    )
    return shown(primitive if real is None else real, suffix=" + C")


def rewrite(problem: Problem) -> Answer:
    before = read(problem.text)
    if problem.operation == "factor" and before.is_Integer and before > 1:
        primes = sympy.factorint(before, visual=True)
        return {"result": plain(primes), "latex": latex(primes)}
    after = {"simplify": sympy.simplify, "factor": sympy.factor, "expand": sympy.expand}[problem.operation](before)
    if not is_zero(after - before):
        raise Failed("unsolved")
    is_a_fraction = after.is_Rational and "." not in problem.text
    return {"result": plain(after), "latex": latex(after)} if is_a_fraction else shown(after)


def answer(asked: dict[str, Any]) -> Answer:
    operations = {each.__name__: each for each in (solve, evaluate, check, differentiate, integrate)}
    text = ""
    try:
        text, *bounds = (tidy(each, asked["decimal_comma"]) for each in (asked["expression"], *(asked["bounds"] or ())))
        if not re.fullmatch("[A-Za-z]?", asked["variable"]):
            raise Unreadable
        problem = Problem(asked["operation"], text, asked["variable"], bounds, asked["order"])
        found = operations.get(problem.operation, rewrite)(problem)
        if len(found.get("result", "")) > LONGEST_RESULT:
            raise Failed("too_large")
        return {"problem": text, **found}
    except Unreadable:
        return {"problem": text, "failure": "unreadable"}
    except Failed as failure:
        return {"problem": text, "failure": str(failure)}
    except Exception as error:  # SymPy says "I cannot" with many kinds of error
        is_huge = isinstance(error, MemoryError | OverflowError | RecursionError) or "Exceeds the limit" in str(error)
        return {"problem": text, "failure": "too_large" if is_huge else "unsolved"}


if __name__ == "__main__":
    for each in json.load(sys.stdin):
        sys.stdout.write(json.dumps(answer(each)) + "\n")
