"""Making files, and reading them back."""

import io
import tarfile
import zipfile

import pytest
from fpdf import FPDF
from PIL import Image, ImageDraw, ImageFont

from knowledge.readers import READERS, ocr
from knowledge.readers.formats import choose_reader, read_source
from knowledge.readers.source import SourceFile
from knowledge.sections import full_text


class Read:
    def __init__(self, name, data, **options):
        source = SourceFile(data.encode() if isinstance(data, str) else bytes(data), **options)
        self.progress = []
        source.notes.progress = self.progress.append
        self.sections = [section for section in read_source(choose_reader(READERS, name), source) if section.blocks]
        self.text = full_text(self.sections)
        self.notes = source.notes

    def by(self, field):
        return [(getattr(each, field), "\n".join(block.text for block in each.blocks)) for each in self.sections]


def needs_tesseract(*models):
    return pytest.mark.skipif(not set(models) <= set(ocr.languages()), reason=f"needs Tesseract with {models}")


def saved(document, *arguments, **options):
    file = io.BytesIO()
    document.save(file, *arguments, **options)
    return file.getvalue()


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def tarred(members):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w:gz", compresslevel=1) as archive:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return file.getvalue()


def picture_of(text, mode="L", background="white"):
    picture = Image.new(mode, (1200, 90 + 50 * text.count("\n")), background)
    ImageDraw.Draw(picture).multiline_text((20, 20), text, "black", ImageFont.load_default(36), spacing=14)
    return picture


def new_pdf():
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("Helvetica", size=11)
    return pdf


def mixed_pdf():
    pdf = new_pdf()
    pdf.text(20, 20, "Rent is a fixed cost.")
    pdf.add_page()
    pdf.add_page(format=(100, 20))
    pdf.image(picture_of("Flour is a variable cost of the bakery."), 0, 0, 100)
    return pdf.output()
