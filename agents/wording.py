"""An agent's words, kept in files beside it: `<name>.<language>.j2` prompts and a `phrases.toml` for students."""

import hashlib
import re
import tomllib
from functools import cached_property
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from domain.vocabulary import Language

AGENTS_FOLDER = Path(__file__).parent


def inert(text: str) -> str:
    """Somebody's text, unable to open or close a prompt's tags or to pass for a chat template's own markers."""
    return re.sub(
        r"<(?=\s*/?\s*(?:material|records|student|draft|attachment|teacher|computed)\b|\|)",
        "‹",
        text,
        flags=re.IGNORECASE,
    )


def fenced(text: str, tag: str) -> str:
    return f"<{tag}>\n{inert(text)}\n</{tag}>"


_templates = Environment(
    loader=FileSystemLoader(AGENTS_FOLDER),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.filters.update(fenced=fenced, inert=inert)


class Wording:
    def __init__(self, agent: str) -> None:
        self.agent = agent

    def prompt(self, name: str, language: Language, /, **facts: object) -> str:
        return _templates.get_template(f"{self.agent}/{name}.{language}.j2").render(facts).strip()

    def phrase(self, key: str, language: Language, /, **facts: object) -> str:
        return self._phrases[key][language].format(**facts).strip()

    @cached_property
    def version(self) -> str:
        """Changes whenever one of the agent's prompts does."""
        prompts = sorted((AGENTS_FOLDER / self.agent).glob("*.j2"))
        return hashlib.sha256(b"".join(path.read_bytes() for path in prompts)).hexdigest()[:8]

    @cached_property
    def _phrases(self) -> dict[str, dict[str, str]]:
        return tomllib.loads((AGENTS_FOLDER / self.agent / "phrases.toml").read_text(encoding="utf-8"))
