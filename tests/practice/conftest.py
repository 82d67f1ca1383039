from types import SimpleNamespace

import pytest

from domain.exercises import Answer, choice
from knowledge.graph import build_graph
from learners.models import Item, PosedExercise
from tests.knowledge.graph.support import MARGINS, teach
from tests.support import Chat


def which(stem, right, *wrong):
    mistakes = [Answer(value=text, credit=0, feedback=f"{text} is a common slip.") for text in wrong]
    return choice(stem, [Answer(value=right), *mistakes])


class Learner(Chat):
    """A student who can be made to know the answer."""

    def quiz(self, concept=None):
        return self.ask("Quiz me", practise={"concept": concept and concept.pk})["exercise"]

    def option(self, exercise, right):
        key = PosedExercise.objects.get(pk=exercise["id"]).exercise.answers[0].value
        return next(option for option in exercise["options"] if (option["id"] == key) == right)

    def answer(self, exercise, right=True):
        option = self.option(exercise, right)
        return self.ask(option["html"], answer={"exercise": exercise["id"], "options": [option["id"]]})

    def progress(self):
        return {concept["name"]: concept for concept in self.http.get("/api/v1/me/progress").json()["concepts"]}


@pytest.fixture
def notes(transactional_db, course, tmp_path, settings):
    """Three concepts, each building on the one before, and no questions yet."""
    settings.MESSAGES_PER_MINUTE = 100
    document = teach(course, tmp_path, MARGINS, "unit-1.md")
    build_graph(course, None)
    cost, margin, point = (
        course.concepts.get(name=name) for name in ("variable cost", "contribution margin", "break-even point")
    )

    def add(concept, exercise):
        return Item.objects.create(
            course=course,
            source=Item.Source.BANK,
            state=Item.State.APPROVED,
            language="en",
            content=exercise.model_dump(mode="json"),
            concept=concept,
            passage=concept.introduction,
        )

    def stock(concept, count):
        return [add(concept, which(f"Case {concept.pk}.{n}: what now?", "Hire", "Sell", "Wait")) for n in range(count)]

    return SimpleNamespace(document=document, cost=cost, margin=margin, point=point, add=add, stock=stock)


@pytest.fixture
def ana(notes, student):
    return Learner(student)
