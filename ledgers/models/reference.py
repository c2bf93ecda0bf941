"""Facts about a government that are neither money nor rates. `ledgers.parsed` explains each field."""

from django.db import models

from ledgers.models.agency import Entity
from ledgers.models.filing import Filing


class Overlap(models.Model):
    filing = models.ForeignKey(Filing, models.CASCADE, related_name="overlaps", db_constraint=False)
    entity = models.ForeignKey(Entity, models.CASCADE, related_name="overlaps", db_constraint=False)
    place = models.CharField(max_length=7, db_index=True)
    place_name = models.TextField()
    square_miles = models.FloatField()
    position = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.entity} in {self.place_name}"


class SingleAudit(models.Model):
    filing = models.ForeignKey(Filing, models.CASCADE, related_name="single_audits", db_constraint=False)
    entity = models.ForeignKey(Entity, models.CASCADE, related_name="single_audits", db_constraint=False)
    report_id = models.TextField()
    audit_year = models.SmallIntegerField()
    fiscal_year_end = models.DateField(null=True)
    accepted = models.DateField(null=True)
    going_concern = models.BooleanField(null=True)
    material_weakness = models.BooleanField(null=True)
    significant_deficiency = models.BooleanField(null=True)
    opinion = models.TextField(blank=True)
    federal_cents = models.BigIntegerField(null=True)
    position = models.IntegerField()

    def __str__(self) -> str:
        return self.report_id
