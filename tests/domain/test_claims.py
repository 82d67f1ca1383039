import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.claims import contradiction, read, shared_topic, with_subjects


@pytest.mark.parametrize(
    ("spellings", "other"),
    [
        (["1,000", "1.000", "1 000", "1000", "one thousand", "a thousand", "mil"], "1,100"),
        (["2,500.50", "2.500,50", "2500.5"], "2,400"),
        (["235", "two hundred and thirty-five", "doscientos treinta y cinco"], "253"),
        (["2 million", "2,000,000", "dos millones"], "2 thousand"),
        (["40%", "40 %", "forty per cent", "cuarenta por ciento"], "45%"),
        (["90 minutes", "1.5 hours", "an hour and a half", "hora y media"], "2 h"),
        (["1,5 kg", "1500 g"], "15 kg"),
        (["$50", "50 dollars", "50 USD"], "$60"),
        (["9.8", "9.81"], "-9.8"),
        (["12 March 2027", "March 12th", "2027-03-12", "12/03/2027", "12 de marzo"], "19 March"),
        (["4 pm", "16:00", "a las cuatro de la tarde"], "4 am"),
        (["midnight", "23:59"], "noon"),
        (["Monday", "lunes"], "Friday"),
    ],
)
def test_values_are_compared_by_meaning(spellings, other):
    said = [f"The answer is {value}." for value in spellings]

    assert {contradiction(said[0], spelled) for spelled in said} == {0}
    assert {contradiction(spelled, f"The answer is {other}.") for spelled in said} == {1}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The exam is on 12 March.", "The exam has moved from 12 March to 19 March."),
        ("The exam is on 12 March.", "Hi everyone, remember that the exam is on 19 March, not 12 March."),
        ("Essays count for 30% and the exam for 70%.", "The exam is worth 30% of the grade."),
        ("The first assignment is due on 3 May.", "Assignment 1 must be handed in by May 5."),
        ("The exam is in room 204.", "The exam is in room 310."),
        ("The pass mark is 50%.", "You need at least 60% to pass."),
        ("Calculators are allowed in the exam.", "You may not use a calculator in the exam."),
        ("Unit cost falls as output grows.", "Unit cost rises as output grows."),
        ("Salt slows down fermentation.", "Salt speeds up fermentation."),
        ("Salt slows the reaction.", "Salt speeds the reaction up."),
        ("La sal acelera la fermentación.", "La sal ralentiza la fermentación."),
        ("Halves are rounded up.", "Halves are rounded down."),
        ("The total includes tax.", "The total leaves out tax."),
        ("The portfolio is due on 3 May.", "Heads up: the portfolio is due on 9 May."),
        ("The portfolio is due on 3 May.", "Don't forget: the portfolio is due on 9 May."),
        ("The exam is on 3 May.", "Good news: the exam is on 9 May."),
        ("The field trip is on 3 May.", "Unfortunately, the field trip is now on 9 May."),
        ("La memoria es para el 3 de mayo.", "Buenas noticias: la memoria es para el 9 de mayo."),
        ("Las tuplas son inmutables.", "Las tuplas son mutables."),
        ("La asistencia es obligatoria.", "Attendance is optional."),
    ],
)
def test_claims_that_cannot_both_be_true_contradict(first, second):
    assert contradiction(first, second) == contradiction(second, first) > 0.7


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Assignment 1 is due on 3 May.", "Assignment 2 is due on 10 May."),
        ("Salt slows down fermentation.", "Sugar speeds up fermentation."),
        ("Salt slows down fermentation.", "Salt does not speed up fermentation."),
        ("Biology: the exam is on 3 May.", "Physics: the exam is on 9 May."),
        ("Resit: the exam is on 3 May.", "The exam is on 9 May."),
        ("Group A has its lab on Monday.", "Group B has its lab on Friday."),
        ("The exam is on 12 March.", "The resit exam is on 19 June."),
        ("The quiz opens on 1 March.", "The quiz closes on 8 March."),
        ("There is no class on 3 March.", "There is no class on 10 March."),
        ("Essays have at least 1,000 words.", "Essays have at most 2,000 words."),
        ("Attendance is optional.", "Attendance is not required."),
        ("Fixed costs do not change with volume.", "Variable costs change with volume."),
        ("Some costs are traceable.", "Some costs are not traceable."),
        ("When the price rises, demand falls.", "When the price falls, demand rises."),
        ("Revenue is higher than cost.", "Cost is lower than revenue."),
        ("In 2019 the firm sold 400 bicycles.", "In 2020 the firm sold 650 bicycles."),
        ("Water boils at 100 °C.", "Water boils at 212 °F."),
        ("The rule is in ISO 9001.", "The rule is in ISO 14001."),
        ("The rent is $900.", "The rent is $800. A year later, after a review, things change. The rent is $900."),
    ],
)
def test_look_alikes_do_not(first, second):
    assert contradiction(first, second) <= 0.7


def test_a_topic_leaves_out_what_sources_could_disagree_on():
    assert shared_topic(read("The exam is on 12 March"), read("The exam is not on Friday at 9:00")) == 1


def test_a_claim_takes_the_subject_that_it_leaves_unsaid():
    sentences = ["It is due on 3 May.", "The essay counts for 20%.", "Plagiarism is an offence."]

    assert [claim for _, claim in with_subjects(sentences, ["Syllabus", "Essay 2: Budgets"])] == [
        "essay #2: It is due on 3 May.",
        "The essay counts for 20%. (essay #2)",
        "Plagiarism is an offence.",
    ]


PIECES = [
    "exam",
    "week",
    "5",
    "1,5",
    ".",
    ",",
    ":",
    "$",
    "%",
    "not",
    "un",
    "a",
    "half",
    "and",
    "hora",
    "y",
    "media",
    "mil",
    "more",
    "than",
    "from",
    "moved",
    "March",
    "if",
    "A",
    "#",
    "°",
    "-3",
    "٣",
    "²",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join) | st.text(max_size=30)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS, TEXTS)
def test_any_two_texts_get_one_score_in_either_order(first, second):
    assert 0 <= contradiction(first, second) == contradiction(second, first) <= 1
