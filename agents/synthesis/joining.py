import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from agents.teaching import Source
from agents.wording import Wording
from domain.text import fold
from domain.vocabulary import Language, Level

WORDING = Wording("synthesis")

_WORDS = {Level.BASIC: 120, Level.INTERMEDIATE: 170, Level.ADVANCED: 240}
PAIRED_SHARE = 0.7  # of the level's words, for each of two agents
SHORT_SHARE = 0.5
OVERRUN = 1.5  # how far past its words a draft may run before the rest of its prose is dropped
SAME_TEXT = 80  # similarity out of 100
SAME_ANSWER = 95
SHORTEST_REPEAT = 25  # characters; shorter paragraphs, such as headings, recur for good reason

_STRUCTURE = re.compile(r"\s|[-*+|>]|\d+[.)]|```|~~~|\$\$|.*[=\d]")

Similarity = Callable[[str, str], float]


@dataclass(frozen=True)
class Draft:
    agent: str
    paragraphs: list[str]
    sources: list[Source] = field(default_factory=list)
    model: str = ""
    prompt_version: str = ""


def words_for(level: Level, writers: int, *, is_short: bool = False) -> int:
    return round(_WORDS[level] * (PAIRED_SHARE if writers > 1 else 1) * (SHORT_SHARE if is_short else 1))


def join(drafts: Sequence[Draft], language: Language, already_said: Sequence[str] = ()) -> list[str]:
    """One answer that says nothing twice. As the first draft grows the result only grows, so it can be streamed."""
    answer: list[str] = []
    # Of an earlier answer, a rewording is a repeat too.
    said: list[tuple[str, Similarity]] = [(fold(paragraph), fuzz.token_set_ratio) for paragraph in already_said]
    for draft in drafts:
        part = list(_new_paragraphs(draft.paragraphs, said))
        if answer and part:
            answer.append(WORDING.phrase(draft.agent, language))
        answer += part
    return answer


def repeats(answer: str, earlier_answers: Iterable[str]) -> bool:
    text = fold(answer)
    return any(
        _figures(text) == _figures(earlier) and fuzz.ratio(text, earlier) >= SAME_ANSWER
        for earlier in map(fold, map(without_repeat_remark, earlier_answers))
    )


def repeat_remark(language: Language) -> str:
    return WORDING.phrase("repeat", language)


def without_repeat_remark(answer: str) -> str:
    for language in Language:
        answer = answer.removeprefix(f"{repeat_remark(language)}\n\n")
    return answer


def fit_depth(paragraphs: Iterable[str], words: int) -> Iterator[str]:
    """Stop a draft that rambles, but never within steps, code or a calculation."""
    written, introduces_more = 0, False
    for paragraph in paragraphs:
        if written > words * OVERRUN and not (introduces_more or _STRUCTURE.match(paragraph)):
            return
        yield paragraph
        written += len(paragraph.split())
        introduces_more = paragraph.rstrip("*").endswith(":") or paragraph.startswith("#")


def _new_paragraphs(paragraphs: Iterable[str], said: list[tuple[str, Similarity]]) -> Iterator[str]:
    for paragraph in filter(None, paragraphs):
        text = fold(paragraph)
        if len(text) < SHORTEST_REPEAT or not any(_says_the_same(text, *earlier) for earlier in said):
            said.append((text, fuzz.ratio))
            yield paragraph


def _says_the_same(text: str, earlier: str, similarity: Similarity) -> bool:
    # Steps of a calculation and versions of some code look alike, and differ in just what matters.
    if "```" in text or _figures(text) != _figures(earlier):
        return text == earlier
    return len(text) < 2 * len(earlier) and similarity(text, earlier) >= SAME_TEXT


def _figures(text: str) -> list[str]:
    return re.findall(r"\d+", text)
