"""The number of a course's unit, whether it is called a unit, a week, a chapter or a topic."""

import re

from domain.text import fold

UNIT_WORD = r"(?:unit|chapter|ch|week|module|topic|lesson|lecture|unidad|tema|capitulo|cap|semana|modulo|leccion|clase)"

_NUMBERS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve",
        "uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
        "i ii iii iv v vi vii viii ix x xi xii",
    )
    for number, word in enumerate(words.split(), start=1)
}
# In folded text. "The unit I chose" and "the lesson one should learn" name no unit.
MENTION = re.compile(
    rf"(?<![a-z]){UNIT_WORD}(?:[ ._#-]{{0,2}}(\d{{1,2}})(?!\d)"
    rf"|[ _-](?!(?:i|one|once) (?!(?:of|and|about|is) )[a-z])({'|'.join(_NUMBERS)})(?![a-z]))"
)
_NUMBERED = re.compile(r"(\d{1,2})(?:[._):-]| - )")


def number_in(mention: re.Match[str]) -> int:
    return int(mention[1]) if mention[1] else _NUMBERS[mention[2]]


def unit_mentioned(text: str) -> str:
    """Such as "unit 3", if the text names one."""
    return mention[0] if (mention := MENTION.search(fold(text))) else ""


def unit_of(*labels: str) -> int | None:
    """From titles or file names such as "Week 3: Budgets" or, failing that, "3.2 Budgets" and "03-budgets.md"."""
    plain = [fold(label) for label in labels]
    if mention := next(filter(None, map(MENTION.search, plain)), None):
        return number_in(mention)
    return next((int(found[1]) for found in map(_NUMBERED.match, plain) if found), None)
