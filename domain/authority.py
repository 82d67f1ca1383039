"""How far a source is trusted when another disagrees with it."""

from enum import StrEnum


class Authority(StrEnum):
    CORRECTION = "correction"  # a teacher's answer to a question, which leads whatever its weight
    TEACHER = "teacher"
    TEXTBOOK = "textbook"  # adopted for the course
    OPEN = "open"  # an open textbook
    WEB = "web"

    @property
    def weight(self) -> float:
        return _WEIGHTS[self]


_WEIGHTS = {
    Authority.CORRECTION: 1.0,
    Authority.TEACHER: 1.0,
    Authority.TEXTBOOK: 0.8,
    Authority.OPEN: 0.6,
    Authority.WEB: 0.3,
}
