from domain.exercises import true_false
from domain.vocabulary import Language
from learners.models import Evidence
from tests.practice.conftest import which
from tests.practice.test_answering import short


def test_chatter_leaves_a_question_open_and_unaided(ana, notes):
    notes.add(notes.cost, short("What is left of a sale?", "contribution margin"))
    exercise = ana.quiz()

    for chatter in ("hmm let me think", "brb", "espera un momento", "phone ringing", "not contribution margin"):
        assert "still open" in ana.ask(chatter)["reply"], chatter
    assert ana.ask("x", answer={"exercise": exercise["id"], "text": "contribution margin or profit"})["result"] is None

    assert ana.ask("we call that the contribution margin")["result"]["correct"]
    assert not Evidence.objects.get().aided


def test_wavering_is_not_marked_and_no_clue_gives_up(ana, notes):
    notes.stock(notes.cost, 1)
    ana.quiz()

    assert all("couldn't read" in ana.ask(typed)["reply"] for typed in ("b or c", "a or b?"))
    assert "The answer is" in ana.ask("no clue lol")["reply"]


def test_a_late_yes_or_topic_is_no_answer_and_a_late_answer_restates_the_question(ana, notes):
    notes.add(notes.cost, true_false("Rent is a kind of tax.", False, Language.ENGLISH))
    notes.add(notes.point, short("What is left of a sale?", "contribution margin"))
    ana.quiz(notes.point)
    assert [ana.ask(typed)["result"] for typed in ("fixed costs pls", "variable cost")] == [None, None]

    ana.quiz(notes.cost)
    assert [ana.ask(typed)["result"] for typed in ("What is the break-even point?", "yes")] == [None, None]
    late = ana.ask("false")

    assert late["result"]["correct"]
    assert "Rent is a kind of tax." in late["reply"]


def test_a_lesson_about_an_open_question_leaves_out_what_answers_it(ana, notes):
    key = "The selling price minus the variable cost"
    notes.add(notes.margin, which("What is the contribution margin?", key, "The break-even point"))
    exercise = ana.quiz()

    for option in exercise["options"]:
        lesson = ana.ask(f"what does option {option['label']} mean?")
        assert "margin is the selling price" not in str(lesson)
        assert "cover" not in lesson["reply"].replace("covers this", "") or lesson["citations"]

    ana.answer(exercise)
    assert "margin is the selling price" in ana.ask("why?")["reply"]


def test_each_hint_is_new_until_there_are_no_more(ana, notes):
    notes.add(notes.cost, which("What now?", "Hire", "Sell", "Wait", "Borrow"))
    ana.quiz()

    hints = [ana.ask("hint")["reply"] for _ in range(4)]

    assert len(set(hints)) == 4
    assert ["rule out" in hint for hint in hints] == [True, True, False, False]
    assert "no more hints" in hints[-1]


def test_a_misspelt_subject_is_found(ana, notes):
    notes.stock(notes.point, 1)
    notes.stock(notes.cost, 1)

    assert ana.ask("quiz me on brek even")["exercise"]["concept"]["name"] == "break-even point"


def test_a_quoted_lesson_that_sets_a_task_offers_no_check(ana, notes):
    notes.stock(notes.cost, 9)
    for _ in range(6):
        ana.answer(ana.quiz(notes.cost))

    lesson = ana.ask_afresh("What is a variable cost?")

    assert (lesson["scaffold"], lesson["offer"]) == ("challenge", None)
