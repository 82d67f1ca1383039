import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.exercises import (
    Answer,
    Exercise,
    Kind,
    Response,
    choice,
    mark,
    matching,
    read_late_response,
    read_response,
    true_false,
)
from domain.vocabulary import Language


def options(*texts, right=(1,), stem="Which is overhead?"):
    credits = [1 / len(right) if place in right else 0 for place in range(len(texts))]
    answers = [
        Answer(value=text, credit=credit, feedback=f"On {text}") for text, credit in zip(texts, credits, strict=True)
    ]
    return choice(stem, answers, multiple=len(right) > 1, shuffle=False)


def short(*values, stem="Price minus variable cost is the ... margin.", **more):
    answers = [value if isinstance(value, Answer) else Answer(value=value) for value in values]
    return Exercise(kind=Kind.SHORT, stem=stem, answers=answers, **more)


def numerical(value, tolerance=0, **more):
    return Exercise(kind=Kind.NUMERICAL, stem="How many?", answers=[Answer(value=value, tolerance=tolerance)], **more)


def score(exercise, message):
    response = read_response(exercise, message)
    return response and mark(exercise, response).score


SINGLE = options("Flour", "Factory rent", "Packaging")
SEVERAL = options("Rent", "Wood", "Salary", "Nails", right=(0, 2))
FALSE = true_false("Rent is variable.", False, Language.ENGLISH)
PAIRS = matching("Match.", [("Spain", "Madrid"), ("Peru", "Lima"), ("", "Quito")])
EVERY_KIND = [SINGLE, SEVERAL, FALSE, PAIRS, short("*rent*", Answer(value="*", credit=0)), numerical("5")]


def test_an_option_is_picked_by_label_place_or_text():
    right = (
        "b|B)|(b)|b.|b?|la b|option B|la opción b|the second one|La segunda|2|factory rent|The factory rent.|rent"
        "|b) Factory rent|I think it's b"
        "|creo que es la b|is it b?|¿la b?|b, because it is shared|b, it cannot be traced"
    )
    assert [message for message in right.split("|") if score(SINGLE, message) != 1] == []
    assert [score(SINGLE, message) for message in ("a", "la a", "the last one", "Flour")] == [0, 0, 0, 0]
    for unclear in ("a or b", "a and b", "d", "a) Factory rent", "not b", "a, no wait b", "rent?", "b, or maybe c"):
        assert score(SINGLE, unclear) is None, unclear


def test_an_option_that_is_a_number_or_code_is_picked_by_its_text():
    assert [score(options("2", "$1,200", "3"), typed) for typed in ("2", "1200", "1", "b")] == [0, 1, None, 1]
    assert [score(options("`=`", "`==`", "`!=`"), typed) for typed in ("=", "==", "!=")] == [0, 1, 0]
    assert score(options("Not a fixed cost", "Wages"), "fixed cost") is None
    assert [score(options("si", "sí"), typed) for typed in ("si", "Sí")] == [0, 1]


def test_several_options_earn_partial_credit_and_ticking_everything_earns_nothing():
    for message in (
        "a, c",
        "a and c",
        "A y C",
        "c a",
        "ac",
        "rent and salary",
        "la a y la c",
        "the first and the third",
    ):
        assert score(SEVERAL, message) == 1, message
    assert [score(SEVERAL, message) for message in ("a", "a, b, c", "all of them", "b")] == [0.5, 0.5, 0, 0]
    assert mark(SEVERAL, read_response(SEVERAL, "a b")).feedback == "On Wood"
    assert mark(SINGLE, Response(options=[option.id for option in SINGLE.options])).score == 0


def test_ids_and_order_do_not_depend_on_the_key():
    first, second = ([Answer(value=text, credit=text == right) for text in "xyz"] for right in "xz")

    assert choice("Which?", first).options == choice("Which?", second[::-1]).options


def test_true_or_false_in_both_languages():
    for message in ("false", "F", "Falso.", "no", "b", "I think it's false", "es falso", "No, it is fixed", "not true"):
        assert score(FALSE, message) == 1, message
    assert {score(FALSE, message) for message in ("true", "verdadero", "sí", "V", "yes!", "a")} == {0}
    assert {
        score(FALSE, message) for message in ("no, explain it", "no sé", "true or false?", "no, I want to stop")
    } == {None}


