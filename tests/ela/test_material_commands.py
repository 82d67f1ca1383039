import io
import json

import pytest
from django.core.management import CommandError, call_command

from inference.errors import ModelUnavailable
from knowledge.ingest import ingest_file
from tests.knowledge.material import CELLS, WatchedEmbedder, write, write_pdf


@pytest.fixture
def ela(capsys, transactional_db, course):
    def run(*arguments):
        call_command(*map(str, arguments))
        return capsys.readouterr()

    return run


@pytest.fixture
def search(ela, monkeypatch):
    def run(*questions, limit=5):
        lines = "".join(json.dumps({"question": question}) + "\n" for question in questions)
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
        return [json.loads(line) for line in ela("search", "ACC101", "--limit", limit).out.splitlines()]

    return run


def names(course):
    return sorted(course.documents.values_list("name", flat=True))


def test_a_folder_is_ingested_and_searched(ela, search, tmp_path):
    write(tmp_path / "unit/cells.MD", CELLS)
    write(tmp_path / ".git/notes.md", "Hidden.")
    write(tmp_path / ".DS_Store", "Hidden.")

    output = ela("ingest", "acc101", tmp_path)
    covered, uncovered = search("¿Qué es la mitosis?", "Who won the World Cup?", limit=2)

    assert output.out == "cells.MD: added, 3 passages\n"
    assert "[1/1]" in output.err
    assert (covered["covered"], uncovered["covered"], len(covered["hits"])) == (True, False, 2)
    assert covered["hits"][0]["source"] == "cells.MD"
    assert covered["hits"][0]["text"].startswith("Mitosis is")
    assert covered["hits"][0]["score"] > covered["hits"][1]["score"]


def test_bad_files_are_named_and_cost_nothing_else(ela, course, tmp_path, capsys):
    ela("ingest", "ACC101", write_pdf(tmp_path / "a.pdf", ["Rent is fixed."]))
    write(tmp_path / "a.pdf", "No longer a PDF.")
    write(tmp_path / "cells.md", CELLS)

    with pytest.raises(CommandError, match=r"Not indexed: a\.pdf, gone\.md"):
        ela("ingest", "ACC101", tmp_path, tmp_path / "gone.md")

    assert "a.pdf is damaged" in capsys.readouterr().err
    assert names(course) == ["a.pdf", "cells.md"]


def test_files_with_one_name_are_both_kept_and_removed_by_path(ela, course, tmp_path):
    first = write(tmp_path / "week1/notes.md", "Rent is fixed.")
    second = write(tmp_path / "week2/notes.md", "Flour is variable.")

    assert "Both are kept" in ela("ingest", "ACC101", first, second).err
    with pytest.raises(CommandError, match="several documents"):
        ela("ingest", "ACC101", "--remove", "notes.md")
    ela("ingest", "ACC101", "--remove", first)
    assert course.documents.get().passages.get().text == "Flour is variable."
    ela("ingest", "ACC101", "--remove", "notes.md")
    assert names(course) == []


def test_staff_material_is_not_searched(ela, search, tmp_path):
    ela("ingest", "ACC101", write(tmp_path / "cells.md", CELLS), "--audience", "staff")

    assert search("What is mitosis?") == [{"covered": False, "hits": []}]


def test_any_ingest_brings_the_whole_course_to_the_current_model(ela, course, tmp_path):
    ingest_file(course, write(tmp_path / "cells.md", CELLS), WatchedEmbedder("old", repeats=2))

    ela("ingest", "ACC101", write(tmp_path / "rent.txt", "Rent is fixed."))

    assert len({document.embedder_name for document in course.documents.all()} - {"old"}) == 1
    assert not course.documents.filter(embedder_name="old").exists()


def test_search_works_without_the_embedder(ela, search, tmp_path, monkeypatch):
    def unavailable():
        raise ModelUnavailable("It cannot be fetched.")

    ela("ingest", "ACC101", write(tmp_path / "cells.md", CELLS))
    monkeypatch.setattr("ela.management.commands.search.embedder", unavailable)

    assert search("What is mitosis?")[0]["covered"]


def test_a_locked_pdf_needs_its_password(ela, course, tmp_path):
    path = write_pdf(tmp_path / "a.pdf", ["# Costs", "Rent is a fixed cost."], password="sesame")

    with pytest.raises(CommandError, match=r"a\.pdf is locked"):
        ela("extract", path)
    assert ela("extract", path, "--password", "sesame").out == "Costs\n\nRent is a fixed cost.\n"
    ela("ingest", "ACC101", path, "--password", "sesame")
    assert course.documents.get().title == "Costs"


def test_authority_author_and_year_are_kept_until_they_are_given_again(ela, course, tmp_path):
    path = write(tmp_path / "a.md", '---\nauthor: "Ruiz, Ana"\ndate: 2019-03-01\n---\nRent is fixed.')
    facts = course.documents.values_list("authority", "author", "year")

    ela("ingest", "ACC101", path)
    assert facts.get() == ("teacher", "Ruiz, Ana", 2019)
    ela("ingest", "ACC101", path, "--authority", "open", "--author", "Wei, Li", "--year", "2021")
    ela("ingest", "ACC101", write(path, path.read_text() + " Flour is not."))
    assert facts.get() == ("open", "Wei, Li", 2021)
    with pytest.raises(CommandError, match="four digits"):
        ela("ingest", "ACC101", path, "--year", "21")


def test_a_part_that_is_left_out_is_named(ela, course, tmp_path):
    path = write(tmp_path / "Key terms.csv", "term,definition\nRent,A fixed cost\nFlour,\n")

    assert "Left out of Key terms.csv: Line 3: no term or no definition." in ela("ingest", "ACC101", path).err
    assert course.documents.get().title == "Key terms"
