"""Material and embedders for tests."""

from pathlib import Path

from fpdf import FPDF

from courses.access import student_clearance
from domain.vocabulary import Language
from inference.models import embedder
from knowledge.search import Query, search

DEMO_COURSES = Path(__file__).parents[2] / "ela/demo_courses"

CELLS = """# Cells

Mitosis is the division of one cell into two identical cells. It lets a body grow and repair its tissues, and it has
four phases: prophase, metaphase, anaphase and telophase.

A ribosome is the part of a cell that builds proteins. It reads messenger RNA three letters at a time and adds the
matching amino acid to a growing chain.

Osmosis is the movement of water through a membrane towards the side with more dissolved salt. A red blood cell placed
in pure water swells until it bursts.
"""


class WatchedEmbedder:
    """The real embedder, counting its texts. With `repeats`, it stands for a model with longer vectors."""

    def __init__(self, name="watched", repeats=1):
        self.name = name
        self.repeats = repeats
        self.texts = 0

    def embed(self, texts):
        self.texts += len(texts)
        return embedder().embed(texts).repeat(self.repeats, axis=1) / self.repeats**0.5


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def write_pdf(path, *pages, password=None):
    """A page is a list of paragraphs. One that starts with "# " is set large, and one with "## " bold."""
    pdf = FPDF()
    if password:
        pdf.set_encryption(owner_password="owner", user_password=password)
    for page in pages:
        pdf.add_page()
        for paragraph in page:
            pdf.set_font("Helvetica", "B" * paragraph.startswith("## "), 18 if paragraph.startswith("# ") else 11)
            pdf.multi_cell(0, 5, paragraph.lstrip("# "), align="L")
            pdf.ln(4)
    pdf.output(path)
    return path


def ask(course, text, language=Language.ENGLISH, *, clearance=None, model=None):
    model = model or embedder()
    return search(clearance or student_clearance(course), Query(text, language, model.embed([text])[0], model.name))
