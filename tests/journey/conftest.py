from itertools import count

import pytest
from django.utils import timezone

from knowledge.graph import build_graph
from knowledge.ingest import ingest_file
from learners.mastery import Observation, Source, record_evidence
from tests.support import DEMO_COURSES, Chat

_answers = count()


class Walker(Chat):
    """A student with a path to walk."""

    def __init__(self, enrolment):
        super().__init__(enrolment)
        self.enrolment = enrolment

    def plan(self, **wish):
        self.ask("Make me a study plan", plan=wish)
        return self.path()

    def path(self):
        return self.http.get("/api/v1/me/path").json()["path"]

    def patch(self, route, **body):
        return self.http.patch(f"/api/v1/me/path{route}", body, content_type="application/json")

    def tick(self, step, done=True):
        return self.patch(f"/steps/{step['id']}", done=done).json()["path"]

    def answer(self, concept, *scores, aided=False):
        pk = self.enrolment.course.concepts.get(name=concept).pk
        for score in scores:
            key = str(next(_answers))
            record_evidence(self.enrolment, Observation(Source.PRACTICE, key, key, [pk], score, timezone.now(), aided))


def titles(path, state="to_do"):
    return [step["title"] for step in path["steps"] if step["state"] == state]


def stock(course):
    for path in sorted((DEMO_COURSES / "ACC101").iterdir()):
        ingest_file(course, path, None)
    build_graph(course, None)


@pytest.fixture
def ana(transactional_db, student, course, settings):
    settings.MESSAGES_PER_MINUTE = 100
    stock(course)
    return Walker(student)
