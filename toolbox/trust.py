from enum import StrEnum


class Trust(StrEnum):
    PUBLIC = "A"  # gets no student data, and its results are cached
    COMPUTATION = "B"  # runs only in the sandbox
    LEARNER = "C"  # needs identity and consent, and is audited
