"""From what a student types to a result, and from what a model writes to a verdict on its sums."""

import pytest

from agents.technical.spotting import problem_in
from domain.maths import Failure, Operation, Problem
from domain.vocabulary import Language
from orchestrator.tutor.verifying import Checks, Verifier
from toolbox.builtin.maths import calculate, calculate_all
from toolbox.sandbox import Limits

ENGLISH = {
    "Solve 3x − 4 = 11": "x = 5",
    "solve 3x-4=11 pls": "x = 5",
    "3x - 4 = 11": "x = 5",
    "Can you solve 3x - 4 = 11 for x? I keep getting it wrong.": "x = 5",
    "I need to solve 3x - 4 = 11, step by step": "x = 5",
    "How do I solve $3x - 4 = 11$?": "x = 5",
    "Solve for y: 2y + 6 = 0": "y = -3",
    "find x if 2(x+1) = 10": "x = 4",
    "solve x² − 5x + 6 = 0": "x = 2; x = 3",
    "solve x squared minus 4 equals 0": "x = -2; x = 2",
    "Solve 2x + y = 7 and x - y = 2": "x = 3, y = 1",
    "solve the system:\n2x + y = 7\nx - y = 2": "x = 3, y = 1",
    r"Solve \(\frac{x}{2} + 1 = 4\)": "x = 6",
    "what is 15% of 2,400": "360",
    "What's 15 percent of $2,400?": "360",
    "12 × 7 ÷ 4": "21",
    "what is 12 x 7": "84",
    "calculate 8400/(45-17)": "300",
    "what is 5!": "120",
    "what is 1 1/2 + ¼": "1.75",
    "what is the square root of 144?": "12",
    "evaluate 2x + 1 at x = 3": "7",
    "What is the derivative of x^3 + 2x?": "3*x^2 + 2",
    "differentiate f(x) = sin(x) with respect to x": "cos(x)",
    "d/dx e^(2x)": "2*exp(2*x)",
    "second derivative of x^4": "12*x^2",
    "integrate 2x dx": "x^2 + C",
    "integral of x^2 from 0 to 3": "9",
    "factor x^2 - 9": "(x - 3)*(x + 3)",
    "expand (x+1)²": "x^2 + 2*x + 1",
    "can u solve 3x - 4 = 11 for x pls": "x = 5",
    "I got x=4 for 3x-4=11, is that right?": "x = 5",
    "3x - 4 = 11, I got x = 4. Is that correct?": "x = 5",
    "simplify 6/8": "3/4",
    "Is 7 × 8 = 54?": "56",
}
SPANISH = {
    "Resuelve 3x − 4 = 11": "x = 5",
    "¿Cómo resuelvo la ecuación 1,5x + 2 = 8?": "x = 4",
    "Resuelve 2x = 4 y explícame cada paso": "x = 2",
    "resuelve el sistema 2x + y = 7 y x - y = 2": "x = 3, y = 1",
    "me da x = 4 en 3x - 4 = 11, ¿está bien?": "x = 5",
    "necesito resolver 3x - 4 = 11 porfa": "x = 5",
    "Despeja x en 2x + 6 = 0": "x = -3",
    "¿Cuánto es el 15 % de 2.400?": "360",
    "cuánto da 3/4 entre 2/3": "1.125",
    "1/2 ÷ 1/4": "2",
    "cuanto es 2,5 por 4": "10",
    "calcula 1.234,5 + 0,5": "1235",
    "¿Cuál es la derivada de x² + sen(x)?": "2*x + cos(x)",
    "integral de 2x entre 0 y 2": "4",
}


def test_mathematics_is_understood_as_people_type_it():
    asked = {
        text: problem_in(text, language)
        for language, texts in ((Language.ENGLISH, ENGLISH), (Language.SPANISH, SPANISH))
        for text in texts
    }
    assert [text for text, problem in asked.items() if problem is None] == []

    results = [found.result for found in calculate_all([*asked.values()])]

    assert dict(zip(asked, results, strict=True)) == ENGLISH | SPANISH


