"""The Translator: which language a student writes in, and their words in the course's language."""

from agents.translator.detection import Detection, detect_language
from agents.translator.translation import translate

__all__ = ["Detection", "detect_language", "translate"]
