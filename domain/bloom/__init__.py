"""Bloom's revised taxonomy: what kind of thinking a question asks for, or a passage supports."""

from domain.bloom.cues import level_of_passage, level_of_request
from domain.bloom.levels import Bloom

__all__ = ["Bloom", "level_of_passage", "level_of_request"]
