from collections import Counter

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from domain.exercises import Kind, mark, read_response, right_answer
from domain.exercises.wording import plain
from ela.demo_material import BANKS
from knowledge.graph import hide_concept
from knowledge.ingest import ingest_file
from learners import items
from learners.mastery import Observation, Source, record_evidence, standings
from tests.learners.items.support import offered, study, teach
from tests.learners.items.test_banks import EXPORTS
from tests.support import DEMO_COURSES

BANK = (
    "$CATEGORY: Week 1\n\n::Rent::Is rent a fixed cost?{T}\n\n"
    "$CATEGORY: Exam/Final\n\n::Flour::Flour is a {=variable} cost.\n"
)


def load(course, text=BANK, name="bank.gift"):
    return str(items.import_bank(course, name, text.encode()))


def test_nothing_is_used_until_its_category_is_released(course, student, outsider, tmp_path, capsys):
    (tmp_path / "bank.txt").write_text(BANK)

    call_command("questions", "import", course.code, str(tmp_path / "bank.txt"))
    assert "exam questions" in capsys.readouterr().err
    assert offered(student) == []

    call_command("questions", "release", course.code, "--category", "week 1")
    assert [item.name for item in offered(student)] == ["Rent"]
    assert offered(outsider) == []

    call_command("questions", "list", course.code, "--category", "exam")
    assert capsys.readouterr().out.endswith("\tbank\tnot released\tshort\tExam/Final\t\tFlour\n")
    call_command("questions", "withdraw", course.code)
    assert offered(student) == []
    with pytest.raises(CommandError, match="Exam/Final; Week 1"):
        call_command("questions", "release", course.code, "--category", "Week")


def test_a_malformed_file_imports_nothing(course, tmp_path):
    (tmp_path / "bank.txt").write_text(f"{BANK}\n::Bad::Which?{{~a ~b}}")

    with pytest.raises(CommandError, match=r"bank\.txt is malformed.*“Bad”.*gone\.xml cannot be read"):
        call_command("questions", "import", course.code, str(tmp_path / "bank.txt"), "gone.xml", "--release")

    assert not course.items.exists()


def test_importing_again_updates_and_never_duplicates(course):
    for path in sorted(EXPORTS.glob("*ACC201*")):
        again = load(course, path.read_text("utf-8"), path.name)
    assert again == "0 added, 0 updated, 6 unchanged, 0 skipped"

    load(course)
    assert load(course, BANK.replace("Is rent a fixed cost?{T}", "Does rent vary?{F}")).startswith("0 added, 1 updated")
    assert load(course, BANK.replace("::Flour::", "::Wheat::"), "new.gift").startswith("1 added, 1 updated")
    assert load(course, "::Q1::Is snow white?{T}\n\n::Q1::Is coal?{F}", "a.gift").startswith("2 added")
    assert load(course, "::Q1::Two and two make{#4}", "b.gift").startswith("1 added")


def test_a_question_that_moves_to_another_category_must_be_released_again(course, student):
    load(course)
    items.release(course.items.all())

    load(course, BANK.replace("Week 1", "Exam"))

    assert [item.name for item in offered(student)] == ["Flour"]


def test_a_teachers_decisions_outlast_importing_and_indexing(course, student, tmp_path):
    teach(course, tmp_path)
    load(course)
    study(course)
    rent, flour = course.items.filter(source="bank").order_by("pk")
    assert (rent.concept.name, flour.concept.name) == ("fixed cost", "variable cost")
    assert "Flour" in flour.passage.text
    record_evidence(student, Observation(Source.PRACTICE, "1", rent.evidence_key, [rent.concept_id], 1, timezone.now()))

    items.choose_concept(rent, flour.concept)
    items.edit(rent, items.reworded(rent.exercise, "Is rent fixed?", items.key_lines(rent.exercise)), "It is.")
    items.decide(course.items.filter(pk=flour.pk), items.Item.State.REJECTED)
    load(course)
    items.release(course.items.filter(source="bank"))
    course.documents.all().delete()
    teach(course, tmp_path)
    study(course)

    [kept] = offered(student, "bank")
    assert (kept.pk, kept.exercise.stem, kept.concept_id) == (rent.pk, "Is rent fixed?", flour.concept_id)
    assert list(standings(student.pk)) == [flour.concept_id]
    course.documents.update(audience="staff")
    assert offered(student) == []
    course.documents.update(audience="everyone")
    hide_concept(flour.concept)
    assert offered(student, "bank") == []


@pytest.mark.parametrize(
    ("code", "language", "topics"),
    [
        ("ACC101", "en", ["break-even point", "contribution margin", "variable cost", "fixed cost", "overhead"]),
        ("PY101", "es", ["bucle", "lista", "variable", "condicional", "función"]),
    ],
)
def test_the_demo_banks_cover_the_main_topics_and_accept_their_own_answers(course, code, language, topics):
    course.language = language
    course.save()
    for path in sorted((DEMO_COURSES / code).iterdir()):
        ingest_file(course, path, None)
    items.import_bank(course, code, (BANKS / f"{code}.gift").read_bytes())
    study(course)

    bank = course.items.filter(source="bank")
    counts = Counter(item.concept.name for item in bank)
    assert min(counts[topic] for topic in topics) >= 5
    assert {item.exercise.kind for item in bank} == set(Kind)
    assert all(item.passage_id and item.explanation for item in bank)
    for item in course.items.all():
        exercise = item.exercise
        pairs = ", ".join(f"{exercise.labels[left]}-{exercise.labels[right]}" for left, right in exercise.pairs.items())
        assert item.language == language
        assert mark(exercise, read_response(exercise, pairs or plain(right_answer(exercise)))).correct, item
