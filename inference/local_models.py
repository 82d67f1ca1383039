"""What ELA_CHAT_MODEL can name when there is no endpoint."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from inference.errors import ModelUnavailable
from inference.store import Progress, Recipe, obtain

DEFAULT = "SmolLM2-1.7B-Instruct"
FILE = "model.gguf"

_SMOLLM = re.compile(r"(?:HuggingFaceTB/)?SmolLM2-(135M|360M|1\.7B)(?:-Instruct)?", re.IGNORECASE)
_HUB_FILE = re.compile(r"hf:(?://)?([\w.-]+/[\w.-]+)/(.+\.gguf)", re.IGNORECASE)


@dataclass(frozen=True)
class LocalModel:
    name: str
    path: Path
    recipe: Recipe | None = None

    def fetch(self, progress: Progress) -> None:
        if self.recipe:
            obtain(self.recipe, self.path.parent.parent, progress)


def local_model(reference: str, model_dir: Path) -> LocalModel:
    """Read a SmolLM2 size, `hf:OWNER/REPOSITORY/FILE.gguf` or a path."""
    if match := _SMOLLM.fullmatch(reference):
        name = f"SmolLM2-{match[1].upper()}-Instruct"
        files = ["config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors"]
        recipe = Recipe(name, f"HuggingFaceTB/{name}", files, _convert_smollm)
    elif match := _HUB_FILE.fullmatch(reference):
        repository, file = match.groups()
        name = Path(file).stem
        recipe = Recipe(f"{repository}/{file}".replace("/", "--"), repository, [file], partial(_keep, file))
    elif (path := Path(reference).expanduser().absolute()).is_file():
        return LocalModel(path.stem, path)
    else:
        raise ModelUnavailable(
            "ELA_CHAT_MODEL names no file, no SmolLM2 size and no hf:OWNER/REPOSITORY/FILE.gguf. "
            "For a provider's model, set OPENAI_BASE_URL or OPENAI_API_KEY too."
        )
    return LocalModel(name, model_dir / recipe.folder / FILE, recipe)


def _convert_smollm(source: Path, target: Path) -> None:
    from inference.smollm import write_gguf  # imports gguf, which nothing else needs

    write_gguf(source, target / FILE)


def _keep(file: str, source: Path, target: Path) -> None:
    (source / file).rename(target / FILE)
