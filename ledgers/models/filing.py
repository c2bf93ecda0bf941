"""Stored files, and the filings read from them."""

from datetime import UTC
from typing import Self

from django.db import models

from ledgers.choices import choices
from ledgers.models.source import Source
from ledgers.vocabulary import FilingKind, FilingStatus, Layout

CITATION_TIME = "%Y-%m-%dT%H:%MZ"


class StoredFile(models.Model):
    """A file exactly as it arrived, kept under its hash."""

    sha256 = models.CharField(primary_key=True, max_length=64)
    size = models.BigIntegerField()

    def __str__(self) -> str:
        return self.sha256

    @property
    def storage_name(self) -> str:
        return f"{self.sha256[:2]}/{self.sha256}"

    @property
    def in_use(self) -> bool:
        """Whether any row, in any app, points at this file."""
        return any(
            relation.related_model._base_manager.filter(**{relation.field.name: self}).exists()
            for relation in self._meta.get_fields(include_hidden=True)
            if isinstance(relation, models.ForeignObjectRel) and not isinstance(relation.related_model, str)
        )


class FilingQuerySet(models.QuerySet["Filing"]):
    def published(self) -> Self:
        return self.filter(status=FilingStatus.PUBLISHED)

    def public(self) -> Self:
        """Published now or once: what a citation may open."""
        return self.filter(status__in=[FilingStatus.PUBLISHED, FilingStatus.SUPERSEDED])


class Filing(models.Model):
    """One file's contents. `ledgers.parsed.ParsedFiling` explains the descriptive fields."""

    source = models.ForeignKey(Source, models.PROTECT, related_name="filings")
    file = models.ForeignKey(StoredFile, models.PROTECT, related_name="filings")
    file_name = models.TextField()
    # The mapping that the table was read with, if any.
    mapping = models.TextField(blank=True)
    # The hash of file and mapping together: equal fingerprints give equal records.
    fingerprint = models.CharField(max_length=64, db_index=True)
    dataset = models.TextField()
    period = models.TextField()
    title = models.TextField()
    publisher = models.TextField()
    kind = models.CharField(max_length=20, choices=choices(FilingKind))
    status = models.CharField(max_length=12, choices=choices(FilingStatus), default=FilingStatus.STAGED.value)
    layout = models.CharField(max_length=8, choices=choices(Layout))
    member = models.TextField(blank=True)
    measures = models.JSONField(default=list)
    silence_is_zero = models.BooleanField(default=False)
    fund_scope = models.TextField(blank=True)
    only = models.JSONField(default=list)
    aliases = models.JSONField(default=dict)
    covers_from = models.DateField(null=True)
    covers_to = models.DateField(null=True)
    # Sent in by a director: it waits for a reviewer, and never joins a pool.
    uploaded = models.BooleanField(default=False)
    fictional = models.BooleanField(default=False)
    rows_read = models.PositiveIntegerField(default=0)
    record_count = models.PositiveIntegerField(default=0)
    skipped = models.JSONField(default=list)
    totals = models.JSONField(default=dict)
    staged_at = models.DateTimeField(auto_now_add=True)
    published_at = models.DateTimeField(null=True)

    objects = FilingQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["source", "dataset", "period"],
                condition=models.Q(status=FilingStatus.PUBLISHED.value),
                name="one_published_filing_a_period",
            ),
            models.CheckConstraint(
                condition=models.Q(published_at__isnull=False)
                | models.Q(status__in=[FilingStatus.STAGED.value, FilingStatus.REJECTED.value]),
                name="published_filing_has_a_time",
            ),
        )

    def __str__(self) -> str:
        return self.title

    @property
    def reference(self) -> str:
        """`census@2026-04-30T12:00Z`; empty until the filing is published."""
        if self.published_at is None:
            return ""
        return f"{self.source_id}@{self.published_at.astimezone(UTC):{CITATION_TIME}}"

    @property
    def citation(self) -> str:
        return f"[ref:{self.reference}]" if self.published_at else ""
