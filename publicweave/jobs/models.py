"""The record of each piece of background work."""

from django.db import models


class Job(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    name = models.CharField(max_length=200)
    # Ids only: staff read these rows, and a reporter's words must not be among them.
    arguments = models.JSONField(default=list)
    # Name and arguments as text, for the constraint below.
    key = models.TextField()
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    progress = models.TextField(blank=True)
    error = models.TextField(blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    queued_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    # When it was last sent to the broker or heard from in a worker.
    heartbeat_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["key"],
                condition=models.Q(status__in=["queued", "running"]),
                name="one_unfinished_job_of_a_kind",
            ),
        )

    def __str__(self) -> str:
        return self.key

    @property
    def title(self) -> str:
        words = self.name.rpartition(".")[2].replace("_", " ").capitalize()
        return " ".join(map(str, (words, *self.arguments)))

    @property
    def finished(self) -> bool:
        return self.status in (self.Status.DONE, self.Status.FAILED)
