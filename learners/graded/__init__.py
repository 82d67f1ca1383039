"""A course's assignments and quizzes, and recognising a message that asks for one of them."""

from learners.graded.recognising import Asking, Match, profile_and_documents, recognise
from learners.graded.storing import Work, declare_work, declared_as, set_texts, store_work, texts_of
from learners.graded.studying import study_work
from learners.graded.withholding import Guarded, guarded_work

__all__ = [
    "Asking",
    "Guarded",
    "Match",
    "Work",
    "declare_work",
    "declared_as",
    "guarded_work",
    "profile_and_documents",
    "recognise",
    "set_texts",
    "store_work",
    "study_work",
    "texts_of",
]
