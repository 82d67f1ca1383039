"""Whether a model's reason adds nothing to what code knows. In doubt it fails, which costs only its wording."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from agents import ethical, translator
from domain.figures import figures_in, is_commonplace
from domain.moments import calendar_dates, days_and_times, readable
from domain.text import fold, words
from domain.vocabulary import Language

FEWEST_WORDS = 4

_MARKUP = re.compile(r"[\[\]<>{}`*#|@\\]|\w\.[^\W\d]{2}|://")
_QUOTED = re.compile(r"[\"“«]([^\"“”«»]*)|(?<!\w)['‘]([^'‘’]*)")
_CAPITALISED = re.compile(r"(?<=[^.!?¡¿\s]) [(\"“«]?([A-ZÁÉÍÓÚÑ]\w+)")
_LABEL = re.compile(
    r"\b(?:risks?|danger|fail\w*|drop\w* ?out|fall\w* behind|flagged|alert\w*|probab\w+|likel\w+|per ?cent|grades?"
    r"|riesgos?|peligro|suspen[ds]\w+|reprob\w+|desaprob\w+|fracas\w+|abandon\w+|deser[ct]\w+|rezag\w+|por ciento)\b"
)
# A resource, an event or a span of time, which may be named only if the facts name it.
_THING = re.compile(
    r"\b(?:video|podcast|(?:text|work)?book|libro|chapter|capitulo|article|articulo|website|web|lecture|slide"
    r"|diapositiva|quiz|cuestionario|exam|midterm|assignment|homework|tarea|deadline|due|entrega|plazo"
    r"|minut[eo]|hour|hora|day|dia|week|semana|month|mes|today|tonight|tomorrow|hoy|manana)(?=(?:s|es|zes|en|enes)?\b)"
)


def mentions(text: str, names: Iterable[str]) -> set[str]:
    """The names that stand in the text, other than inside a longer one."""
    rest, found = f" {' '.join(words(text))} ", set()
    for name in sorted(names, key=len, reverse=True):
        if (spelt := " ".join(words(name))) and f" {spelt} " in rest:
            rest = rest.replace(f" {spelt} ", " _ ")
            found.add(name)
    return found


@dataclass(frozen=True)
class Vetter:
    language: Language
    names: Sequence[str]  # of every concept and resource that the text might bring up

    def passed(self, written: str, facts: str, *, longest: int) -> str:
        """The text on one line, or nothing if it breaks off or goes beyond `facts`."""
        text = " ".join(written.split())
        if len(text) > longest or len(words(text)) < FEWEST_WORDS or not text.rstrip('"”»)').endswith((".", "!")):
            return ""
        named = mentions(text, self.names)
        if not all(mentions(facts, [name]) for name in named):
            return ""
        own = text  # a title such as "Week 3: Risk" is neither a date nor a label
        for name in sorted(named, key=len, reverse=True):
            own = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", "…", own, flags=re.IGNORECASE)
        is_fit = not (_MARKUP.search(own) or _LABEL.search(fold(own)) or _invents(own, facts))
        return text if is_fit and self._is_in_language(own) and _passes_ethics(text, facts) else ""

    def _is_in_language(self, text: str) -> bool:
        other = next(language for language in Language if language is not self.language)
        unquoted = re.sub('["“”«»]', " ", text)
        return translator.detect_language(unquoted, other).language is self.language


def _invents(text: str, facts: str) -> bool:
    titles = [*map("".join, _QUOTED.findall(_without_closing_quotes(text))), *_CAPITALISED.findall(text)]
    figures = {figure for figure in figures_in(text) if not is_commonplace(figure)}
    return bool(
        set(words(" ".join(titles))) - set(words(facts))
        or set(_THING.findall(fold(text))) - set(_THING.findall(fold(facts)))
        or set(re.findall(r"\d+ ?\S?", text)) - set(re.findall(r"\d+ ?\S?", facts))
        or figures - figures_in(facts)
        or [*calendar_dates(readable(text)), *days_and_times(readable(text))]
    )


def _without_closing_quotes(text: str) -> str:
    return re.sub(r'"([^"]*)"', r"“\1”", text)


def _passes_ethics(text: str, facts: str) -> bool:
    screening = ethical.screen_paragraph(text, ethical.Record(facts, student_text=""))
    return not (screening.removed or screening.risks)
