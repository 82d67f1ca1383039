"""Reading claims in English and Spanish, and telling by code alone when two of them cannot both be true."""

from domain.claims.clauses import is_about_course, with_subjects
from domain.claims.comparing import Clash, Comparison, compare, overlap, shared_topic
from domain.claims.statement import Statement, read
from domain.claims.texts import contradiction
from domain.claims.values import kind_of

__all__ = [
    "Clash",
    "Comparison",
    "Statement",
    "compare",
    "contradiction",
    "is_about_course",
    "kind_of",
    "overlap",
    "read",
    "shared_topic",
    "with_subjects",
]
