"""Linking's own records: its runs, the pairs that it left apart, and what reviewers decided."""

from typing import Any

from django.db import models


class Linking(models.Model):
    """One run. The rows that it adds stay unseen until its status leaves `draft`."""

    class Status(models.TextChoices):
        DRAFT = "draft"
        # Public, while changes to the agencies that were already there are still being made.
        SETTLING = "settling"
        DONE = "done"

    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT, db_index=True)

    def __str__(self) -> str:
        return f"linking {self.pk}"

    @classmethod
    def drafts(cls) -> models.QuerySet["Linking", Any]:
        return cls.objects.filter(status=cls.Status.DRAFT).values("pk")


class DoubtfulPair(models.Model):
    """Two entities, by key, that may be one government. They stay apart until a reviewer decides."""

    entity = models.CharField(max_length=200)
    other = models.CharField(max_length=200)
    reason = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["entity", "other"], name="one_doubt_a_pair"),)

    def __str__(self) -> str:
        return f"{self.entity} and {self.other}"


class LinkDecision(models.Model):
    """A reviewer's word on two entities. Rows are only added; the newest for a pair holds."""

    entity = models.CharField(max_length=200)
    other = models.CharField(max_length=200)
    same = models.BooleanField()
    reviewer = models.TextField()
    decided_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.entity} {'is' if self.same else 'is not'} {self.other}"
