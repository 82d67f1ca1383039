import hashlib
import re
from collections.abc import Generator
from dataclasses import dataclass
from itertools import accumulate

from agents.teaching.lesson import Lesson, Source, material_of
from agents.wording import Wording, fenced, inert
from domain.markdown import paragraphs
from inference.chat import ChatModel, Exchange, Prompt, Usage, estimate_tokens

SHARED_WORDING = Wording("teaching")

# Below this budget a model is slow and easily distracted, so it gets the history only if the question builds on
# it. Shown an answer that failed, it would copy it.
ROOMY_BUDGET = 2000
TOKENS_PER_WORD = 4  # leaves room for Spanish, code and a model that runs over


@dataclass(frozen=True)
class Brief:
    prompt: Prompt
    rules: str  # the system message without the teacher's notes, the records and the material
    sources: list[Source]  # those that fit into the prompt


class TeachingAgent:
    """Writes one part of an answer, following the `rules` template in its own folder."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.wording = Wording(name)

    def version_for(self, lesson: Lesson) -> str:
        """Changes with the agent's prompts, and with those of the teacher's notes that it reads."""
        version = f"{self.wording.version}.{SHARED_WORDING.version}"
        notes = [lesson.objectives, *lesson.instructions_for(self.name)]
        return f"{version}.{hashlib.sha256(repr(notes).encode()).hexdigest()[:6]}" if any(notes) else version

    def brief(self, lesson: Lesson, budget: int, *, afresh: bool = False) -> Brief:
        """The prompt, within `budget` tokens. `afresh` is for a second try, when the first copied or broke off."""
        rules = self.wording.prompt("rules", lesson.language, lesson=lesson)
        request = SHARED_WORDING.prompt("request", lesson.language, lesson=lesson, agent=self.name)
        if lesson.attachments:
            rules += "\n" + SHARED_WORDING.prompt("attached", lesson.language)
            request = "\n\n".join([*(fenced(text, "attachment") for text in lesson.attached_texts), request])
        instructions = lesson.instructions_for(self.name)
        notes = SHARED_WORDING.prompt("notes", lesson.language, objectives=lesson.objectives, instructions=instructions)
        if notes:
            rules += "\n" + SHARED_WORDING.prompt("teacher", lesson.language)
        tagged = [(notes, "teacher"), (lesson.about_the_student, "student"), (lesson.records, "records")]
        if lesson.computed:
            rules += "\n" + SHARED_WORDING.prompt("computed", lesson.language)
            tagged.append((lesson.computed.get_secret_value(), "computed"))
        facts = [fenced(text, tag) for text, tag in tagged if text]
        system = "\n\n".join([rules, *facts])
        sources = _best_that_fit(lesson.sources, budget - estimate_tokens(system + request))
        if sources:
            material = material_of(sources)
            paths = _paths_that_fit(lesson.paths, (budget - estimate_tokens(system + request + material)) // 2)
            links = SHARED_WORDING.prompt("paths", lesson.language, paths=paths)
            system += "\n\n" + fenced(f"{links}\n\n{material}".lstrip(), "material")
        builds_on_history = bool(lesson.earlier_topic or lesson.reaction) and not lesson.last_answer_failed
        needs_history = budget >= ROOMY_BUDGET or builds_on_history
        room = budget - estimate_tokens(system + request)
        history = _latest_that_fit(lesson.history, room) if needs_history and not afresh else []
        temperature = 0.7 if afresh else 0.3
        return Brief(Prompt(system, request, history, lesson.words * TOKENS_PER_WORD, temperature), rules, sources)

    def write(self, brief: Brief, model: ChatModel, usage: Usage) -> Generator[str]:
        """The answer, a paragraph at a time. Close it to free the model early."""
        for paragraph in paragraphs(model.stream(brief.prompt, usage)):
            yield _whole_sentences(paragraph) if usage.cut_short else paragraph


def _best_that_fit(sources: list[Source], room: int) -> list[Source]:
    kept: list[Source] = []
    for source in sources:
        room -= estimate_tokens(source.heading) + estimate_tokens(source.text)
        if kept and room < 0:
            break
        kept.append(source)
    return kept


def _paths_that_fit(paths: list[str], room: int) -> list[str]:
    """The most reliable comes last, where a model heeds it most."""
    sizes = accumulate(map(estimate_tokens, paths))
    return [path for path, size in zip(paths, sizes, strict=True) if size <= room][::-1]


def _latest_that_fit(history: list[Exchange], room: int) -> list[Exchange]:
    kept: list[Exchange] = []
    for exchange in reversed(history):
        room -= estimate_tokens(exchange.question) + estimate_tokens(exchange.answer)
        if room < 0:
            break
        kept.insert(0, Exchange(inert(exchange.question), exchange.answer))
    return kept


def _whole_sentences(paragraph: str) -> str:
    if paragraph.endswith(("```", "~~~")):
        return paragraph
    ends = [match.end() for match in re.finditer(r"(?<!\d)[.!?](?=\s|$)|\n", paragraph)]
    return paragraph[: max(ends, default=0)].rstrip()
