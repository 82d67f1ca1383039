import gzip
import random

import docx
import pptx
import pytest
from PIL import Image

from knowledge.readers import READERS
from knowledge.readers.limits import MAX_ENTRIES, MAX_UNPACKED_MEGABYTES, Allowance, Allowances
from knowledge.sections import Refused
from tests.knowledge.readers.files import Read, needs_tesseract, picture_of, saved, tarred, zipped
from tests.moodle.replay import RECORDINGS

ENTITIES = '<!DOCTYPE a [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><GLOSSARY>&b;</GLOSSARY>'


def with_header(archive, offset, value):
    """A zip whose directory says something else about its one entry."""
    start = archive.index(b"PK\x01\x02") + offset
    return archive[:start] + value + archive[start + len(value) :]


ONE_FILE = zipped({"imsmanifest.xml": "<manifest/>" + " " * 9000})
REFUSALS = [
    ("a.docx", with_header(ONE_FILE, 24, (2**31).to_bytes(4, "little")), f"more than {MAX_UNPACKED_MEGABYTES} MB"),
    ("a.zip", with_header(ONE_FILE, 24, (20).to_bytes(4, "little")), "imsmanifest.xml is damaged"),
    ("a.zip", with_header(ONE_FILE, 8, b"\x01"), "is locked"),
    ("a.zip", b"PK\x01\x02" * (MAX_ENTRIES + 1), f"more than {MAX_ENTRIES} files"),
    ("a.zip", zipped({"inner.zip": ONE_FILE}), "not a SCORM package"),
    ("a.zip", zipped({"imsmanifest.xml": ENTITIES}), "XML entities"),
    ("a.docx", zipped({"word/document.xml": ENTITIES.encode("utf-16")}), "XML entities"),
    ("a.pptx", zipped({"ppt/slides/slide1.xml": ENTITIES}), "XML entities"),
    ("a.xml", ENTITIES, "XML entities"),
    ("a.xml", "<svg/>", "not a glossary"),
    ("a.html", "<table>" + "<tr><td colspan=9999>a<td>b" * 200, "cells"),
    ("a.csv", "Name,Comment\nAna,Needs to work harder\nBen,Did very well today", "not a glossary"),
    ("a.csv", 'term,definition\nRent,"A cost\nFlour,Another cost', "quotation mark in line 2"),
    ("a.ipynb", "{\n,", "damaged at line 2"),
    ("a.doc", "x", "save it as .docx"),
]


@pytest.mark.parametrize(("name", "data", "cause"), REFUSALS, ids=[f"{name} {cause}" for name, _, cause in REFUSALS])
def test_a_bad_file_is_refused_with_the_cause(name, data, cause):
    with pytest.raises(Refused, match=cause):
        Read(name, data)


def test_a_gzip_stream_is_unpacked_no_further_than_the_allowances():
    with pytest.raises(Refused, match="too large"):
        Read("a.mbz", gzip.compress(bytes(10**6)) * 5000, allowances=Allowances(unpacked=Allowance(10**6, "too large")))
    with pytest.raises(Refused, match="too many"):
        Read("a.mbz", tarred(dict.fromkeys("abc", b"")), allowances=Allowances(entries=Allowance(2, "too many")))


def test_a_giant_picture_is_refused_before_it_is_decoded():
    with pytest.raises(Refused, match="million pixels"):
        Read("a.png", saved(Image.new("1", (10_000, 9_000)), "PNG", compress_level=1)[:200])


@needs_tesseract("eng")
def test_too_many_scans_are_refused_before_any_is_read():
    page = picture_of("Rent.")

    with pytest.raises(Refused, match="too many"):
        Read(
            "a.pdf",
            saved(page, "PDF", save_all=True, append_images=[page]),
            allowances=Allowances(scans=Allowance(1, "too many")),
        )


def test_no_reader_raises_anything_but_a_refusal():
    whole = [saved(docx.Document()), saved(pptx.Presentation()), (RECORDINGS / "backup_ACC201.mbz").read_bytes()]
    samples = [*(data[: len(data) // 2] for data in whole), ONE_FILE, random.Random(0).randbytes(500)]
    samples += [b"\xd0\xcf\x11\xe0" + bytes(600), b"\x1f\x8b\x08" + bytes(range(200))]

    for suffix in READERS.keys() - {".txt", ".md", ".markdown", ".html", ".htm", ".xhtml"}:
        for data in [*samples, b"[]", b'{"cells": [1]}']:
            with pytest.raises(Refused):
                Read(f"a{suffix}", data)
