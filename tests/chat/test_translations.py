"""When these fail, refresh the catalogues with `make messages`."""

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
ROOT = PACKAGE.parent
OTHERS = {path.parent.name for path in ROOT.glob("*/__init__.py")} - {"chat", "tests", "bench"}
PACKAGES_OF = {"chat": {"chat"}, "console": OTHERS}
KEYWORDS = {
    **dict.fromkeys(["_", "gettext", "gettext_lazy", "gettext_noop"]),
    **dict.fromkeys(["ngettext", "ngettext_lazy"], (1, 2)),
    **dict.fromkeys(["pgettext", "pgettext_lazy"], (2,)),
}
PLACEHOLDER = re.compile(r"%\(\w+\)\w|\{\w+\}")


@pytest.fixture(params=[code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE])
def language(request):
    return request.param


@pytest.fixture(params=PACKAGES_OF)
def app(request):
    return request.param


@pytest.fixture
def catalogue_path(app, language):
    return path_of(app, language)


def path_of(app, language):
    return ROOT / app / "locale" / language / "LC_MESSAGES" / "django.po"


def entries(path, read=read_po):
    return [entry for entry in read(BytesIO(path.read_bytes())) if entry.id]


def as_tuples(entry):
    return (*entry.id, *entry.string) if entry.pluralizable else (entry.id, entry.string)


def texts_in_the_source(app):
    files = [path for package in PACKAGES_OF[app] for path in (ROOT / package).rglob("*.*")]
    sources = [path.read_text("utf-8") for path in files if path.suffix == ".py"]
    for template in (path for path in files if "templates" in path.parts and path.suffix in (".html", ".txt")):
        sources += map(str.strip, templatize(template.read_text("utf-8")).splitlines())
    marked = [source.encode() for source in sources if "gettext" in source or "_(" in source]
    return {found[1] for source in marked for found in extract("python", BytesIO(source), KEYWORDS)}


def test_the_catalogue_holds_exactly_the_texts_in_the_source(app, catalogue_path):
    assert {entry.id for entry in entries(catalogue_path)} == texts_in_the_source(app)


def test_the_console_rewords_nothing_in_the_chat(language):
    """Django merges the catalogues, and the console's wins."""
    of_chat, of_console = (
        {(e.context, e.id): e.string for e in entries(path_of(app, language))} for app in PACKAGES_OF
    )

    assert {key: text for key, text in of_console.items() if of_chat.get(key, text) != text} == {}


def test_every_text_is_translated(catalogue_path):
    forms = {e.id: e.string if e.pluralizable else [e.string] for e in entries(catalogue_path) if not e.fuzzy}

    assert [entry.id for entry in entries(catalogue_path) if not all(forms.get(entry.id, [""]))] == []


def test_translations_keep_their_placeholders(catalogue_path):
    for entry in entries(catalogue_path):
        assert set(PLACEHOLDER.findall(str(entry.string))) == set(PLACEHOLDER.findall(str(entry.id))), entry.id


def test_the_compiled_catalogue_is_current(catalogue_path):
    compiled = entries(catalogue_path.with_suffix(".mo"), read_mo)

    assert sorted(map(as_tuples, compiled)) == sorted(map(as_tuples, entries(catalogue_path)))


def test_every_phrase_that_a_script_names_is_on_the_page(client, db):
    scripts = "".join(path.read_text("utf-8") for path in PACKAGE.glob("static/chat/**/*.js"))
    named = set(re.findall(r'phrase\("([\w-]+)"', scripts))

    assert named
    assert named <= set(re.findall(r'<data value="([\w-]+)"', client.get("/chat").text))
