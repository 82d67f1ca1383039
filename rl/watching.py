"""Reading logged reactions, and returning a course to the heuristic when they show that its policy does harm."""

from datetime import datetime

from django.db.models import QuerySet

from courses.models import Enrolment, InboxItem
from rl.cells import Source
from rl.changes import Action
from rl.choice import Mode
from rl.gain import Reaction
from rl.guard import CHECK_EVERY, WINDOWS, credible_loss
from rl.models import Policy, PolicyChange, Reward


def logged_reactions(
    course_id: int, since: datetime | None = None, most: int | None = None, of: QuerySet[Enrolment] | None = None
) -> list[Reaction]:
    """Latest first."""
    rewards = Reward.objects.filter(course=course_id, heuristic_probability__gt=0).exclude(value=0)
    if since:
        rewards = rewards.filter(answered_at__gte=since)
    if of is not None:
        rewards = rewards.filter(student__in=of.values("person"))
    columns = "student", "source", "value", "got_heuristic", "heuristic_probability"
    rows = rewards.order_by("-answered_at", "-pk").values_list(*columns)[:most]
    return [Reaction(student, Source(source), *rest) for student, source, *rest in rows]


def note_reaction(policy: Policy) -> None:
    """`policy` is locked."""
    if policy.mode == Mode.HEURISTIC:
        return
    policy.reactions_watched += 1
    if policy.reactions_watched % CHECK_EVERY == 0:
        _check(policy)
    policy.save(update_fields=["mode", "reactions_watched"])


def _check(policy: Policy) -> None:
    if loss := credible_loss(logged_reactions(policy.pk, policy.watched_since, max(WINDOWS))):
        note = (  # the console translates it by its wording
            f"The policy got about {-loss.estimate:.0f} fewer good reactions in 100 than the usual ways of teaching, "
            f"over the last {loss.reactions} reactions from {loss.students} students. Under Ways of teaching, look at "
            "what it had learnt, reset the table or restore a snapshot if need be, and choose the mode again."
        )
        InboxItem.objects.create(course_id=policy.pk, kind=InboxItem.Kind.POLICY, note=note)
        PolicyChange.objects.create(course_id=policy.pk, action=Action.GUARD, details={"loss": round(-loss.estimate)})
        policy.mode = Mode.HEURISTIC
