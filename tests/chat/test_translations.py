"""When these fail, refresh the catalogue from the `chat` folder:

ela makemessages -l es --no-location --no-wrap --no-obsolete
ela compilemessages
"""

import re
from io import BytesIO
from pathlib import Path

import pytest
from babel.messages.extract import extract
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from django.conf import settings
from django.utils.translation import templatize

import chat

PACKAGE = Path(chat.__file__).parent
PLACEHOLDER = re.compile(r"%\(\w+\)\w|\{\w+\}")


@pytest.fixture(params=[code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE])
def catalogue_path(request):
    return PACKAGE / "locale" / request.param / "LC_MESSAGES" / "django.po"


def entries(path, read=read_po):
    return [entry for entry in read(BytesIO(path.read_bytes())) if entry.id]


def texts_in_the_source():
    sources = [path.read_text("utf-8") for path in PACKAGE.rglob("*.py")]
    for template in PACKAGE.glob("templates/**/*.html"):
        sources += map(str.strip, templatize(template.read_text("utf-8")).splitlines())
    keywords = {"_": None, "gettext": None, "gettext_lazy": None, "ngettext": (1, 2)}
    return {found[1] for source in sources for found in extract("python", BytesIO(source.encode()), keywords)}


def test_the_catalogue_holds_exactly_the_texts_in_the_source(catalogue_path):
    assert {entry.id for entry in entries(catalogue_path)} == texts_in_the_source()


def test_every_text_is_translated(catalogue_path):
    assert [entry.id for entry in entries(catalogue_path) if entry.fuzzy or not entry.string] == []


def test_translations_keep_their_placeholders(catalogue_path):
    for entry in entries(catalogue_path):
        assert set(PLACEHOLDER.findall(str(entry.string))) == set(PLACEHOLDER.findall(str(entry.id))), entry.id


def test_the_compiled_catalogue_is_current(catalogue_path):
    compiled = entries(catalogue_path.with_suffix(".mo"), read_mo)

    assert {entry.id: entry.string for entry in compiled} == {e.id: e.string for e in entries(catalogue_path)}


def test_every_phrase_that_a_script_names_is_on_the_page(client, db):
    scripts = "".join(path.read_text("utf-8") for path in PACKAGE.glob("static/chat/**/*.js"))
    named = set(re.findall(r'phrase\("([\w-]+)"', scripts))

    assert named
    assert named <= set(re.findall(r'<data value="([\w-]+)"', client.get("/chat").text))
