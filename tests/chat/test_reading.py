import re
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone
from fpdf import FPDF
from pptx import Presentation

from courses.access import STAFF
from courses.models import Site
from knowledge.ingest import amend, ingest_file
from tests.support import Chat, RememberingEmbedder


@pytest.fixture
def link(transactional_db, student, course, tmp_path, model):
    pdf = FPDF()
    pdf.set_font("helvetica")
    for text in ("Cells are the units of life.", "Osmosis is the movement of <b>water</b> across a membrane."):
        pdf.add_page()
        pdf.cell(text=text)
    pdf.output(tmp_path / "cells.pdf")
    ingest_file(course, tmp_path / "cells.pdf", RememberingEmbedder())
    return Chat(student).ask("What is osmosis?")["citations"][0]["url"]


def test_a_citation_opens_at_its_passage_and_its_pdf_at_the_page(link):
    page = Client().get(link).text

    assert link.endswith("#cited")
    assert 'id="cited"><p>Osmosis is the movement of &lt;b&gt;water' in page
    assert '/original#page=2"' in page
    assert Client().get(link.replace("#cited", "/original")).content.startswith(b"%PDF")


def test_a_citation_of_a_pdf_in_moodle_opens_the_file_there_at_the_page(link, course, student):
    course.documents.update(url="https://moodle.example.edu/mod/resource/view.php?id=7")

    citation = Chat(student).ask("What is osmosis?")["citations"][0]

    assert citation["url"] == "https://moodle.example.edu/mod/resource/view.php?id=7&redirect=1#page=2"


def test_a_citation_of_a_deck_opens_at_its_slide_in_the_sites_colour(
    transactional_db, student, course, tmp_path, model
):
    deck = Presentation()
    for title, text in {
        "Cells": "Cells are the units of life.",
        "Osmosis": "Osmosis moves water across a membrane.",
    }.items():
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, text
    deck.save(tmp_path / "cells.pptx")
    ingest_file(course, tmp_path / "cells.pptx", RememberingEmbedder())
    Site.objects.update(colour="#7a1f3d")

    citation = Chat(student).ask("What is osmosis?")["citations"][0]

    page = Client().get(citation["url"]).text
    assert (citation["locator"], citation["url"].endswith("#cited")) == ("slide 2", True)
    assert re.findall(r'class="place">(.*?)<', page.partition('id="cited"')[0])[-1] == "slide 2"
    assert "#7a1f3d" in page


def test_a_link_is_no_better_than_its_readers_access_at_that_moment(link, course, student):
    def opens(url=link):
        return {Client().get(url.replace("#cited", end)).status_code for end in ("", "/original")} != {404}

    now = timezone.now()
    assert opens()
    assert not opens(link.replace("/material/", "/material/x"))
    with time_machine.travel(now + timedelta(days=2)):
        assert not opens()
    blackout = course.blackouts.create(starts_at=now, ends_at=now + timedelta(hours=1), reason="Exam")
    assert not opens()
    blackout.delete()
    amend(course.documents.get(), audience=STAFF)
    assert not opens()


def test_opening_a_document_is_a_view_of_it(link, course, student):
    Client().head(link)
    assert not student.activity_events.exists()

    Client().get(link)

    assert list(student.activity_events.values_list("kind", "document")) == [("view", course.documents.get().pk)]
