"""Ways of teaching. A strategy is one agent, or two joined by `+`."""

from domain.vocabulary import Intent

# The first strategy of each intent is the heuristic's usual choice.
DEFAULT_STRATEGIES: dict[Intent, tuple[str, ...]] = {
    Intent.CONCEPTUAL: ("pedagogical", "technical", "pedagogical+technical", "empathetic+pedagogical"),
    Intent.PROCEDURAL: ("technical", "pedagogical", "pedagogical+technical", "empathetic+technical"),
    Intent.REVIEW: ("analytical", "analytical+technical", "empathetic+analytical"),
    Intent.MOTIVATIONAL: ("empathetic", "empathetic+analytical", "empathetic+pedagogical"),
}

RULE_STRATEGIES: dict[Intent, str] = {
    Intent.ADMINISTRATIVE: "moodle",
    Intent.SOCIAL: "empathetic",
    Intent.FOLLOWUP: "empathetic",  # only when there is no earlier answer to follow
    Intent.PRACTICE: "practice",
    Intent.PLAN: "plan",
}


def agents_of(strategy: str) -> list[str]:
    return strategy.split("+")
