"""What a teacher can do to a course's policy. Each change is logged; removing evidence takes a snapshot first."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.models import Course
from domain.strategies import DEFAULT_STRATEGIES
from rl.cells import Tally, Version
from rl.changes import SETTINGS, Action, changes_between
from rl.models import MOST_NOTE_CHARACTERS, Policy, PolicyChange, QValue, Reward, Snapshot
from rl.sharing import hold_what_others_lend, lend

_CELL_COLUMNS = ("intent", "level", "sentiment", "strategy", "counts")


@dataclass
class Footprint:
    """What the answers of one model and prompt left in the table."""

    tally: Tally = field(default_factory=Tally)
    strategies: set[str] = field(default_factory=set)


@contextmanager
def editing(course: Course, author: str) -> Iterator[Policy]:
    """The policy as it is now, locked, so that a change undoes nothing that the guard or a colleague has done."""
    with transaction.atomic():
        policy = _locked(course)
        yield policy
        policy.clean()
        save_settings(policy, author)


@transaction.atomic
def save_settings(policy: Policy, author: str = "") -> None:
    before = _locked(policy.course)
    policy.save(update_fields=SETTINGS)
    for action, details in changes_between(vars(before), vars(policy)):
        _log(policy.course, author, action, **details)
    if policy.frozen != before.frozen:
        hold_what_others_lend(policy.course, hold=policy.frozen)
    if policy.shares_evidence != before.shares_evidence:
        _lend_anew(policy.course)
    if policy.mode != before.mode:
        _watch_anew(policy.course)


@transaction.atomic
def take_snapshot(course: Course, note: str, author: str) -> Snapshot:
    snapshot = _save_table(course, note, author)
    _log(course, author, Action.SNAPSHOT, snapshot=snapshot.pk)
    return snapshot


def _save_table(course: Course, note: str, author: str) -> Snapshot:
    voices = _locked(course).voices
    counted = defaultdict(list)
    for cell_id, *reaction in _reactions(course).exclude(cell=None).values_list("cell", "pk", "value", "source"):
        counted[cell_id].append(reaction)
    rows = QValue.objects.filter(course=course)
    return Snapshot.objects.create(
        course=course,
        note=note[:MOST_NOTE_CHARACTERS],
        author=author,
        reactions=sum(row.tally.feedback for row in rows),
        cells=[{name: getattr(row, name) for name in _CELL_COLUMNS} | {"reactions": counted[row.pk]} for row in rows],
        voices=voices,
    )


def reset(course: Course, author: str) -> Snapshot:
    with _rewriting(course, _("Before a reset"), author, Action.RESET) as before:
        _empty(course)
    return before


def restore(snapshot: Snapshot, author: str) -> Snapshot:
    note = _("Before restoring snapshot %(snapshot)s") % {"snapshot": snapshot.pk}
    with _rewriting(snapshot.course, note, author, Action.RESTORE, restored=snapshot.pk) as before:
        _empty(snapshot.course)
        Policy.objects.filter(pk=snapshot.course_id).update(voices=snapshot.voices)
        today = set(_reactions(snapshot.course).values_list("pk", "value", "source"))
        for saved in snapshot.cells:
            row = QValue(course=snapshot.course, **{name: saved[name] for name in _CELL_COLUMNS})
            row.store(row.load())
            # Linked again, or each student's allowance would start afresh. One changed since cannot be taken back.
            unchanged = [reaction[0] for reaction in saved["reactions"] if tuple(reaction) in today]
            Reward.objects.filter(pk__in=unchanged).update(cell=row)
    return before


@transaction.atomic
def inherit_policy(source: Course, heir: Course, author: str) -> None:
    """Its settings and its table's counts, without the reactions behind them, which are the students'."""
    theirs = Policy.objects.get(pk=source.pk)
    with editing(heir, author) as policy:
        for name in SETTINGS:
            setattr(policy, name, getattr(theirs, name))
    if rows := list(QValue.objects.filter(course=source)):
        table = Snapshot.objects.create(
            course=heir,
            note=_("Inherited from %(code)s") % {"code": source.code},
            author=author,
            reactions=sum(row.tally.feedback for row in rows),
            cells=[{name: getattr(row, name) for name in _CELL_COLUMNS} | {"reactions": []} for row in rows],
            voices=theirs.voices,
        )
        restore(table, author)


def age_out(course: Course, versions: Collection[Version], author: str) -> Snapshot:
    with _rewriting(course, _("Before ageing out old evidence"), author, Action.AGE) as before:
        for row in QValue.objects.filter(course=course):
            cell = row.load()
            cell.counts = {key: tally for key, tally in cell.counts.items() if key[1] not in versions}
            row.store(cell)
        for version in versions:
            Reward.objects.filter(course=course, model=version.model, prompt_version=version.prompt).update(cell=None)
        QValue.objects.filter(course=course, positive=0, neutral=0, negative=0).delete()
    return before


def footprints(course: Course) -> dict[Version, Footprint]:
    found: dict[Version, Footprint] = defaultdict(Footprint)
    for row in QValue.objects.filter(course=course):
        for (_source, version), tally in row.load().counts.items():
            found[version].tally += tally
            found[version].strategies.add(row.strategy)
    return dict(sorted(found.items()))


@contextmanager
def _rewriting(course: Course, note: str, author: str, action: Action, **details: object) -> Iterator[Snapshot]:
    with transaction.atomic():
        before = _save_table(course, note, author)
        yield before
        _log(course, author, action, snapshot=before.pk, **details)
        _watch_anew(course)
        _lend_anew(course)
        refresh_if_frozen(course)


def refresh_if_frozen(course: Course) -> None:
    """What a frozen course holds of the others' evidence must not outlive a reset or an ageing."""
    if Policy.objects.filter(pk=course.pk, frozen=True).exists():
        hold_what_others_lend(course, hold=True)


def _log(course: Course, author: str, action: Action, **details: object) -> None:
    PolicyChange.objects.create(course=course, author=author, action=action, details=details)


def _reactions(course: Course) -> QuerySet[Reward]:
    return Reward.objects.filter(course=course).exclude(value=0)


def _locked(course: Course) -> Policy:
    return Policy.objects.select_for_update().order_by().get(pk=course.pk)


def _empty(course: Course) -> None:
    """The rewards stay, as the log that the gain is estimated from."""
    Reward.objects.filter(course=course).exclude(cell=None).update(cell=None)
    QValue.objects.filter(course=course).delete()
    Policy.objects.filter(pk=course.pk).update(voices={})


def _watch_anew(course: Course) -> None:
    Policy.objects.filter(pk=course.pk).update(watched_since=timezone.now(), reactions_watched=0)


def _lend_anew(course: Course) -> None:
    for intent in DEFAULT_STRATEGIES:
        transaction.on_commit(partial(lend, course.pk, intent))
