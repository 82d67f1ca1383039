"""Where a course's sources disagree, and which of them leads."""

from knowledge.conflicts.dating import carry_dates_over, written_at
from knowledge.conflicts.finding import Summary, find_conflicts
from knowledge.conflicts.judging import Ask, judge_conflicts
from knowledge.conflicts.reporting import Disagreement, Side, disagreements, in_order
from knowledge.conflicts.rulings import decide, upheld_claim

__all__ = [
    "Ask",
    "Disagreement",
    "Side",
    "Summary",
    "carry_dates_over",
    "decide",
    "disagreements",
    "find_conflicts",
    "in_order",
    "judge_conflicts",
    "upheld_claim",
    "written_at",
]
