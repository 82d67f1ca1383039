"""What the property tests draw from."""

import codecs
import os
import unicodedata
from contextlib import suppress

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from knowledge.sections import Refused

DEPTH = int(os.environ.get("FUZZ_DEPTH", "1"))  # multiplies the number of examples
AWKWARD = ["\x00", "\ud800", "\ufeff", "\r", "\n", "\n\n", "\t", " ", "\xa0", "\u2028", "İ", "²", "٣", "😀", "9" * 25]
WORDS = ["cost", "margin", "año", "rent", "pequeño", "wage", "depreciación", "stock", "price", "niño", "labour"]
STATEMENT = {
    "actor": {"account": {"name": "ana", "homePage": "https://moodle.example"}},
    "verb": {"id": "http://adlnet.gov/expapi/verbs/scored"},
    "object": {"id": "https://lab.example/7", "definition": {"name": {"en": "Overhead"}}},
    "result": {"score": {"min": 0, "raw": 3, "max": 4}, "extensions": {"urn:ela:xapi:concepts": []}},
    "timestamp": "2026-03-01T10:00:00+01:00",
}


def seeded(examples):
    return settings(
        max_examples=examples * DEPTH,
        derandomize=True,
        database=None,
        deadline=None,
        phases=set(Phase) - {Phase.explain},
        suppress_health_check=list(HealthCheck),
    )


def phrases(least=1, most=5, signs=()):
    """A word, and then words or signs."""
    rest = st.lists(st.sampled_from([*WORDS, *signs]), min_size=least - 1, max_size=most - 1)
    return st.builds(lambda first, rest: " ".join([first, *rest]), st.sampled_from(WORDS), rest)


def jumbles(*pieces, most=14):
    """A format's own signs in any order, which reach further into a parser than random letters do."""
    return st.lists(st.sampled_from([*pieces, *pieces, *AWKWARD]), max_size=most).map("".join)


@st.composite
def damaged(draw, text, *pieces):
    """A sound text with a few stretches cut out or replaced."""
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.sampled_from(range(len(text) + 1)))
        text = text[:start] + draw(st.sampled_from(["", *pieces, *AWKWARD])) + text[start + draw(st.integers(0, 6)) :]
    return text


def json_values(*names):
    texts = st.sampled_from(["", "text", *names, *AWKWARD])
    leaves = st.none() | st.booleans() | st.sampled_from([0, 1, -1, 0.5, 2**63, 10**400, 1e308, float("nan")]) | texts
    return st.recursive(leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner), max_leaves=5)


def with_each_part_replaced(document, value):
    """The JSON document once for each of its parts, with the value in that place. A text also serves as a key."""
    yield value
    if isinstance(document, dict):
        if isinstance(value, str):
            yield {**document, value: next(iter(document.values()), "")}
        for key, part in document.items():
            yield from ({**document, key: changed} for changed in with_each_part_replaced(part, value))
    elif isinstance(document, list) and document:
        yield from ([changed, *document[1:]] for changed in with_each_part_replaced(document[0], value))


def bytes_of(text):
    return text.encode(errors="surrogatepass")


def as_people_save_it(text):
    yield text.replace("\n", "\r\n").encode()
    yield text.replace("\n", "\r").encode()
    yield codecs.BOM_UTF8 + text.encode()
    yield text.replace("\n", "\r\n").encode("utf-16")
    yield text.rstrip("\n").encode()
    yield unicodedata.normalize("NFD", text).encode()


def is_storable(text):
    """PostgreSQL takes no NUL, and UTF-8 no half of a surrogate pair."""
    return not any(character == "\x00" or unicodedata.category(character) == "Cs" for character in text)


def unless_refused(read, *arguments):
    with suppress(Refused):
        return read(*arguments)
