"""Moodle's times are Unix seconds, with 0 for none."""

from datetime import UTC, datetime


def moment(seconds: int) -> datetime | None:
    return datetime.fromtimestamp(seconds, UTC) if seconds else None


def seconds_of(at: datetime | None) -> int:
    return int(at.timestamp()) if at else 0
