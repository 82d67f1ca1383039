import pytest

from ela.indexer import index_apart
from orchestrator import tasks
from orchestrator.jobs.queueing import open_job
from orchestrator.models import Job


@pytest.fixture
def woken(monkeypatch):
    woken = []
    monkeypatch.setattr(tasks, "_wake_job_worker", woken.append)
    return woken


def test_only_jobs_that_read_material_leave_a_worker_that_answers_turns(transactional_db, course, woken, monkeypatch):
    passed_on = []
    monkeypatch.setattr(tasks, "_index_apart", lambda job_id: passed_on.append(job_id) or True)
    study, refit = (open_job(kind, course.site, course) for kind in (Job.Kind.STUDY, Job.Kind.TRACING))

    tasks.do_job(study.pk)
    tasks.do_job(refit.pk)

    assert passed_on == [study.pk]
    assert not Job.objects.get(pk=refit.pk).is_open


def test_a_process_that_cannot_start_leaves_its_job_to_the_sweep(course, woken, monkeypatch):
    monkeypatch.setattr(tasks, "_index_apart", index_apart)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "no_such_settings")
    job = open_job(Job.Kind.STUDY, course.site, course)

    tasks.do_job(job.pk)

    assert (Job.objects.get().status, woken) == ("queued", [])
