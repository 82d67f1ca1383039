"""Refusing messages that could not be answered in any useful time."""

from django.conf import settings
from django.core.cache import cache

from orchestrator.models import Turn

COUNT_EVERY = 50  # messages; a web process may let in this many too many
_KEY = "room-for-turns"


class Overloaded(Exception):
    pass


def refuse_if_overloaded() -> None:
    """Call it once for each message that is about to be accepted."""
    room = cache.get(_KEY) or min(COUNT_EVERY, settings.MAX_OPEN_TURNS - _open_turns())
    if room <= 0:
        raise Overloaded
    cache.set(_KEY, room - 1)


def _open_turns() -> int:
    return Turn.objects.filter(due_at__isnull=False).count()
