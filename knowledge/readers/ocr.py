"""Reading a picture of a page with Tesseract, where it is installed."""

import io
import os
import re
import shutil
import subprocess
from functools import cache
from itertools import groupby
from pathlib import Path
from statistics import mean

from langdetect import DetectorFactory, LangDetectException
from langdetect.detector_factory import PROFILES_DIRECTORY
from PIL import Image

from knowledge.readers.source import one_line
from knowledge.sections import Refused

OWN_LANGUAGES = {"en": "eng", "es": "spa"}

_OTHER_LANGUAGES = {"ca": "cat", "de": "deu", "fr": "fra", "it": "ita", "nl": "nld", "pt": "por"}
_SECONDS_A_PAGE = 180
_LEAST_CONFIDENCE = 50  # out of 100. Below it, the "words" are the grain of a photograph.
_ENOUGH_TO_TELL = 100  # characters
_ORIENTATION = "osd"
_HYPHENATED = re.compile(r"(?<=[^\W\d])-\n(?=[a-zà-ÿ])")


def languages() -> tuple[str, ...]:
    """Those that it reads: none without Tesseract."""
    installed = _models(shutil.which("tesseract"))
    return tuple(model for model in (OWN_LANGUAGES | _OTHER_LANGUAGES).values() if model in installed)


def why_unread() -> str:
    return (
        "a picture in which OCR found no text" if languages() else "a scan or picture, and Tesseract is not installed"
    )


def paragraphs_in(page: Image.Image, language: str) -> list[str]:
    """In reading order. Tesseract finds the columns, and which way up the page is."""
    own = [model for model in languages() if model in OWN_LANGUAGES.values()] or [*languages()]
    paragraphs = _read(page, sorted(own, key=lambda model: model != OWN_LANGUAGES.get(language, "eng")))
    # A page in a third language is read again in that alone: offered several, Tesseract mixes up their accents.
    other = _OTHER_LANGUAGES.get(_language_of(" ".join(paragraphs)))
    return _read(page, [other]) if other and other in languages() else paragraphs


def _read(page: Image.Image, models: list[str]) -> list[str]:
    words = [row.split("\t") for row in _table_of_words(page, models).splitlines()[1:]]
    paragraphs = []
    for _, group in groupby((word for word in words if word[-1].strip()), key=lambda word: word[2:4]):
        paragraph = list(group)
        if mean(float(word[10]) for word in paragraph) >= _LEAST_CONFIDENCE:
            lines = (" ".join(word[-1] for word in line) for _, line in groupby(paragraph, key=lambda word: word[4]))
            paragraphs.append(one_line(_HYPHENATED.sub("", "\n".join(lines))))
    return [paragraph for paragraph in paragraphs if any(map(str.isalnum, paragraph))]


def _table_of_words(page: Image.Image, models: list[str]) -> str:
    """Tesseract gets a picture of our making: it would take other input for a list of files or addresses to open."""
    picture = io.BytesIO()
    page.save(picture, "PPM")
    layout = "1" if _ORIENTATION in _models(shutil.which("tesseract")) else "3"
    try:
        return subprocess.run(
            ["tesseract", "stdin", "stdout", "-l", "+".join(models), "--psm", layout, "-c", "tessedit_create_tsv=1"],
            input=picture.getvalue(),
            capture_output=True,
            check=True,
            timeout=_SECONDS_A_PAGE,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # its threads spin, and are slower on a busy machine
        ).stdout.decode()
    except subprocess.TimeoutExpired as error:
        raise Refused(f"took Tesseract more than {_SECONDS_A_PAGE} seconds") from error
    except (subprocess.CalledProcessError, OSError) as error:
        raise Refused("could not be read by Tesseract") from error


def _language_of(text: str) -> str:
    """Empty for a text that is too short to tell."""
    detector = _detectors().create()
    detector.append(text)
    try:
        return str(detector.detect()) if len(text) >= _ENOUGH_TO_TELL else ""
    except LangDetectException:
        return ""


@cache
def _detectors() -> DetectorFactory:
    factory = DetectorFactory()
    profiles = (Path(PROFILES_DIRECTORY, language) for language in OWN_LANGUAGES | _OTHER_LANGUAGES)
    factory.load_json_profile([profile.read_text(encoding="utf-8") for profile in profiles])
    factory.set_seed(0)
    return factory


@cache
def _models(program: str | None) -> list[str]:
    if program is None:
        return []
    try:
        listing = subprocess.run([program, "--list-langs"], capture_output=True, text=True, check=True, timeout=30)
    except (subprocess.SubprocessError, OSError):
        return []
    return listing.stdout.splitlines()[1:]
