from datetime import timedelta

import pytest
from django.utils import timezone

from ledgers.errors import BadInput
from publicweave.jobs import queue, running
from publicweave.jobs.models import Job
from publicweave.jobs.sweeping import MOST_ATTEMPTS, sweep

pytestmark = pytest.mark.django_db
done = []


def work(progress, what):
    progress("Half way")
    if what == "bad":
        raise BadInput("the file is empty", file="a.zip")
    if what == "bug":
        raise KeyError("a reporter's words")
    done.append(what)


@pytest.fixture(autouse=True)
def _importable(monkeypatch):
    done.clear()
    monkeypatch.setattr(running, "import_string", lambda name: work)


def fall_silent(job, **fields):
    Job.objects.filter(pk=job.pk).update(heartbeat_at=timezone.now() - timedelta(hours=1), **fields)


def test_a_job_waits_for_the_commit_and_a_second_delivery_does_nothing(django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        job = queue.start(work, "once")
        assert done == []
    running.run(job.pk)
    job.refresh_from_db()
    assert (done, job.status, job.progress) == (["once"], "done", "Half way")


def test_the_same_unfinished_work_is_one_job():
    assert queue.start(work, "a") == queue.start(work, "a") != queue.start(work, "b")


@pytest.mark.parametrize(
    ("what", "error"),
    [("bad", "a.zip: the file is empty"), ("bug", "An unexpected KeyError; the worker's log says where.")],
)
def test_a_failure_is_kept_on_the_row(settings, what, error):
    settings.JOBS_EAGER = False
    job = queue.start(work, what)
    running.run(job.pk)
    job.refresh_from_db()
    assert (job.status, job.error) == ("failed", error)


def test_the_sweep_runs_lost_and_abandoned_jobs_but_not_living_ones():
    lost, abandoned, living = (queue.start(work, what) for what in ("lost", "abandoned", "living"))
    fall_silent(lost)
    fall_silent(abandoned, status="running", attempts=1)
    Job.objects.filter(pk=living.pk).update(status="running")
    sweep()
    assert done == ["lost", "abandoned"]


def test_a_job_that_keeps_killing_its_worker_is_given_up():
    job = queue.start(work, "deadly")
    fall_silent(job, status="running", attempts=MOST_ATTEMPTS)
    sweep()
    job.refresh_from_db()
    assert (done, job.status) == ([], "failed")
