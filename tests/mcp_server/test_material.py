import re

import pytest
import requests
from mcp import MCPError

from chat.mcp.passages import PASSAGES
from chat.mcp.resources import DOCUMENTS, OUTLINE
from courses.access import STAFF, module_audience
from knowledge.conflicts import find_conflicts
from tests.mcp_server.assistant import Assistant

ZEBRA = "# Zebra costing\n\nZebra costing is a method that assigns SECRET stripes of cost to each product."
KEY = "# Week 4\n\nRead about margins.\n\n## Answer key\n\n### Question 2\n\nThe break-even point is SECRET rentals."
WORKED = "# Worked break-even\n\nWith fixed costs of $8,400 and kayaks at $45 costing $17, it takes SECRET rentals."


def everything_about(assistant, document, topic):
    """All that can be had of a document, by every route."""
    uris = [OUTLINE, f"{DOCUMENTS}{document.pk}", *(f"{PASSAGES}{passage.pk}" for passage in document.passages.all())]
    return str(
        [
            assistant.call("search_course", query=topic, limit=10),
            assistant.call("define_term", term=topic),
            assistant.do("list_resources"),
            *(assistant.do("read_resource", uri) for uri in uris),
            assistant.prompt("socratic", topic=topic),
            assistant.prompt("feedback", work=topic),
        ]
    )


def test_a_search_gives_passages_that_can_be_read_and_opened(assistant, material):
    first, second = assistant.call("search_course", query="What is the break-even point?", limit=2)["passages"]

    assert "break-even" in first["text"].lower()
    assert second["text"] in assistant.read(second["uri"])
    assert requests.get(first["url"], timeout=30).status_code == 200
    assert assistant.call("search_course", query="Who won the football World Cup?") == {
        "passages": [],
        "note": "The course material does not cover this.",
    }


def test_a_term_comes_from_the_glossary_or_else_from_the_text(assistant, material, course, add_file):
    add_file(course, "terms.csv", "term,definition\nSunk cost,Money already spent that no choice can recover.\n")

    assert "already spent" in assistant.call("define_term", term="SUNK COST")["passages"][0]["text"]
    assert "contribution margin" in assistant.call("define_term", term="contribution margin")["passages"][0]["text"]
    assert "fixed cost" in assistant.call("define_term", term="costo fijo")["passages"][0]["text"]
    assert [assistant.call("define_term", term=each)["passages"] for each in ("mitosis", "fotosíntesis")] == [[], []]


def test_the_outline_leads_to_every_listed_document(assistant, material, course):
    uris = re.findall(r"\((ela://.+)\)", assistant.read(OUTLINE))

    assert [resource.uri for resource in assistant.do("list_resources").resources] == [OUTLINE, *uris]
    assert len(uris) == course.documents.count()
    assert "contribution margin" in assistant.read(uris[4])
    assert len(assistant.do("list_resource_templates").resource_templates) == 2


def test_a_claim_that_a_later_source_overrules_is_marked(assistant, course, add_file):
    old, new = "The final exam is on 12 March.", "The final exam has been moved to 19 March."
    syllabus = add_file(course, "syllabus.md", old)
    add_file(course, "news.md", new)
    find_conflicts(course, None, lambda: None)

    found = assistant.call("search_course", query="When is the final exam?")["passages"]

    assert [(each["claim"], each["instead"]) for passage in found for each in passage["overruled"]] == [(old, new)]
    assert new in assistant.read(f"{DOCUMENTS}{syllabus.pk}")


def test_a_long_document_comes_in_pages(assistant, course, add_file, monkeypatch):
    monkeypatch.setattr("chat.mcp.resources.PASSAGES_A_PAGE", 2)
    document = add_file(course, "long.md", "\n\n".join(f"## Part {n}\n\nThis is text number {n}." for n in range(3)))

    first = assistant.read(f"{DOCUMENTS}{document.pk}")
    second = assistant.read(re.search(r"\[Next page\]\((.+)\)", first)[1])

    assert [re.findall(r"number (\d)", page) for page in (first, second)] == [["0", "1"], ["2"]]
    assert "Next page" not in second


def test_prompts_bring_passages_and_keep_the_students_words_apart(assistant, material):
    listed = {
        each.name: [a.name for a in each.arguments if a.required] for each in assistant.do("list_prompts").prompts
    }
    rules, *passages, words = assistant.prompt("socratic", topic="the break-even point")
    feedback = assistant.prompt("feedback", task="Is rent a fixed cost?", work="No, 100% {variable}.")

    assert listed == {"socratic": ["topic"], "feedback": ["work"]}
    assert ("one short question" in rules, "graded" in rules, words) == (True, False, "the break-even point")
    assert "break-even" in passages[0].lower()
    assert feedback[-1] == "Is rent a fixed cost?\n\nNo, 100% {variable}."


@pytest.mark.parametrize("hidden_by", ["staff", "restriction", "another course"])
def test_hidden_material_is_given_by_no_route(assistant, course, other_course, add_file, hidden_by):
    audience = {"staff": STAFF, "restriction": module_audience(7, restricted=True)}.get(hidden_by)
    document = add_file(course if audience else other_course, "zebra.md", ZEBRA, audience=audience)
    add_file(course, "open.md", "# Costing\n\nCosting is the work of assigning cost to each product.")

    had = everything_about(assistant, document, "zebra costing") + str(
        assistant.call("ask_tutor", message="What is zebra costing?")["citations"]
    )

    assert ("SECRET" in had, "Zebra" in had) == (False, False)
    hidden, absent = (assistant.do("read_resource", f"{DOCUMENTS}{pk}") for pk in (document.pk, 999_999))
    assert hidden.error == absent.error


def test_a_teacher_reads_what_is_for_staff(address, teacher, course, add_file):
    document = add_file(course, "zebra.md", ZEBRA, audience=STAFF)

    assert "SECRET" in Assistant(address, teacher).read(f"{DOCUMENTS}{document.pk}")


@pytest.mark.parametrize("text", [KEY, WORKED], ids=["an answer key", "the work's figures"])
def test_solutions_are_held_back_until_the_work_allows_full_help(assistant, homework, course, add_file, text):
    document = add_file(course, "week.md", text)

    had = everything_about(assistant, document, "break-even point in rentals")
    homework.help_level = "full"
    homework.save()

    assert ("SECRET" in had, "contribution margin" in had) == (False, True)
    assert "SECRET" in assistant.read(f"{DOCUMENTS}{document.pk}")


def test_a_prompt_about_graded_work_carries_the_teachers_limit(assistant, homework):
    rules = assistant.prompt("feedback", task="Question 2 of the break-even homework", work="8400/(45-17) = 300")[0]

    assert "Give only hints" in rules


def test_bad_arguments_names_and_addresses_get_a_reason(assistant):
    for arguments in ({}, {"query": " "}, {"query": "a\0b"}, {"query": "x" * 1001}, {"query": 7}):
        assert "query" in assistant.refusal("search_course", **arguments)
    for uri in ("ela://course/nothing", f"{PASSAGES}{'9' * 30}", f"{PASSAGES}-1", f"{DOCUMENTS}1?page=0"):
        assert "nothing of yours" in assistant.do("read_resource", uri).message
    assert "topic" in assistant.do("get_prompt", "socratic", {}).message
    assert isinstance(assistant.do("call_tool", "no_such_tool", {}), MCPError)
