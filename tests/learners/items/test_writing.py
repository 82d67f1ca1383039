import json
from dataclasses import replace

import pytest

from agents.quizmaster import passage_writer
from courses.access import STAFF
from domain.exercises import Kind, Response, mark
from domain.exercises.drafts import ProposedQuestion
from domain.vocabulary import Language
from inference.chat import Usage
from inference.models import chat_model
from learners import items
from learners.items.checking import checked
from tests.learners.items.support import COSTS, offered, study, teach

PASSAGE = (
    "A fixed cost is a cost whose total stays the same however much the business produces. "
    "Rent, insurance and a manager's salary are typical fixed costs. A sunk cost cannot be recovered."
)
SOUND = ProposedQuestion("Which is a typical fixed cost?", "Rent", ["Flour", "Bags"], "Rent, insurance and a manager's")
GLOSSARY = "term,definition\n" + "\n".join(
    [
        "Ledger,The book in which all accounts are kept",
        "Invoice,A document that asks a customer for payment",
        "Receipt,A paper proving that money was handed over",
        "Voucher,A voucher is a slip that authorises one expense",
        "Audit,An audit by somebody from outside the firm",
    ]
)


def test_definitions_give_several_kinds_of_question(course, student, tmp_path):
    teach(course, tmp_path)
    study(course)

    fixed = {item.name.partition(": ")[2]: item for item in offered(student) if item.concept.name == "fixed cost"}

    assert {item.exercise.kind for item in fixed.values()} == set(Kind) - {Kind.NUMERICAL}
    assert {option.text for option in fixed["pick the term"].exercise.options} == {
        "Fixed cost",
        "Variable cost",
        "Mixed cost",
    }
    assert "fixed" not in fixed["type the term"].exercise.stem.lower()
    assert mark(fixed["type the term"].exercise, Response(text="fixed costs")).correct
    assert all("A fixed cost is" in item.passage.text for item in fixed.values())


def test_a_glossary_is_enough_and_no_stem_gives_its_answer_away(course, student, tmp_path):
    teach(course, tmp_path, GLOSSARY, "terms.csv")
    study(course)

    typed = {
        item.exercise.answers[0].value: item.exercise.stem for item in offered(student) if item.exercise.kind == "short"
    }

    assert set(typed) == {"Ledger", "Invoice", "Receipt", "Voucher"}
    assert not any(term.lower() in stem.lower() for term, stem in typed.items())


def test_hidden_material_reaches_no_student_as_a_question_or_a_distractor(course, student, teacher, tmp_path):
    teach(course, tmp_path)
    teach(course, tmp_path, GLOSSARY, "terms.csv", STAFF)
    study(course)

    assert any("Ledger" in str(item.content) for item in offered(teacher))
    assert len(offered(student)) == 15
    assert not any("Ledger" in str(item.content) or "accounts" in str(item.content) for item in offered(student))

    course.documents.update(audience="everyone")
    study(course)
    course.documents.filter(name="terms.csv").update(audience=STAFF)
    assert not any("Ledger" in str(item.content) or "accounts" in str(item.content) for item in offered(student))


def test_a_changed_passage_retires_its_questions_and_the_others_keep_their_place(course, student, tmp_path):
    teach(course, tmp_path)
    study(course)
    rejected = course.items.get(name="fixed cost: type the term")
    items.decide(course.items.filter(pk=rejected.pk), items.Item.State.REJECTED)
    before = {item.pk for item in offered(student) if item.concept.name != "mixed cost"}

    teach(course, tmp_path, COSTS.replace("a standing charge", "a monthly fee"))
    assert offered(student) == []
    study(course)

    assert {item.pk for item in offered(student) if item.concept.name != "mixed cost"} == before
    assert not any("standing charge" in str(item.content) for item in offered(student))
    assert {item.concept.name for item in course.items.filter(retired=True)} == {"mixed cost"}


@pytest.mark.parametrize(
    "fault",
    [
        {"quote": "Rent never changes at all"},
        {"right": "Depreciation"},
        {"right": "Rent of 500"},
        {"wrong": ["Flour", "Insurance"]},
        {"wrong": ["Flour", "flour", "All of the above"]},
        {"question": "Is rent a typical fixed cost?"},
        {"question": "Which is not a typical fixed cost?"},
        {"question": "Which fixed cost does the passage name first?"},
        {"question": "What do tenants pay?"},
        {"question": "¿Cuál de los siguientes es un fixed cost?"},
        {"question": "What is true of a sunk cost?", "right": "It can be recovered", "quote": "A sunk cost cannot be"},
    ],
)
def test_a_models_question_is_dropped_unless_its_passage_bears_it_out(fault):
    assert checked(SOUND, PASSAGE, Language.ENGLISH).explanation.endswith("are typical fixed costs.")
    assert checked(replace(SOUND, **fault), PASSAGE, Language.ENGLISH) is None


def test_a_model_is_asked_once_about_a_passage_and_the_course_says_when_its_questions_are_used(
    model, course, student, tmp_path
):
    model.script = lambda request: json.dumps({"questions": [vars(SOUND)]})
    teach(course, tmp_path)
    study(course)
    write = passage_writer(chat_model("quizmaster"), Usage())

    assert [items.commission_items(course, write, budget) for budget in (1, 9, 9)] == [1, 2, 0]
    teach(course, tmp_path, COSTS.replace("Flour", "Butter"))
    study(course)
    [item] = offered(student, "model")
    assert (item.concept.name, item.passage.headings[-1]) == ("fixed cost", "Fixed costs")

    course.model_questions = "wait"
    course.save()
    assert offered(student, "model") == []
    items.decide(course.items.filter(pk=item.pk), items.Item.State.APPROVED)
    assert offered(student, "model") == [item]

    teach(course, tmp_path, COSTS.replace("Rent, ", "Rates, "))
    study(course)
    assert course.items.get(pk=item.pk).retired
