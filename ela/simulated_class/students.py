"""The made-up students, and the hidden traits from which their behaviour is drawn."""

from dataclasses import dataclass
from datetime import datetime
from random import Random

from courses.models import Course, Enrolment
from courses.roster import enrol
from domain.strategies import agents_of
from ela.demo_coursework import DAYS_SINCE_DUE, DAYS_TO_MARK, Result, hand_in, set_exercises
from ela.simulated_class.course import STUDENT_PREFIX
from ela.simulated_class.script import Topic

NAMES = (
    "acacia", "alder", "aspen", "birch", "cedar", "cypress", "elm", "fir", "ginkgo", "hawthorn", "juniper", "larch",
    "linden", "maple", "oak", "olive", "pine", "poplar", "redwood", "rowan", "spruce", "sycamore", "willow", "yew",
)  # fmt: skip
GROUPS = ("Morning group", "Evening group")
ONE_IN_FADES = 6
CONFUSION = 0.3  # how much a confusing topic lowers every chance


@dataclass(frozen=True)
class Student:
    enrolment: Enrolment
    ability: float
    diligence: float
    favourite_agent: str
    fades_in_week: int | None  # from then on they hardly turn up

    def effort_in(self, week: int) -> float:
        return self.diligence if self.fades_in_week is None or week < self.fades_in_week else 0.1

    def chance_of_liking(self, strategy: str, topic: Topic) -> float:
        return (0.9 if self.favourite_agent in agents_of(strategy) else 0.45) - CONFUSION * topic.is_confusing

    def chance_of_being_right(self, topic: Topic) -> float:
        return self.ability - CONFUSION * topic.is_confusing


def enrol_students(course: Course, count: int, random: Random, now: datetime) -> list[Student]:
    """With their coursework. Most like worked examples, which the usual way of teaching a concept does not give."""
    groups = [course.groups.create(moodle_id=number, name=name) for number, name in enumerate(GROUPS, start=1)]
    assessments, students = set_exercises(course, now), []
    for number, name in enumerate(NAMES[:count]):
        fades = number % ONE_IN_FADES == ONE_IN_FADES - 1
        student = Student(
            enrol(STUDENT_PREFIX + name, course),
            ability=random.uniform(0.4, 0.6) if fades else random.uniform(0.65, 0.98),
            diligence=random.uniform(0.75, 1),
            favourite_agent="technical" if random.random() < 0.85 else "pedagogical",
            fades_in_week=random.randint(1, 3) if fades else None,
        )
        student.enrolment.groups.add(random.choice(groups) if number >= len(groups) else groups[number])
        hand_in(student.enrolment, assessments, _results(student, random), now)
        students.append(student)
    return students


def _results(student: Student, random: Random) -> list[Result]:
    results: list[Result] = []
    for week, days in enumerate(DAYS_SINCE_DUE.values(), start=1):
        late = min(random.gauss(4 - 6 * student.ability, 1), days - DAYS_TO_MARK)
        score = min(1, max(0, round(random.gauss(student.ability, 0.08), 2)))
        is_handed_in = days > 0 and random.random() < student.effort_in(week - 1) + 0.2
        results.append((late, score) if is_handed_in else None)
    return results
