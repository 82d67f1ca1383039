from enum import IntEnum


class Bloom(IntEnum):
    REMEMBER = 1
    UNDERSTAND = 2
    APPLY = 3
    ANALYSE = 4
    EVALUATE = 5
    CREATE = 6

    def fit(self, other: int) -> float:
        """1 for the same level, down to 0 for the two ends."""
        return 1 - abs(self - other) / (Bloom.CREATE - Bloom.REMEMBER)
