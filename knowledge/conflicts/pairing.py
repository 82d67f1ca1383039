"""Which neighbouring claims may be in conflict, before any vector is spent on them."""

import re

from domain.claims import Comparison, Statement, compare, is_about_course, read, shared_topic
from knowledge.models import Claim

_FAINT_CLASH = 0.1  # the lowest threshold that a course can set
_CLOSE_WORDING = 0.65
_FEW = 3
_DEFINITE = re.compile(r"(?:The|El|La|Los|Las) ")


def open_comparison(first: Claim, second: Claim) -> Comparison | None:
    """None when they cannot conflict. With no clash, only close wording makes a pair worth a model's look."""
    if _is_contrast(first, second):
        return None
    statements = read(first.text), read(second.text)
    comparison = compare(*statements)
    is_alike = _differ_in_a_word(*statements) or all(map(is_about_course, statements))
    is_promising = is_alike or comparison.contradiction >= _FAINT_CLASH
    return comparison if is_promising and not comparison.is_settled else None


def _differ_in_a_word(first: Statement, second: Statement) -> bool:
    """As "the capital is Canberra" and "the capital is Sydney" do, which only a model can tell from synonyms."""
    return len(first.concepts ^ second.concepts) <= _FEW and shared_topic(first, second) >= _CLOSE_WORDING


def _is_contrast(first: Claim, second: Claim) -> bool:
    """Within one document an author sets cases side by side, and varies the figures of an example."""
    if first.passage.document_id != second.passage.document_id or is_about_course(read(first.text)):
        return False
    varies_figures = first.among_examples and bool(first.marks)
    return varies_figures or first.passage.headings == second.passage.headings or _leans_on_heading(first)


def _leans_on_heading(claim: Claim) -> bool:
    """Under "Mars" and under "Venus", "the planet" is not the same one."""
    subject = next(iter(read(claim.text).phrases), [])
    return bool(_DEFINITE.match(claim.text)) and len(subject) == 1
