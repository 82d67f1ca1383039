"""What would give away work on which help is limited: a passage, or the result of a computation."""

import re
from dataclasses import dataclass

from courses.models import Enrolment
from domain.citations import Citation
from domain.scaffolding import HelpLevel
from domain.text import fold
from learners.graded.profiles import Profile
from learners.graded.recognising import level_of, profile_and_documents, work_open_to
from learners.graded.telltales import has_its_figures
from learners.graded.wording import Said

_SOLUTIONS = re.compile(
    r"\b(?:solutions|(?:model|sample) (?:solution|answers?)|answer key|solucionario|soluciones|resuelt[oa]s)\b"
)


@dataclass(frozen=True)
class Guarded:
    profile: Profile
    own_documents: set[int]

    @classmethod
    def of(cls, work_id: int) -> "Guarded":
        return cls(*profile_and_documents(work_id))

    def holds_back_all_of(self, document_id: int, title: str) -> bool:
        return document_id in self.own_documents or bool(_SOLUTIONS.search(fold(title)))

    def holds_back(self, cited: Citation, heading: str) -> bool:
        is_named_so = self.holds_back_all_of(cited.document_id, f"{cited.title} {heading}")
        return is_named_so or self.profile.is_given_away_by(cited.excerpt)

    def is_worked_by(self, code: str) -> bool:
        """Code can keep figures in variables, far from any operator, and its commas may part them or not."""
        readings = (code, re.sub(r"(?<=\d)_(?=\d)", "", code).replace(",", " ; "))
        return any(has_its_figures(said, each) for said in map(Said.of, readings) for each in self.profile.problems)


def guarded_work(enrolment: Enrolment) -> list[Guarded]:
    """All that is open to this student with limited help, for where no message says which one is meant."""
    return [Guarded.of(work.pk) for work in work_open_to(enrolment) if level_of(work, enrolment) != HelpLevel.FULL]
