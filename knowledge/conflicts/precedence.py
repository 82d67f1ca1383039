"""Which of two sources leads: 0.5 × authority + 0.3 × Bloom fit + 0.2 × recency."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from domain.authority import Authority
from domain.bloom import Bloom

# Merely being older costs 0.08: more than one Bloom level (0.06), and less than one step of authority (0.1).
_OLDER = 0.6
_HALF_LIFE = timedelta(days=3650)
_SAME_TIME = timedelta(hours=1)  # files that arrive in one upload are equally recent


class Source(NamedTuple):
    authority: Authority
    bloom: int
    year: int | None
    changed_at: datetime

    @property
    def dated(self) -> datetime:
        """A book of 2015 that was uploaded today is of 2015."""
        if not self.year or self.year >= self.changed_at.year:
            return self.changed_at
        return datetime(self.year, 7, 1, tzinfo=UTC)


def recency(source: Source, rival: Source) -> float:
    """1 for the newer source. The older starts at 0.6, and halves for every ten years between them."""
    gap = rival.dated - source.dated
    return 1 if gap < _SAME_TIME else _OLDER * 0.5 ** (gap / _HALF_LIFE)


def standing(source: Source, rival: Source, asked: Bloom | None) -> float:
    """With no question, both sources fit alike."""
    fit = asked.fit(source.bloom) if asked else 1
    return 0.5 * source.authority.weight + 0.3 * fit + 0.2 * recency(source, rival)
