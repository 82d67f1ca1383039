"""Dates, figures, mathematics and code, as people type them."""

import calendar
import re
import textwrap
from contextlib import suppress
from datetime import date
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from agents.technical.spotting import problem_in
from domain.figures import figures_in
from domain.maths import Operation
from domain.moments import Moment, calendar_dates, days_and_times, moments_known_from, readable, split_at_moments
from domain.pasted import replace_pasted
from domain.programs import python_in
from domain.vocabulary import Language
from tests.fuzzing.inputs import jumbles, phrases, seeded
from toolbox.builtin.confined.notation import Unreadable, as_python, tidy

MESES = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
SIGNS = ["1", "20", "000", ".", ",", " ", "-", "+", "/", "^", "=", "(", ")", "%", "x", "e", "½", "|", "$", "!", "\\"]
PROGRAM_LINES = [
    "total = 0",
    "print(total)",
    "import math",
    "for n in range(3):\n    total += n",
    "def f(a):\n\treturn a",
]


@seeded(50)
@given(st.dates(date(1990, 1, 1), date(2099, 12, 31)))
def test_a_date_is_the_same_however_it_is_spelt(day):
    d, m, y, month, mes = day.day, day.month, day.year, calendar.month_name[day.month], MESES.split()[day.month - 1]
    spellings = [f"{day}", f"{d} {month} {y}", f"{month} {d}, {y}", f"{d} de {mes} de {y}", f"**{d}-{month[:3]}-{y}**"]

    for spelling in [*spellings, f"{d}/{m}/{y}", f"{m:02}/{d:02}/{y}", f"{d}.{m}.{y}"]:
        known = moments_known_from(readable(f"Due {spelling}."))
        assert {Moment(y, m, d), Moment(weekday=day.weekday())} <= known, spelling


@seeded(40)
@given(st.times())
def test_a_time_is_the_same_on_either_clock(time):
    for spelling in f"{time:%H:%M}", f"{time:%I:%M %p}", f"{time:%I.%M%p}".lstrip("0"), f"{time:%H:%M:%S}":
        (readings,) = days_and_times(readable(f"It closes at {spelling}."))
        assert Moment(minute=time.hour * 60 + time.minute) in readings, spelling
        assert len(readings) == 1 or "M" not in spelling  # a bare 10:00 may be at night


@seeded(120)
@given(
    jumbles("may ", "march ", "first ", "de ", "the ", "on ", "th", "0", "1", "31", "2026", "-", "/", ":", " pm", " ")
)
def test_any_moment_that_is_found_is_on_the_calendar_and_the_clock(typed):
    text = readable(typed)

    for moment in frozenset().union(*calendar_dates(text), *days_and_times(text)):
        assert moment.month in (None, *range(1, 13))
        assert moment.day in (None, *range(1, 32))
        assert moment.minute is None or 0 <= moment.minute < 24 * 60
    kept = [re.escape(part) if isinstance(part, str) else ".+" for part in split_at_moments(text)]
    assert re.fullmatch("".join(kept), text)


@seeded(50)
@given(st.integers(0, 10**11), st.sampled_from(["", ".5", ".25", ".07"]))
def test_a_figure_is_the_same_however_its_digits_are_grouped(whole, decimals):
    english = f"{whole:,}{decimals}"
    spanish = english.translate(str.maketrans(",.", ".,"))

    for spelling in english, spanish, english.replace(",", " "), spanish.replace(".", "\u202f"), f"{whole}{decimals}":
        (figure,) = figures_in(f"It costs ${spelling}.")
        assert float(f"{whole}{decimals}") in figure, spelling


@seeded(100)
@given(jumbles(*SIGNS, "k", "mil ", "million ", "a ", "half ", "y ", "media ", "hora ", "and ", "two "))
def test_the_figures_of_any_text_are_sizes_whatever_its_case(text):
    assert all(0 <= value < float("inf") for figure in figures_in(text) for value in figure)
    assert figures_in(text.upper()) == figures_in(text)


def _combined(left, sign, right):
    value = {"+": left[1] + right[1], "-": left[1] - right[1], "*": left[1] * right[1]}[sign]
    return f"({left[0]} {sign} {right[0]})", value


numbers = st.builds(lambda n, over: (f"{n / over:,.2f}", Fraction(n, over)), st.integers(0, 10**7), st.just(100))
terms = st.recursive(numbers, lambda term: st.builds(_combined, term, st.sampled_from("+-*"), term), max_leaves=4)


@seeded(40)
@given(terms, terms, st.sampled_from(Language), st.sampled_from(["*-", "×−", "·–"]))
def test_a_sum_keeps_its_value_in_either_languages_notation(left, right, language, signs):
    typed, value = _combined(left, "*", right)
    typed = typed[1:-1].translate(str.maketrans("*-,.", signs + (".," if language is Language.SPANISH else ",.")))

    problem = problem_in(f"Calculate {typed}", language)

    assert problem.operation is Operation.EVALUATE
    assert eval(as_python(tidy(problem.expression, problem.decimal_comma)), {"Rational": Fraction}) == value


@seeded(150)
@given(jumbles(*SIGNS, "sin", "sqrt", "log", "_", "'", "os", "\\frac{", "}", "{", "π", "⁻", ";", most=8), st.booleans())
def test_only_numbers_letters_and_known_functions_reach_the_calculator(typed, decimal_comma):
    allowed = r"\(Rational\('[\d.]+'\)\)|\(Symbol\('[A-Za-z]', real=True\)\)|sin|cos|sqrt|log10|Abs|pi|oo|E|[-+*/()! ]"

    with suppress(Unreadable):
        assert re.sub(allowed, "", as_python(tidy(typed, decimal_comma))) == ""


@seeded(120)
@given(
    st.sampled_from(["", "solve ", "integrate ", "derivada de ", "calculate ", "factor "]),
    jumbles(*SIGNS, ";", " and ", " y ", " for x", " from 0 to 1", "d/dx", "f(x)=", "y=", most=8),
)
def test_a_problem_that_is_spotted_has_something_to_work_on(verb, typed):
    problem = problem_in(verb + typed, Language.ENGLISH)

    assert problem is None or problem.expression.strip()


@seeded(100)
@given(jumbles("```", "`", "why ", "x", " = ", "f(", ");", "ValueError: ", "import os", "www.a.example ", "-", " "))
def test_pasted_pieces_neither_overlap_nor_lose_a_character(text):
    assert replace_pasted(text, str) == text
    assert re.fullmatch(r"[^«»]*(?:«[^«»]+»[^«»]*)*", replace_pasted(text, "«{}»".format))


@seeded(40)
@given(st.lists(st.sampled_from(PROGRAM_LINES), min_size=1, max_size=4), phrases(2), st.sampled_from(["\n", "\r\n"]))
def test_a_program_is_found_whole_however_it_was_pasted(lines, words, ending):
    program = "\n".join([*lines, "print(1)"])

    for pasted in program, textwrap.indent(program, "  "), f"```python\n{program}\n```", f"~~~\n{program}\n~~~":
        assert python_in(f"{words}?\n{pasted}\n{words}".replace("\n", ending)) == program
