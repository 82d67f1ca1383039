"""Storing a freshly planned path: one that a student asked for, or one offered after an alert."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from agents import guide
from courses.access import clearance_of
from courses.models import Enrolment
from domain.paths import MOST_STEPS, Groundwork, Wish
from domain.records import Deadline
from domain.vocabulary import Language
from inference.models import has_chat_endpoint
from learners.models import LearningPath, PathStep
from learners.paths import keeping
from learners.paths.basis import basis_of, drawn_from
from learners.paths.catalogue import resources_for
from learners.paths.recommending import lay_groundwork
from learners.paths.revising import fitting, minutes_left
from learners.records.deadlines import own_deadlines
from orchestrator.paths.flow import Charted, Options, plan_path
from orchestrator.paths.goals import on_the_goal, searchable
from orchestrator.paths.nodes import MOST_ROUNDS
from orchestrator.paths.options import STUDENTS_WAIT
from orchestrator.paths.rewording import reason_for, texts_of, why_it_changed
from orchestrator.privacy.masking import masking_for
from storage.leases import Lease

MOST_CALLS = 2 + 2 * MOST_ROUNDS  # for one path
AT_WORK_FOR = timedelta(days=14)  # after a student last asked for their path, or finished a step of it


def prepare_path(enrolment: Enrolment, lease: Lease, *, may_ask_model: bool = True) -> LearningPath | None:
    """Offer a path, unless the student is working on one or there is nothing to study."""
    if _is_at_work(keeping.current_path(enrolment)):
        return None
    language = _language_of(enrolment)
    deadlines = coming_deadlines(enrolment, language)
    groundwork = groundwork_for(enrolment, Wish(), language, deadlines)
    options = Options(use_model=may_ask_model and _has_calls_left(enrolment), seconds=STUDENTS_WAIT)
    with masking_for(enrolment):
        planned = plan_path(groundwork, language, options, lease.keep_alive)
    if not planned.plan.steps:
        return None
    path = LearningPath(enrolment=enrolment, origin=LearningPath.Origin.OFFERED, flow_steps=planned.trace.metadata())
    steps = keeping.rows_for(planned.plan.steps, groundwork.learner)
    _describe(path, steps, planned, groundwork, language, deadlines)
    with transaction.atomic():
        lease.write()
        keeping.lock_paths_of(enrolment)
        if _is_at_work(keeping.locked_path(enrolment)):
            return None
        keeping.begin(path, steps)
    return path


def coming_deadlines(enrolment: Enrolment, language: Language) -> list[Deadline]:
    records = own_deadlines(enrolment, language)
    return (records and records.deadlines) or []


def groundwork_for(
    enrolment: Enrolment,
    wish: Wish,
    language: Language,
    deadlines: Sequence[Deadline],
    *,
    goes_on: bool = False,
    unwanted: frozenset[str] = frozenset(),
) -> Groundwork:
    """What was finished lately is left out, unless the student has just named it or nothing else is left."""
    clearance = clearance_of(enrolment)
    lay = partial(lay_groundwork, enrolment, clearance, searchable(enrolment, clearance, wish), language, deadlines)
    done = keeping.finished_lately(enrolment)
    if done and wish.goal and not goes_on:
        done -= on_the_goal(lay())
    groundwork = lay(done | unwanted)
    return replace(lay(unwanted) if done and not (groundwork.candidates or goes_on) else groundwork, wish=wish)


def has_more_beyond(enrolment: Enrolment, charted: Charted, groundwork: Groundwork) -> bool:
    """Whether any material is neither studied nor on the path."""
    met = groundwork.learner.studied.union(step.candidate.resource.key for step in charted.plan.steps)
    resources = resources_for(clearance_of(enrolment))
    return not groundwork.learner.has_mastered_all and any(each.key not in met for each in resources)


@transaction.atomic
def keep_asked_path(
    enrolment: Enrolment,
    turn_id: UUID,
    charted: Charted,
    groundwork: Groundwork,
    language: Language,
    deadlines: Sequence[Deadline],
    *,
    goes_on: bool,
) -> LearningPath:
    """With `goes_on`, only what is left of the current path is replaced."""
    keeping.lock_paths_of(enrolment)
    current = keeping.locked_path(enrolment)
    if current and current.planned_in == turn_id:
        return current
    path = current if current and goes_on else LearningPath(enrolment=enrolment)
    path.origin, path.planned_in, path.seen, path.flow_steps = LearningPath.Origin.ASKED, turn_id, True, []
    path.planned_at, path.minutes_available = timezone.now(), groundwork.wish.minutes
    steps = keeping.rows_for(charted.plan.steps, groundwork.learner)
    if path.pk is None:
        _describe(path, steps, charted, groundwork, language, deadlines)
        keeping.begin(path, steps)
        return path

    before = keeping.steps_of(path)
    done = [step for step in before if step.done_by]
    left = keeping.reusing(before, [step for step in steps if not any(_holds(each, step) for each in done)])
    left = fitting(left, MOST_STEPS - len(done), minutes_left(path, before))
    path.changed = why_it_changed(guide.Changes(replanned=True), left, language, any_done=bool(done))
    for step in done if path.language != language else ():
        step.reason = ""
    _describe(path, [*done, *left], charted, groundwork, language, deadlines)
    keeping.revise(path, before, left)
    return path


def _describe(
    path: LearningPath,
    steps: Sequence[PathStep],
    charted: Charted,
    groundwork: Groundwork,
    language: Language,
    deadlines: Sequence[Deadline],
) -> None:
    path.language, path.goal, path.by_model = language, groundwork.wish.goal, charted.plan.by_model
    path.reason, path.diagnosis = reason_for(path, charted.plan.reason), keeping.dump_diagnosis(charted.diagnosis)
    documents = {candidate.resource.document_id for candidate in groundwork.candidates}
    activities = {deadline.activity.module: deadline.activity.name for deadline in deadlines}
    basis = drawn_from(path.enrolment, groundwork, texts_of(path, steps), documents, activities)
    if earlier := basis_of(path):  # on which the finished steps' reasons rest
        basis = earlier | basis
    path.basis = basis.model_copy(update={"steps": len(steps)}).model_dump_json()


def _holds(done: PathStep, step: PathStep) -> bool:
    is_within = done.first_passage <= step.first_passage and step.last_passage <= done.last_passage
    return done.resource == step.resource and is_within


def _is_at_work(path: LearningPath | None) -> bool:
    if path is None or not path.steps.filter(done_by="").exists():
        return False
    since = timezone.now() - AT_WORK_FOR
    return path.planned_at >= since or path.steps.filter(done_at__gte=since).exists()


def _has_calls_left(enrolment: Enrolment) -> bool:
    """A day's offers in a course share one job's allowance of calls. Code plans the rest."""
    if enrolment.course.simulated:
        return False
    offered = LearningPath.objects.filter(enrolment__course=enrolment.course_id, origin=LearningPath.Origin.OFFERED)
    today = offered.filter(created_at__gte=timezone.now() - timedelta(days=1))
    return has_chat_endpoint() and (today.count() + 1) * MOST_CALLS <= settings.BACKGROUND_CALLS


def _language_of(enrolment: Enrolment) -> Language:
    """That of their last message, or else the course's."""
    last = enrolment.turns.exclude(language="").order_by("-created_at").values_list("language", flat=True).first()
    return Language.from_code(last or enrolment.course.language, Language.ENGLISH)
