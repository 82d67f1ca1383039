"""Teachers' decisions, and the keys under which they and a model's verdicts are remembered."""

import hashlib

from domain.text import fold
from knowledge.models import Claim, Conflict, Ruling


def digest_of(claim: Claim) -> str:
    return hashlib.sha256(fold(claim.text).encode()).hexdigest()


def key_of(first: Claim, second: Claim) -> str:
    return hashlib.sha256("".join(sorted(map(digest_of, (first, second)))).encode()).hexdigest()


def decide(conflict: Conflict, *, dismissed: bool = False, right: Claim | None = None) -> None:
    """Record that the two do not conflict, or which is right. With neither, the ranking decides again."""
    Ruling.objects.filter(pk=conflict.ruling_id).update(dismissed=dismissed, upheld=digest_of(right) if right else "")


def upheld_claim(conflict: Conflict) -> Claim | None:
    """The one that a teacher chose as right."""
    return next(
        (claim for claim in (conflict.first, conflict.second) if digest_of(claim) == conflict.ruling.upheld), None
    )
