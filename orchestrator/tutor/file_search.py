"""Finding the material that a student's file is about."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from math import ceil

from pygments.lexers import find_lexer_class_for_filename

from knowledge.search import Findings, Hit
from orchestrator.attachments.excerpts import parts_of
from orchestrator.tutor.attached import Attached, AttachedFile

_CUE = 240  # characters: about a question's length, for which search knows how much evidence is enough
_MOST_CUES = 6
_SHARE_COVERED = 1 / 3  # a long text on anything has a sentence or two that a course seems to cover
_PROSE = ("Text only", "Markdown", "reStructuredText", "TeX")


def find_for_files(attached: Attached, find: Callable[[str], Findings]) -> Findings:
    """The passages that most of its parts lead to. Code is also covered by a course that teaches its language."""
    parts = [part for part in parts_of(attached.text, _CUE) if any(map(str.isalpha, part))]
    found = [find(" ".join(cue.split())) for cue in parts[:: ceil(len(parts) / _MOST_CUES) or 1]]
    covered = [findings for findings in found if findings.covered and findings.sources]
    if covered and len(covered) >= _SHARE_COVERED * len(found):
        return replace(covered[0], sources=_by_vote([each.sources for each in covered]), is_overview=False)
    for language in dict.fromkeys(filter(None, map(_programming_language, attached.readable))):
        if (taught := find(language)).covered:
            return replace(taught, sources=_by_vote([each.hits for each in found]) or taught.sources)
    return Findings(covered=False, hits=[])


def _by_vote(rankings: list[list[Hit]]) -> list[Hit]:
    votes: Counter[int] = Counter()
    for hits in rankings:
        votes.update({hit.passage_id: 60 // place for place, hit in enumerate(hits, start=1)})
    by_id = {hit.passage_id: hit for hits in rankings for hit in hits}
    return [by_id[passage] for passage, _ in votes.most_common()]


def _programming_language(file: AttachedFile) -> str:
    lexer = find_lexer_class_for_filename(file.name.get_secret_value().lower().replace(".ipynb", ".py"), file.text)
    return lexer.name if lexer and lexer.name not in _PROSE else ""
