"""Whether a student's message asks for work that is open to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from courses.access import EVERYONE, STAFF, Clearance, clearance_of
from courses.models import Enrolment
from courses.previews import is_treated_as_student
from domain.scaffolding import HelpLevel
from inference.embedding import Vectors
from learners.graded.matching import Candidate, Fit, fits
from learners.graded.problems import task_labelled
from learners.graded.profiles import Profile
from learners.graded.storing import texts_of
from learners.graded.studying import own_documents, stored_profile
from learners.graded.wording import content_words, term_of
from learners.models import GradedWork
from storage.prepared import prepared

_AS_GOOD = 0.03  # fits this close to the best one cannot be told from it
_EXCERPT_LENGTH = 500
_STRICTEST_FIRST = list(HelpLevel)


@dataclass(frozen=True)
class Asking:
    message: str
    vector: Vectors | None = None
    embedder_name: str = ""
    module_id: int | None = None  # of the open page
    earlier: Sequence[int | None] = ()  # the work, if any, that each of the last few answers was about, oldest first
    said_before: Sequence[str] = ()  # the student's last few messages, oldest first
    leans_on_history: bool = False
    is_aside: bool = False  # it reads as small talk, or as a request for dates, practice or a plan


@dataclass(frozen=True)
class Match:
    work_id: int
    help_level: HelpLevel
    way: str
    title: str  # empty if the student may be unable to see the work
    excerpt: str  # what an assignment asks, where the message only names it; never a quiz's question
    topic_words: str  # the excerpt's or the message's, without the problem's particulars


def recognise(enrolment: Enrolment, asking: Asking) -> Match | None:
    if not (works := work_open_to(enrolment)):
        return None
    candidates = [_candidate(work, asking) for work in works]
    found = fits(
        asking.message,
        asking.vector,
        candidates,
        said_before=asking.said_before,
        leans_on_history=asking.leans_on_history,
        is_aside=asking.is_aside,
    )
    fitting = [(work, fit) for work, fit in zip(works, found, strict=True) if fit]
    if not fitting:
        return None

    best = max(fit.score for _, fit in fitting)
    work, fit = min(
        (pair for pair in fitting if pair[1].score >= best - _AS_GOOD),
        key=lambda pair: (_STRICTEST_FIRST.index(level_of(pair[0], enrolment)), -pair[1].score),
    )
    title, excerpt = (work.title, _excerpt(work, fit)) if clearance_of(enrolment).admits(work.audience) else ("", "")
    particulars = stored_profile(work, asking.embedder_name).particulars
    said = dict.fromkeys(content_words(excerpt or asking.message))
    on_topic = " ".join(word for word in said if term_of(word) not in particulars)
    return Match(work.pk, level_of(work, enrolment), fit.way, title, excerpt, on_topic)


def work_open_to(enrolment: Enrolment) -> list[GradedWork]:
    if not is_treated_as_student(enrolment) or not (works := _open_work(enrolment.course_id, timezone.now())):
        return []
    clearance = clearance_of(enrolment)
    return [work for work in works if _may_be_visible(work, clearance)]


def level_of(work: GradedWork, enrolment: Enrolment) -> HelpLevel:
    return HelpLevel(work.help_level or enrolment.course.graded_help)


def profile_and_documents(work_id: int) -> tuple[Profile, set[int]]:
    """The documents are the work's own description and attachments, which the sync also indexes as material."""
    if not (work := GradedWork.objects.defer("texts", "notes").filter(pk=work_id).first()):
        return Profile("", []), set()
    return stored_profile(work, work.embedder_name), set(own_documents(work).values_list("pk", flat=True))


@prepared
def _open_work(course_id: int, now: datetime) -> QuerySet[GradedWork]:
    works = GradedWork.objects.filter(course=course_id).defer("texts", "notes").order_by("pk")
    return works.filter(Q(opens_at=None) | Q(opens_at__lte=now), Q(closes_at=None) | Q(closes_at__gte=now))


def _may_be_visible(work: GradedWork, clearance: Clearance) -> bool:
    """Without Moodle's verdict the gate hides restricted work, though this student may well have it."""
    return clearance.admits(work.audience) or (clearance.modules is None and work.audience not in (EVERYONE, STAFF))


def _candidate(work: GradedWork, asking: Asking) -> Candidate:
    return Candidate(
        stored_profile(work, asking.embedder_name),
        is_quiz=work.kind == GradedWork.Kind.QUIZ,
        is_on_screen=work.module_id is not None and work.module_id == asking.module_id,
        is_at_hand=work.pk in asking.earlier[-1:],
        was_discussed=work.pk in asking.earlier,
    )


def _excerpt(work: GradedWork, fit: Fit) -> str:
    if work.kind == GradedWork.Kind.QUIZ or fit.way not in ("its name", "the open page"):
        return ""
    texts = texts_of(work)
    return (task_labelled(texts, fit.task) or " ".join(" ".join(texts).split()))[:_EXCERPT_LENGTH]
