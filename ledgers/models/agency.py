"""Governments: each source's own entities, and the agencies that linking makes of them."""

from typing import TypeVar

from django.db import models
from django.utils.text import slugify

from ledgers.choices import choices
from ledgers.models.filing import Filing
from ledgers.models.linking import Linking
from ledgers.states import state_name
from ledgers.vocabulary import AgencyType

_Row = TypeVar("_Row", bound=models.Model)


class Description(models.Model):
    """What is known of a government. `ledgers.parsed.ParsedEntity` explains the fields."""

    name = models.TextField()
    type = models.CharField(max_length=20, choices=choices(AgencyType))
    subtype = models.TextField(blank=True)
    state = models.CharField(max_length=2, blank=True)
    county = models.TextField(blank=True)
    county_fips = models.CharField(max_length=3, blank=True)
    place_fips = models.CharField(max_length=5, blank=True)
    city = models.TextField(blank=True)
    population = models.BigIntegerField(null=True)
    year_end = models.CharField(max_length=5, blank=True)

    class Meta:
        abstract = True


class Drafted(models.Model):
    """A row that linking writes ahead of the switch that makes it public."""

    # The Linking that wrote it. A plain number, since these tables are too large for one more index.
    linking = models.BigIntegerField(db_default=0, editable=False)

    class Meta:
        abstract = True


class PublicManager(models.Manager[_Row]):
    def get_queryset(self) -> models.QuerySet[_Row]:
        return super().get_queryset().exclude(linking__in=Linking.drafts())


class AgencyManager(PublicManager["Agency"]):
    def find(self, identifier: str) -> "Agency | None":
        """The agency that has, or ever had, this identifier."""
        identifier = identifier.strip()
        if "\0" in identifier:
            return None
        entity = Entity.objects.filter(key=identifier).exclude(linking__in=Linking.drafts())
        other = Identifier.objects.filter(key=identifier)
        return (
            self.filter(pk__in=entity.values("agency")).first()
            or self.filter(pk__in=other.values("agency")).first()
        )


class Agency(Description, Drafted):
    """One government, as the public sees it.

    Linking rebuilds these rows, and a merge deletes one. Whatever must last points at an Entity.
    """

    # The key of its leading entity.
    id = models.CharField(primary_key=True, max_length=200)

    objects = AgencyManager()

    class Meta:
        verbose_name_plural = "agencies"
        indexes = (models.Index(fields=["state", "type"]),)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/agencies/{self.id}/{self.slug}/"

    @property
    def slug(self) -> str:
        return slugify(f"{self.name} {self.state}") or "agency"

    @property
    def state_name(self) -> str:
        return state_name(self.state)

    @property
    def lead_entity(self) -> "Entity":
        return self.entities.get(key=self.id)


class AgencyName(Drafted):
    """A name that an agency goes by, without "City of", passed through `ledgers.names.normalise`."""

    agency = models.ForeignKey(Agency, models.CASCADE, related_name="names")
    key = models.TextField(db_index=True)

    objects = PublicManager["AgencyName"]()

    def __str__(self) -> str:
        return self.key


class Identifier(Drafted):
    """A key that some file gives for an agency, and that is no entity's own."""

    key = models.CharField(primary_key=True, max_length=200)
    agency = models.ForeignKey(Agency, models.CASCADE, related_name="identifiers")

    objects = PublicManager["Identifier"]()

    def __str__(self) -> str:
        return self.key


class Entity(Drafted):
    """A government under one source's identifier. It has no agency until a filing of it is published."""

    key = models.CharField(unique=True, max_length=200)
    agency = models.ForeignKey(Agency, models.SET_NULL, null=True, related_name="entities")
    # How it joined its agency (a `ledgers.linking.LinkedBy`); empty for the leading entity.
    linked_by = models.CharField(max_length=20, blank=True)

    class Meta:
        verbose_name_plural = "entities"

    def __str__(self) -> str:
        return self.key


class Listing(Description):
    """An entity as one filing describes it."""

    filing = models.ForeignKey(Filing, models.CASCADE, related_name="listings", db_constraint=False)
    entity = models.ForeignKey(Entity, models.CASCADE, related_name="listings", db_constraint=False)
    identifiers = models.JSONField(null=True)
    aliases = models.JSONField(null=True)
    borrowed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
