from dataclasses import dataclass
from functools import cached_property

from django.http import HttpRequest

from courses.access import Clearance, clearance_of
from courses.models import Enrolment
from domain.vocabulary import Language
from learners.graded import Guarded, guarded_work


@dataclass(frozen=True)
class Caller:
    """The owner of one request's token. No argument can name anyone else."""

    enrolment: Enrolment
    language: Language
    request: HttpRequest

    @cached_property
    def clearance(self) -> Clearance:
        return clearance_of(self.enrolment)

    @cached_property
    def guarded(self) -> list[Guarded]:
        return guarded_work(self.enrolment)
