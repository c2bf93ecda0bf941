"""Finds jobs whose message was lost or whose worker died, and sends them again."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from publicweave.jobs.models import Job
from publicweave.jobs.queue import UNFINISHED, send

MOST_ATTEMPTS = 3
KEPT_DAYS = 90


def sweep() -> None:
    now = timezone.now()
    silence = timedelta(seconds=settings.JOB_SILENCE_SECONDS)
    silent = Job.objects.filter(status__in=UNFINISHED, heartbeat_at__lt=now - silence)
    for job in silent.order_by("pk"):
        # Still silent at the moment of writing, so two sweeps cannot both act.
        row = silent.filter(pk=job.pk)
        if job.attempts >= MOST_ATTEMPTS:
            error = f"Its worker stopped {job.attempts} times before it finished."
            row.update(status=Job.Status.FAILED, error=error, finished_at=now)
        elif row.update(status=Job.Status.QUEUED, heartbeat_at=now):
            send(job.pk)


def forget_old_jobs() -> None:
    Job.objects.filter(finished_at__lt=timezone.now() - timedelta(days=KEPT_DAYS)).delete()
