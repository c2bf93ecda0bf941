"""Waits for jobs that other workers may be doing."""

import time

from ledgers.progress import Progress
from publicweave.jobs.models import Job
from publicweave.jobs.sweeping import sweep

POLL_SECONDS = 0.5


def wait_for(job: Job, progress: Progress, *, help_out: bool = False) -> Job:
    """The job once it has finished. With `help_out`, do it here if no worker has claimed it."""
    from publicweave.jobs.running import run

    said = ""
    while True:
        if help_out:
            run(job.pk)
        job.refresh_from_db()
        if job.finished:
            return job
        if job.progress != said:
            progress(said := job.progress)
        time.sleep(POLL_SECONDS)
        sweep()
