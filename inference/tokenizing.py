"""The vocabulary that both local embedding models use, which is XLM-RoBERTa's.

SentencePiece holds it in 50 MB. The `tokenizers` library gives the same ids, and takes over 300.
"""

import shutil
from functools import cache
from pathlib import Path

from sentencepiece import SentencePieceProcessor

from inference.errors import ModelUnavailable
from inference.store import Recipe

MOST_TOKENS = 128
_FILE = "sentencepiece.bpe.model"
_START, _END, _UNKNOWN = 0, 2, 3


def _keep(source: Path, target: Path) -> None:
    shutil.copy(source / _FILE, target)


VOCABULARY = Recipe(
    folder="xlm-roberta-vocabulary",
    repository="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    files=[_FILE],
    convert=_keep,
)


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        try:
            self._pieces = SentencePieceProcessor(str(folder / _FILE))
        except (OSError, RuntimeError) as error:
            raise ModelUnavailable(f"The vocabulary is damaged. Delete {folder} to fetch it again.") from error

    def ids(self, text: str) -> list[int]:
        # The models keep a place for padding, so their ids are one above SentencePiece's, whose unknown piece is 0.
        pieces = self._pieces.encode(text)[: MOST_TOKENS - 2]
        return [_START, *(piece + 1 if piece else _UNKNOWN for piece in pieces), _END]


tokenizer_in = cache(Tokenizer)
