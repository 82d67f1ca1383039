import json
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from orchestrator.jobs.running import run_job, study_now
from orchestrator.jobs.schedule import schedule_due_jobs
from orchestrator.models import Job
from tests.support import RememberingEmbedder, text_of


@pytest.fixture
def studied(transactional_db, course, material):
    return study_now(course)


def test_a_study_finds_the_concepts_and_is_repeated_once_a_day(studied, course):
    assert studied.status == "done"
    assert course.concepts.filter(name__istartswith="fixed cost").exists()
    assert schedule_due_jobs() == []
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert len(schedule_due_jobs()) == 1


def test_a_change_of_embedding_model_is_noticed_and_made_good(studied, course):
    course.documents.update(embedder_name="an earlier model")

    with time_machine.travel(timezone.now() + timedelta(minutes=2)):
        run_job(*schedule_due_jobs())

    assert set(course.documents.values_list("embedder_name", flat=True)) == {RememberingEmbedder().name}


def test_the_chat_model_is_left_to_a_worker_and_kept_within_its_budget(model, studied, course, settings):
    settings.BACKGROUND_CALLS = 4
    model.script = lambda request: json.dumps({"concepts": [], "edges": [], "questions": [], "relation": "unrelated"})
    assert model.requests == []

    run_job(Job.objects.get(status="queued").pk)

    assert 0 < len({text_of(request) for request in model.requests}) == len(model.requests) <= 4
    assert not Job.objects.exclude(status="done").exists()