def test_pairs_are_read_in_many_forms():
    madrid, lima = (PAIRS.labels[PAIRS.pairs[prompt.id]] for prompt in PAIRS.prompts)

    for form in ("1-{}, 2-{}", "1{} 2{}", "1: {}\n2: {}", "{}, {}", "{}-1 y {}-2", "1) {}; 2) {}."):
        assert score(PAIRS, form.format(madrid, lima)) == 1, form
    assert score(PAIRS, "Spain - Madrid, peru: lima") == 1
    assert score(PAIRS, "1-Madrid, 2-Quito") == 0.5
    assert score(PAIRS, "1-a, 1-b") is None


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        (
            "contribution",
            "Contribution.|I think it's contribution|the contribution margin|is it contribution?|“contribution”",
            "gross|sales tax|net?",
        ),
        ("función", "FUNCION|una función|creo que es la funcion|¿función?", "variable"),
        ("the break-even point", "break even point|Breakeven  point!|a break-even point", "break"),
        ("len()", "len|`len()`|len( )", "length"),
        ("!=", "!=|es !=|!=.", "=|=="),
        ("C++", "c++", "C|C#"),
        ("-1", "-1|−1", "1"),
        ("[20, 30]", "[20,30]", "[2030]"),
        ("fix*cost*", "fixed costs|the fixed cost", "cost fixed"),
        (r"2\*x", "2 * x", "2yx"),
        ("help", "help|Help!", "dir"),
        ("is", "is|it's is", "in"),
        ("a", "a|A.", "b"),
    ],
)
def test_a_short_answer_is_marked_by_what_it_says(key, right, wrong):
    assert {typed: score(short(key), typed) for typed in right.split("|")} == dict.fromkeys(right.split("|"), 1)
    assert {typed: score(short(key), typed) for typed in wrong.split("|")} == dict.fromkeys(wrong.split("|"), 0)


def test_a_bank_can_demand_case_or_foresee_a_missing_accent():
    assert [score(short("None", case_sensitive=True), typed) for typed in ("It's None.", "none")] == [1, 0]
    assert [score(short("él", Answer(value="el", credit=0.5)), typed) for typed in ("Él", "el")] == [1, 0.5]


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        (
            "1200",
            "1200|1,200|1.200|1 200|$1,200.00|1.200,00 €|1200 units|about 1200.|1.2k|1.2e3"
            "|4800 / 4 = 1200|1200?|the break-even point is 1200|son 1200 tazas",
            "1,2|120|-1200|12,00",
        ),
        ("1.2", "1,2|1.20|6/5|1 1/5|creo que es 1,2", "12|1200"),
        ("0.5", ".5|0,500|½|1/2|50%|50 por ciento", "500|50"),
        ("62.5", "62,5 %|62.5 percent", "6.25"),
        ("-3", "-3|−3|minus three|-$3", "3"),
        ("10", "ten|diez|10 m2|10, because 0+1+2+3+4", "100"),
        ("0.00012", "1.2 x 10^-4|1,2e-4", "0"),
    ],
)
def test_a_number_is_marked_by_its_value(key, right, wrong):
    assert {typed: score(numerical(key), typed) for typed in right.split("|")} == dict.fromkeys(right.split("|"), 1)
    assert {typed: score(numerical(key), typed) for typed in wrong.split("|")} == dict.fromkeys(wrong.split("|"), 0)


def test_tolerance_includes_its_ends_and_units_are_converted():
    assert [score(numerical("18", 0.1), typed) for typed in ("17,9", "18.1", "18.11")] == [1, 1, 0]
    metres = numerical("1.5", units={"m": 1, "cm": 100}, unit_penalty=0.25)
    assert [score(metres, typed) for typed in ("1,5 m", "150cm", "1.5", "1.5 cm")] == [1, 1, 0.75, 0]
    assert {
        score(numerical("5"), typed) for typed in ("5 or 6", "chapter 5", "1/0", "why 5?", "the price is 5?", "1e999")
    } == {None}


