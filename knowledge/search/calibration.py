"""Putting another embedding model's cosines on the scale of the built-in one, for which coverage is weighted.

Some models give unrelated texts 0.0 and others 0.7. A few questions with known answers show which.
"""

from dataclasses import dataclass

import numpy as np

from inference.embedding import Embedder
from inference.errors import ModelError
from inference.local_embedder import RECIPE
from inference.models import embedder_if_ready
from knowledge.search.bm25 import Scores

_PROBES = {
    "Why do leaves look green?": "Chlorophyll absorbs red and blue light for photosynthesis and reflects the rest.",
    "What is inflation?": "When the general level of prices keeps rising, each unit of money buys fewer goods.",
    "How does a stack work?": "A stack is a data structure from which the item added last is removed first.",
    "When did Rome fall?": "The Western Roman Empire ended in 476, when Odoacer deposed its last emperor.",
    "What makes a contract valid?": "An agreement binds the parties if there are offer, acceptance and consideration.",
    "¿Qué es una derivada?": "La derivada mide cuánto cambia una función cuando su variable cambia muy poco.",
    "¿Por qué hay terremotos?": "Las placas tectónicas acumulan tensión en las fallas y la liberan en ondas sísmicas.",
    "¿Cómo es un soneto?": "El soneto tiene catorce versos endecasílabos, repartidos en dos cuartetos y dos tercetos.",
    "¿Para qué sirve la insulina?": "El páncreas produce una hormona que permite a las células absorber la glucosa.",
    "¿Qué mide el pH?": "Una disolución es ácida si su pH es menor que siete, y básica si es mayor.",
}


@dataclass(frozen=True)
class Scale:
    unrelated: float  # the mean cosine of a question with another question's answer
    related: float  # and with its own


BUILT_IN = Scale(unrelated=0.04, related=0.52)

_scales: dict[str, Scale] = {}  # by model; a process has one


def scale_of(embedder: Embedder) -> Scale:
    questions, answers = np.split(embedder.embed([*_PROBES, *_PROBES.values()]), 2)
    cosines, own = questions @ answers.T, np.eye(len(_PROBES), dtype=bool)
    return Scale(float(cosines[~own].mean()), float(cosines[own].mean()))


def calibrated(cosines: Scores, embedder_name: str) -> Scores | None:
    """None when the model's scale cannot be had, or it cannot tell an answer from any other text."""
    embedder = None if embedder_name == RECIPE.folder else embedder_if_ready()
    if embedder is None or embedder.name != embedder_name:
        return cosines
    try:
        scale = _scales.get(embedder_name) or _scales.setdefault(embedder_name, scale_of(embedder))
    except ModelError:
        return None
    if scale.related <= scale.unrelated:
        return None
    closeness = (cosines - scale.unrelated) / (scale.related - scale.unrelated)
    return BUILT_IN.unrelated + closeness * (BUILT_IN.related - BUILT_IN.unrelated)
