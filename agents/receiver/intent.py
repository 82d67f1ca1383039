"""Which intent a message has, by a small model fitted to the messages in `examples/`.

Fitting takes seconds, nearly all of them spent on embedding, so the result is kept in the user's cache folder.
"""

import hashlib
import logging
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from agents.receiver.features import features_of
from agents.receiver.regression import Regression, fit
from domain.vocabulary import Intent, Language
from inference.embedding import Embedder, Vectors
from inference.errors import ModelError

logger = logging.getLogger(__name__)

_FOLDER = Path(__file__).parent
_INTENTS = list(Intent)
_NO_VECTOR = np.zeros(0, dtype=np.float32)
_EMBEDDING_WEIGHT = 1.0

_models: dict[tuple[str, int], "_Model"] = {}
_fitting = threading.Lock()


@dataclass(frozen=True)
class _Model:
    regression: Regression
    # Embedders differ in how far apart they put texts. Centring and scaling gives each the same say.
    centre: Vectors
    scale: float

    def chances(self, text: str, vector: Vectors) -> dict[Intent, float]:
        shares = self.regression.probabilities(features_of(text), (vector - self.centre) * self.scale)
        return dict(zip(_INTENTS, shares.tolist(), strict=True))


def intent_chances(text: str, vector: Vectors | None, embedder: Embedder | None) -> dict[Intent, float]:
    if vector is not None and embedder is not None:
        try:
            return _model(embedder, len(vector)).chances(text, vector)
        except ModelError as error:
            logger.warning("Reading intent from words alone: %s", error)
    return _model(None, 0).chances(text, _NO_VECTOR)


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


def _model(embedder: Embedder | None, dimensions: int) -> _Model:
    key = (embedder.name if embedder else "", dimensions)
    if key not in _models:
        with _fitting:
            if key not in _models:
                path = _cache_path(*key)
                _models[key] = _load(path) or _save(_fit(embedder), path)
    return _models[key]


def _fit(embedder: Embedder | None) -> _Model:
    texts, intents = zip(*examples(), strict=True)
    vectors = embedder.embed(texts) if embedder else np.zeros((len(texts), 0), dtype=np.float32)
    centre = vectors.mean(axis=0)
    spread = float(np.linalg.norm(vectors - centre, axis=1).mean())
    scale = _EMBEDDING_WEIGHT / max(spread, 0.01)
    labels = [_INTENTS.index(intent) for intent in intents]
    return _Model(fit([features_of(text) for text in texts], (vectors - centre) * scale, labels), centre, scale)


def _cache_path(embedder_name: str, dimensions: int) -> Path:
    """Named after all that shapes the model: the embedder, the examples, the word lists and the code."""
    sources = [path for path in _FOLDER.rglob("*") if path.suffix in {".txt", ".toml", ".py"}]
    digest = hashlib.sha256(f"{embedder_name} {dimensions}".encode())
    for path in sorted([*sources, _FOLDER.parent / "translator" / "prose.py"]):
        digest.update(path.read_bytes())
    return user_cache_path("ela-tutor") / "intents" / f"{digest.hexdigest()[:24]}.npz"


def _load(path: Path) -> _Model | None:
    try:
        with path.open("rb") as file, np.load(file) as saved:
            regression = Regression(saved["names"].tolist(), saved["sparse"], saved["dense"])
            return _Model(regression, saved["centre"], float(saved["scale"]))
    except (OSError, EOFError, ValueError, BadZipFile):  # missing or damaged: fit again
        return None


def _save(model: _Model, path: Path) -> _Model:
    regression = model.regression
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            np.savez_compressed(
                draft,
                names=np.array(regression.names),
                sparse=regression.sparse_weights,
                dense=regression.dense_weights,
                centre=model.centre,
                scale=model.scale,
            )
            draft.replace(path)
    except OSError as error:
        logger.warning("Cannot keep the intent model, so each start will fit it again: %s", error)
    return model