@pytest.mark.parametrize(
    "message",
    [
        "What is a fixed cost?",
        "What is due on 12/03?",
        "12/03/2027",
        "3-4",
        "x = 5",
        "300",
        "15%",
        "what is 100%?",
        "what is 100 + 10%",
        "Explain chapters 3-4",
        "solve question 2",
        "Solve exercise 3-4 for me",
        "What is y = mx + b?",
        "what is 24/7 support",
        "What is a derivative?",
        "What is the factor of production number 2?",
        "How do I calculate a 10% margin?",
        "Fixed costs are 5,000 and the margin is 25 - 15. Calculate the break-even point.",
        "solve 2x = 4 mod 7",
        "I got 7/10 in the quiz",
        "¿Qué es el tema 2?",
        "Calcula el punto de equilibrio con precio = 45",
    ],
)
def test_other_messages_are_not_taken_for_a_calculation(message):
    assert problem_in(message, Language.ENGLISH) is None


def test_what_has_no_result_says_why():
    expected = {
        (Operation.EVALUATE, "1/0"): Failure.UNDEFINED,
        (Operation.EVALUATE, "(2 +"): Failure.UNREADABLE,
        (Operation.EVALUATE, "open('a').read()"): Failure.UNREADABLE,
        (Operation.EVALUATE, "9^9^5"): Failure.TOO_LARGE,
        (Operation.SOLVE, "cos(x) = x"): Failure.UNSOLVED,
    }

    assert [found.failure for found in calculate_all([Problem(*each) for each in expected])] == [*expected.values()]
    assert calculate("evaluate", "1+" * 600 + "1").failure is Failure.TOO_LARGE
    assert calculate_all([Problem(Operation.EVALUATE, "9^9^9")], Limits(seconds=1))[0].failure is Failure.TOO_SLOW


def test_equalities_and_equations_without_a_figure_for_an_answer():
    expected = {
        (Operation.CHECK, "(a+b)^2 = a^2 + 2ab + b^2"): True,
        (Operation.CHECK, "(a+b)^2 = a^2 + b^2"): False,
        (Operation.CHECK, "0.1 + 0.2 = 0.3"): True,
        (Operation.SOLVE, "x^2 + 1 = 0"): False,
        (Operation.SOLVE, "2(x+1) = 2x + 2"): True,
    }

    assert [found.holds for found in calculate_all([Problem(*each) for each in expected])] == [*expected.values()]


def test_right_rounded_and_partial_sums_are_left_alone():
    text = "\n".join(
        [
            "So 3x - 4 = 11, x + 2 * 3 = 10 and 3x = 11 + 4 = 15.",
            "10 / 3 = 3.33, 2 / 3 = 0.66, 1000 / 7 = 143 and 1000 / 7 ≈ 140.",
            "15 / 60 = 25% and 15 / 60 × 100 = 25%.",
            "$8,400 / ($45 - $17) = $8,400 / $28 = 300 units",
            "2.400 × 0,15 = 360 and 1 200 + 300 = 1 500",
            r"\(\frac{8400}{28} = 300\), and $$2 \times 3 = 6$$",
            "600,000 × 2 = 1.2 million",
            "A common mistake is 2 + 3 × 4 = 20.",
            "In binary, 1 + 1 = 10.",
            "sqrt(9 + 16) = 5, f(2 + 1) = 7, log 10 + 1 = 2 and 2 + 3 = 5x",
            "Profit = 40 units × 5 - 20 = 180",
            "Revenue - 200 - 100 = 50",
            "Step 1 - 4 × 2 = 8",
            "```text\n2 + 2 = 5\n```",
        ]
    )

    assert Verifier(Checks(maths=True), Language.ENGLISH).verified(text) == text


def test_wrong_sums_are_corrected_and_owned_up_to():
    mended = {
        "1. The margin is $45 - $17 = $38.": "1. The margin is $45 - $17 = $28.",
        "- 12 x 12 = **154** boxes": "- 12 x 12 = **144** boxes",
        r"\(\frac{8400}{28} = 320\)": r"\(\frac{8400}{28} = 300\)",
        r"$$7 \times 8 = 54$$": r"$$7 \times 8 = 56$$",
        "15% of 2,400 = 380": "15% of 2,400 = 360",
        "x = 15 / 3 = 4": "x = 15 / 3 = 5",
        "(so 15 / 60 = 20%)": "(so 15 / 60 = 25%)",
        "3(5) - 4 = 12": "3(5) - 4 = 11",
        "**2 + 2 = 5**": "**2 + 2 = 4**",
    }

    text, *remarks = Verifier(Checks(maths=True), Language.ENGLISH).verified("\n".join(mended)).split("\n\n")

    assert text.split("\n") == [*mended.values()]
    assert [("Corrected by code" in remark) for remark in remarks] == [True] * len(mended)
