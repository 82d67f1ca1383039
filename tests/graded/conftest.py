import pytest

from learners.graded import declare_work, study_work
from tests.support import DEMO_COURSES, RememberingEmbedder

KAYAKS = "Kayaks rent for 45 a day, each rental costs 17 and fixed costs are 8400. How many rentals to break even?"


@pytest.fixture
def homework(course, material):
    title, _, text = (DEMO_COURSES / "graded" / "ACC101.md").read_text(encoding="utf-8").partition("\n")
    work = declare_work(course, title.removeprefix("# "), text)
    study_work(course, RememberingEmbedder())
    work.refresh_from_db()
    return work
