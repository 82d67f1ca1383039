"""What a path's wording was drawn from, so that the wording is shown only while all of that is open to its reader."""

from collections.abc import Collection, Iterable, Mapping

from pydantic import BaseModel

from courses.access import Clearance, may_use_records
from courses.models import Enrolment
from domain.paths import Groundwork
from domain.text import words
from knowledge.models import Document
from learners.models import LearningPath


class Basis(BaseModel, frozen=True):
    documents: dict[int, str] = {}  # each one's digest
    concepts: frozenset[int] = frozenset()
    activities: dict[int, str] = {}  # the names of those with a deadline, by module
    unsaid: frozenset[str] = frozenset()  # names of concepts that were left out of it, as they were hidden
    steps: int = 0  # how many the path had
    records: bool = False  # facts from Moodle may have shaped it

    def __or__(self, other: "Basis") -> "Basis":
        return Basis(
            documents=self.documents | other.documents,
            concepts=self.concepts | other.concepts,
            activities=self.activities | other.activities,
            records=self.records or other.records,
        )

    def is_open_to(self, enrolment: Enrolment, clearance: Clearance, concepts: Collection[int]) -> bool:
        """`concepts` are those that the student may see."""
        audiences = Document.objects.filter(pk__in=self.documents).values_list("audience", flat=True)
        return (
            sum(map(clearance.admits, audiences)) == len(self.documents)
            and all(concept in concepts for concept in self.concepts)
            and self.open_activities(enrolment, clearance) == self.activities
            and (may_use_records(enrolment) or not self.records)
        )

    def open_activities(self, enrolment: Enrolment, clearance: Clearance) -> dict[int, str]:
        modules = self.activities.keys() if clearance.modules is None else clearance.modules
        return {
            module: name for module, name in self.activities.items() if module in modules and may_use_records(enrolment)
        }

    def rewritten(self) -> set[int]:
        """The documents whose text has changed since."""
        digests = Document.objects.filter(pk__in=self.documents).values_list("pk", "digest")
        return {pk for pk, digest in digests if digest != self.documents[pk]}


def basis_of(path: LearningPath) -> Basis | None:
    """None once the wording has been deleted."""
    return Basis.model_validate_json(path.basis) if path.basis else None


def drawn_from(
    enrolment: Enrolment,
    groundwork: Groundwork,
    texts: Iterable[str],
    documents: Collection[int],
    activities: Mapping[int, str],
) -> Basis:
    said = f" {' '.join(words(' '.join(texts)))} "
    named = (each.id for each in groundwork.learner.concepts.values() if f" {' '.join(words(each.name))} " in said)
    named_in_causes = {cause.about for candidate in groundwork.candidates for cause in candidate.causes}
    return Basis(
        documents=dict(Document.objects.filter(pk__in=documents).values_list("pk", "digest")),
        concepts=frozenset(named),
        activities={module: name for module, name in activities.items() if name in named_in_causes},
        records=may_use_records(enrolment),
    )