@pytest.mark.parametrize("exercise", EVERY_KIND, ids=lambda exercise: exercise.kind)
def test_a_question_or_a_request_is_not_an_answer(exercise):
    messages = (
        "what does overhead mean?|is it the same as rent?|no entiendo|hint please|I don't know|skip"
        "|¿qué es rent?|thanks"
        "|explain rent|give me 5 more|when is the exam|una pista|ok|what is a fixed cost|quiz me on unit 5"
        "|???|🙂| "
        "|a hint|is rent a fixed cost?|can you explain option b|no lo sé|¿me das un ejemplo?|I feel like giving up"
    )
    assert [message for message in messages.split("|") if read_response(exercise, message)] == []


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("ab1 0,.-/e*?¿`'()=%½٣²\n", max_size=12) | st.text(max_size=20))
def test_any_text_gets_a_mark_within_bounds(text):
    for exercise in EVERY_KIND:
        assert 0 <= mark(exercise, read_response(exercise, text) or Response(text=text)).score <= 1


@pytest.mark.parametrize(
    ("key", "right", "unread"),
    [
        ("str", "es de tipo str|<class 'str'>", "not str|no es str|str o int|int, str, float|str/int"),
        ("append", "con el metodo append|se usa append|con .append()", "append or insert|sin append"),
        ("break", "con break|creo q es break", "espera un momento|line break"),
        (
            "margin of safety",
            "that would be the margin of safety, right?|we call that the margin of safety|margin of saftey",
            "margin of safety ratio|hmm let me think|brb|fixed costs pls|fixed costs please",
        ),
        ("NameError", "NameError: name 'presio' is not defined|da un NameError", "NameError: or TypeError"),
        ("cost", "we call it a cost", "variable cost|cost of price"),
        ("contribution", "contribusion", "contributions tax"),
    ],
)
def test_a_term_counts_inside_a_sentence_and_in_doubt_nothing_is_marked(key, right, unread):
    exercise = short(key, Answer(value="*", credit=0), stem="What is price less variable outlay?")

    assert [typed for typed in right.split("|") if score(exercise, typed) != 1] == []
    assert [typed for typed in unread.split("|") if score(exercise, typed) is not None] == []


def test_a_typo_is_not_forgiven_in_a_short_or_exact_key_or_when_it_spells_another_answer():
    assert score(short("list"), "last") == 0
    assert score(short("NameError", case_sensitive=True), "NameEror") == 0
    assert score(short("absorption", Answer(value="adsorption", credit=0)), "adsorption") == 0


def test_an_option_or_a_verdict_is_read_inside_a_sentence():
    costs = options("Flour for bread", "Insurance on the premises", "Boxes")
    loops = options("Un bucle `for`", "Un bucle `while`", "Un `if`")

    assert {score(costs, typed) for typed in ("insurance", "the insurance one", "I would go with b")} == {1}
    assert [score(costs, typed) for typed in ("not insurance", "b or c", "flour")] == [None, None, 0]
    assert [score(loops, typed) for typed in ("usaria un while", "usaría un for", "un bucle")] == [1, 0, None]
    assert {score(FALSE, typed) for typed in ("yes it does", "of course", "claro que sí")} == {0}
    assert {score(FALSE, typed) for typed in ("no it isn't", "of course not", "claro que no")} == {1}


def test_a_number_is_read_inside_a_sentence():
    mugs = numerical("1200").model_copy(update={"stem": "A mug is $10. How many mugs must they sell?"})
    right = (
        "you need 1200 mugs|I think you need to sell 1,200 mugs|margin is 4 so 1200 mugs|1200 i guess but not sure"
        "|1200 (4800 over 4)|I need 1200"
    )

    assert [typed for typed in right.split("|") if score(mugs, typed) != 1] == []
    assert score(mugs, "you need to sell 900 mugs") == 0
    assert {
        score(mugs, typed) for typed in ("not 1200", "one sec", "I need 5 minutes", "100 dozen", "a mug is 10 dollars")
    } == {None}
    assert score(numerical("4"), "se repite 4 veces: 2,3,4,5") == 1
    assert [score(numerical(key), "10 cents") for key in ("0.1", "10")] == [1, None]


def test_after_other_talk_only_what_the_key_foresees_is_an_answer():
    term = short("contribution", Answer(value="gross", credit=0))

    assert all(
        read_late_response(*late) for late in [(term, "gross"), (FALSE, "true"), (SINGLE, "a"), (SINGLE, "rent")]
    )
    assert not any(read_late_response(*late) for late in [(term, "cash count"), (FALSE, "yes"), (FALSE, "no, it is")])
