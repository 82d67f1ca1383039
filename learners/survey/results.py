"""What the class answered, once there are enough answers for none to stand out."""

import json
from dataclasses import dataclass

from courses.models import Course
from learners.models import SatisfactionSurvey
from learners.survey.statements import FEWEST_ANSWERS, SCALE, STATEMENTS

_AGREES_FROM = 4


@dataclass(frozen=True)
class StatementResult:
    key: str
    text: str  # in the reader's language
    counts: dict[int, int]  # by rating
    mean: float
    agreeing: float  # the share who gave 4 or 5


@dataclass(frozen=True)
class SurveyResults:
    answers: int
    statements: list[StatementResult]


def survey_results(course: Course) -> SurveyResults | None:
    if (survey := _showable(course)) is None:
        return None
    return SurveyResults(survey.answers, [_result(key, survey.counts[key]) for key in STATEMENTS])


def survey_comments(course: Course) -> list[str]:
    """In alphabetical order."""
    survey = _showable(course)
    return json.loads(survey.comments) if survey and survey.comments else []


def _showable(course: Course) -> SatisfactionSurvey | None:
    return SatisfactionSurvey.objects.filter(course=course, answers__gte=FEWEST_ANSWERS).defer("comments").first()


def _result(key: str, tally: list[int]) -> StatementResult:
    counts, total = dict(zip(SCALE, tally, strict=True)), sum(tally)
    mean = sum(rating * count for rating, count in counts.items()) / total
    agreeing = sum(count for rating, count in counts.items() if rating >= _AGREES_FROM) / total
    return StatementResult(key, str(STATEMENTS[key]), counts, mean, agreeing)
