"""Doing at start-up what the first student would otherwise wait for."""

import gc
from contextlib import suppress

from agents import ethical, receiver, translator
from domain.vocabulary import Language
from inference.errors import ModelError
from inference.models import embedder
from rl.keywords import keyword_reward

SAMPLE = "Thanks, but what is it for?"


def warm_up() -> None:
    translator.detect_language(SAMPLE, Language.ENGLISH)
    keyword_reward(SAMPLE)
    ethical.risks_in(SAMPLE)
    ethical.screen_paragraph(SAMPLE, ethical.Record(SAMPLE, SAMPLE))
    receiver.prepare(None)
    with suppress(ModelError):  # the embedder has said why, and turns go on without it
        ethical.prepare(embedder())
        receiver.prepare(embedder())
    gc.collect()
    gc.freeze()  # or every full collection would stop all turns while it goes through the loaded libraries
