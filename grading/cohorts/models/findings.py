"""What the patterns found, and what they could test."""

from enum import StrEnum
from typing import Self

from django.db import models

from grading.cohorts.models.grades import UNCHECKED, UNINDEXED, RunStatus
from ledgers.choices import choices
from ledgers.models import Entity, Filing, Source


class Severity(StrEnum):
    WATCH = "watch"
    ALERT = "alert"
    # Worth saying on a card, but no finding.
    REMARK = "remark"


class Discovery(models.Model):
    """One run of the patterns. The published one is shown, and carries forward what earlier ones saw."""

    status = models.CharField(max_length=12, choices=choices(RunStatus), default=RunStatus.STAGED.value)
    started_at = models.DateTimeField()

    class Meta:
        verbose_name_plural = "discoveries"
        constraints = (
            models.UniqueConstraint(
                fields=["status"],
                condition=models.Q(status=RunStatus.PUBLISHED.value),
                name="one_published_discovery",
            ),
        )

    def __str__(self) -> str:
        return f"discovery {self.pk}"


class FindingQuerySet(models.QuerySet["Finding"]):
    def published(self) -> Self:
        """The findings that stand, and those that have lapsed."""
        return self.filter(discovery=published_discovery(), unapproved=False).exclude(
            severity=Severity.REMARK
        )

    def standing(self) -> Self:
        return self.published().filter(lapsed=False)


def published_discovery() -> models.Subquery:
    """As a single value, which lets either database walk an index that starts with it."""
    return models.Subquery(Discovery.objects.filter(status=RunStatus.PUBLISHED).values("pk"))


class Finding(models.Model):
    """What one pattern saw. Each discovery writes the rows anew: `key` is what lasts."""

    discovery = models.ForeignKey(Discovery, related_name="findings", db_index=False, **UNCHECKED)
    key = models.CharField(max_length=20)
    pattern = models.CharField(max_length=30)
    severity = models.CharField(max_length=6, choices=choices(Severity))
    entity = models.ForeignKey(Entity, related_name="findings", db_index=False, **UNCHECKED)
    source = models.ForeignKey(Source, **UNINDEXED)
    fiscal_year = models.SmallIntegerField()
    # The filing that it cites.
    filing = models.ForeignKey(Filing, **UNINDEXED)
    operands = models.JSONField()
    # About an upload that no reviewer has approved, and so for reviewers alone.
    unapproved = models.BooleanField(default=False)
    first_seen = models.DateTimeField()
    last_seen = models.DateTimeField()
    lapsed = models.BooleanField(default=False)

    objects = FindingQuerySet.as_manager()

    class Meta:
        indexes = (
            models.Index(fields=["discovery", "entity"], name="finding_of_entity"),
            models.Index(fields=["discovery", "key"], name="finding_by_key"),
            models.Index(
                fields=["discovery", "-first_seen", "-fiscal_year", "severity", "key"], name="finding_newest"
            ),
        )

    def __str__(self) -> str:
        return self.key


class Examination(models.Model):
    """Which patterns had their inputs for one entity: by fiscal year, the sum of their bits."""

    discovery = models.ForeignKey(Discovery, **UNINDEXED)
    entity = models.ForeignKey(Entity, **UNINDEXED)
    tested = models.JSONField()

    class Meta:
        indexes = (models.Index(fields=["discovery", "entity"], name="examination_of_entity"),)

    def __str__(self) -> str:
        return f"examination {self.pk}"
