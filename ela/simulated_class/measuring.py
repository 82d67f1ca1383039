"""The class's unit checks and survey. Its gains and opinions follow from the students' made-up traits."""

from datetime import datetime, timedelta
from random import Random

import time_machine

from courses.models import Course
from ela.simulated_class import script
from ela.simulated_class.students import Student
from ela.simulated_class.visit import answer_to
from learners.checks import setting, taking
from learners.checks.units import units_of
from learners.models import Phase, UnitCheck
from learners.survey import answering
from learners.survey.statements import SCALE, STATEMENTS

CHECKED_UNITS = (2, 4)  # the first week's unit is 1
KNOWN_BEFORE = 0.45  # the share of their ability that students show before a unit
OPEN_FOR = timedelta(days=2)


def hold_checks(course: Course, students: list[Student], start: datetime, random: Random) -> None:
    for unit in units_of(course):
        if unit.number is None or unit.number not in CHECKED_UNITS:
            continue
        check = setting.set_check(course, unit, min(len(unit.items), setting.USUAL_QUESTIONS))
        for phase, week in ((Phase.BEFORE, unit.number - 1), (Phase.AFTER, unit.number)):
            with time_machine.travel(start + timedelta(weeks=week)) as clock:
                setting.open_now(check, phase)
                for student in students:
                    if random.random() < student.effort_in(week) + 0.1:
                        _sit(student, check, phase, random)
                clock.shift(OPEN_FOR)
                setting.close_now(check, phase)


def hold_survey(course: Course, students: list[Student], random: Random) -> None:
    answering.set_open(course, True)
    comments = list(script.SURVEY_COMMENTS)
    for student in students:
        survey = answering.open_survey(student.enrolment)
        if survey and student.fades_in_week is None:
            drawn = {key: random.gauss(2 + 2.3 * student.ability, 0.9) for key in STATEMENTS}
            ratings = {key: min(max(round(value), min(SCALE)), max(SCALE)) for key, value in drawn.items()}
            answering.answer(survey, student.enrolment, ratings, comments.pop() if comments else "")


def _sit(student: Student, check: UnitCheck, phase: Phase, random: Random) -> None:
    if (paper := taking.open_paper(student.enrolment, check.pk, phase)) is None:
        return
    chance = student.ability * (KNOWN_BEFORE if phase == Phase.BEFORE else student.diligence)
    for question in paper.questions:
        response = answer_to(question.exercise, is_right=random.random() < chance)[1]
        taking.answer(paper, question, response)
    taking.finish(paper)
