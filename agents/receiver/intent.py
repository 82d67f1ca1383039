"""Which intent a message has, by a small model fitted to the messages in `examples/`.

Embedding the examples and fitting take seconds, so the result is kept in the user's cache folder.
"""

import hashlib
import logging
import tempfile
import threading
from collections import defaultdict
from dataclasses import asdict
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from agents.receiver.features import features_of
from agents.receiver.regression import Regression, fit
from domain import pasted
from domain.vocabulary import Intent, Language
from inference.embedding import Embedder, Vectors
from inference.errors import ModelError

logger = logging.getLogger(__name__)

_FOLDER = Path(__file__).parent
_INTENTS = list(Intent)
_NO_VECTOR = np.zeros(0, dtype=np.float32)
_LOAD_SECONDS = 1

_models: dict[tuple[str, int], Regression] = {}
_fitting: defaultdict[tuple[str, int], threading.Lock] = defaultdict(threading.Lock)


def intent_chances(text: str, vector: Vectors | None, embedder: Embedder | None) -> dict[Intent, float]:
    if vector is not None and embedder is not None and not _is_being_fitted(embedder, len(vector)):
        try:
            return _chances(_model(embedder, len(vector)), text, vector)
        except ModelError as error:
            logger.warning("Reading intent from words alone: %s", error)
    return _chances(_model(None, 0), text, _NO_VECTOR)


def prepare(embedder: Embedder | None) -> None:
    """Fit or load the model now, so that no student waits for it. Raises `ModelError` if the embedder does."""
    _model(embedder, embedder.embed(["hello"]).shape[1] if embedder else 0)


def examples() -> list[tuple[str, Intent]]:
    return [
        (line, intent)
        for intent in Intent
        for language in Language
        for line in (_FOLDER / "examples" / f"{intent}.{language}.txt").read_text(encoding="utf-8").splitlines()
    ]


def _chances(model: Regression, text: str, vector: Vectors) -> dict[Intent, float]:
    return dict(zip(_INTENTS, model.probabilities(features_of(text), vector).tolist(), strict=True))


def _is_being_fitted(embedder: Embedder, dimensions: int) -> bool:
    """Another thread's load from the cache is worth waiting for; its first fit is not."""
    lock = _fitting[embedder.name, dimensions]
    if not lock.acquire(timeout=_LOAD_SECONDS):
        return True
    lock.release()
    return False


def _model(embedder: Embedder | None, dimensions: int) -> Regression:
    key = (embedder.name if embedder else "", dimensions)
    if key not in _models:
        with _fitting[key]:
            if key not in _models:
                path = _cache_path(*key)
                _models[key] = _load(path) or _save(_fit(embedder), path)
    return _models[key]


def _fit(embedder: Embedder | None) -> Regression:
    texts, intents = zip(*examples(), strict=True)
    vectors = embedder.embed(texts) if embedder else np.zeros((len(texts), 0), dtype=np.float32)
    return fit([features_of(text) for text in texts], vectors, [_INTENTS.index(intent) for intent in intents])


def _cache_path(embedder_name: str, dimensions: int) -> Path:
    """Named after all that shapes the model: the embedder, the examples, the word lists and the code."""
    sources = [path for path in _FOLDER.rglob("*") if path.suffix in {".txt", ".toml", ".py"}]
    digest = hashlib.sha256(f"{embedder_name} {dimensions}".encode())
    for path in sorted([*sources, Path(pasted.__file__)]):
        digest.update(path.read_bytes())
    return user_cache_path("ela-tutor") / "intents" / f"{digest.hexdigest()[:24]}.npz"


def _load(path: Path) -> Regression | None:
    try:
        with path.open("rb") as file, np.load(file) as saved:
            arrays = dict(saved)
    except (OSError, EOFError, ValueError, BadZipFile):  # missing or damaged: fit again
        return None
    return Regression(names=arrays.pop("names").tobytes().decode().split("\n"), **arrays)


def _save(model: Regression, path: Path) -> Regression:
    arrays = {**asdict(model), "names": np.frombuffer("\n".join(model.names).encode(), dtype=np.uint8)}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            np.savez(draft, **arrays)
            draft.replace(path)
    except OSError as error:
        logger.warning("Cannot keep the intent model, so each start will fit it again: %s", error)
    return model
