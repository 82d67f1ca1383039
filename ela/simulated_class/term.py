"""Playing the class's six weeks, with this process's clock set to each moment."""

import sys
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from io import StringIO
from pathlib import Path
from random import Random

import time_machine
from django.conf import settings
from django.test import override_settings
from django.utils import timezone
from filelock import FileLock

from courses.models import Course
from ela.demo_material import stock
from ela.simulated_class.course import emptied, finish, is_finished, simulated_course
from ela.simulated_class.incidents import INCIDENT_OF_WEEK, LAST_INCIDENTS, Act
from ela.simulated_class.measuring import hold_checks, hold_survey
from ela.simulated_class.model import scripted_model
from ela.simulated_class.script import UNITS, Unit
from ela.simulated_class.students import NAMES, Student, enrol_students
from ela.simulated_class.visit import Visit
from learners.activity import Event, record_events
from learners.activity.timing import OTHER, VIEW
from orchestrator.jobs.running import refit_now, risk_now

SUBJECT = "ACC101"
OLD_HANDOUT = Path(__file__).with_name("old-handout.md")  # it disagrees with the material
SEED = 1
WEEK, HOUR = timedelta(weeks=1), timedelta(hours=1)
COURSE_LENGTH = 15 * WEEK
READINGS_A_WEEK = 4

_SETTINGS = {
    # By the server's clock a usual lease taken weeks ago has run out, and its sweep would hand the work to its worker.
    "LEASE_SECONDS": timedelta(days=36_500).total_seconds(),
    "BACKGROUND_CALLS": 0,  # so no job leaves a part to a worker
    "MESSAGES_PER_MINUTE": sys.maxsize,
    "MESSAGES_PER_DAY": sys.maxsize,
}

_Planned = tuple[datetime, Student, Act]


def play_term(size: int = len(NAMES)) -> Course | None:
    """The finished course, or None if an earlier start finished it."""
    with FileLock(settings.DATA_DIR / "simulated-class.lock"), override_settings(**_SETTINGS), scripted_model():
        course, now, random = simulated_course(), timezone.now(), Random(SEED)
        if is_finished(course):
            return None
        course, start = emptied(course), now - len(UNITS) * WEEK
        course.starts_at, course.ends_at = start, start + COURSE_LENGTH
        course.save(update_fields=["starts_at", "ends_at"])
        stock(course, SUBJECT, OLD_HANDOUT, log=StringIO())
        students = enrol_students(course, size, random, now)
        weeks = [_Week(course, n, unit, start + n * WEEK, students, random) for n, unit in enumerate(UNITS)]
        weeks[-1].play_ahead()
        for week in weeks:
            week.play()
        hold_checks(course, students, start, random)
        hold_survey(course, students, random)
        refit_now(course)
        finish(course)
        return course


@dataclass(frozen=True)
class _Week:
    course: Course
    number: int
    unit: Unit
    start: datetime
    students: list[Student]
    random: Random

    def play_ahead(self) -> None:
        """The console opens on the last days, which would stay empty for minutes if nothing were played early."""
        regulars = self._regulars()
        asking = [(self._some_moment(), student, partial(Visit.ask, unit=self.unit)) for student in regulars[::2]]
        closing = [
            (self.start + WEEK - 4 * HOUR * number, self.random.choice(regulars), incident)
            for number, incident in enumerate(LAST_INCIDENTS, start=1)
        ]
        self._hold([*closing, *asking])

    def play(self) -> None:
        visits: list[_Planned] = []
        for student in self.students:
            self._read(student)
            if self.random.random() < student.effort_in(self.number):
                visits.append((self._some_moment(), student, partial(Visit.study, unit=self.unit)))
        if incident := INCIDENT_OF_WEEK.get(self.number):
            visits.append((self._some_moment(), self.random.choice(self._regulars()), incident))
        self._hold(visits)
        with time_machine.travel(self.start + WEEK):
            risk_now(self.course.site, self.course)

    def _hold(self, visits: list[_Planned]) -> None:
        for moment, student, act in sorted(visits, key=lambda visit: visit[0]):
            with time_machine.travel(moment) as clock:
                act(Visit(student, self.random, lambda: clock.shift(self.random.uniform(20, 120))))

    def _regulars(self) -> list[Student]:
        return [student for student in self.students if student.fades_in_week is None]

    def _read(self, student: Student) -> None:
        document, events = self.course.documents.get(name=self.unit.file), []
        for _ in range(READINGS_A_WEEK):
            if self.random.random() < student.effort_in(self.number):
                opened, stay = self._some_moment(), timedelta(minutes=self.random.uniform(3, 15))
                events += [Event(VIEW, opened, document_id=document.pk), Event(OTHER, opened + stay)]
        record_events(student.enrolment, events)

    def _some_moment(self) -> datetime:
        return self.start + self.random.random() * (WEEK - HOUR)
