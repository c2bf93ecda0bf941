"""Places where people live, and the governments known to serve them. Linking rebuilds both."""

from django.db import models
from django.utils.text import slugify

from ledgers.choices import choices
from ledgers.models.agency import Agency
from ledgers.states import state_name
from ledgers.vocabulary import KnownBy, Role


class Place(models.Model):
    """A city, town, village or township, or a community that the Census Bureau names (form "CDP")."""

    # The state's FIPS code and the place's.
    id = models.CharField(primary_key=True, max_length=7)
    name = models.TextField()
    form = models.TextField(blank=True)
    # The name, through `ledgers.names.normalise`.
    key = models.TextField(db_index=True)
    state = models.CharField(max_length=2)
    # Empty unless a publisher puts the place, or a library in it, in that county.
    county = models.TextField(blank=True)
    population = models.BigIntegerField(null=True)
    square_miles = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"{self.name}, {self.state}"

    def get_absolute_url(self) -> str:
        return f"/places/{self.id}/{self.slug}/"

    @property
    def slug(self) -> str:
        return slugify(f"{self.name} {self.state}")

    @property
    def state_name(self) -> str:
        return state_name(self.state)


class Service(models.Model):
    """One government that serves one place, and how that is known."""

    place = models.ForeignKey(Place, models.CASCADE, related_name="services", db_constraint=False)
    agency = models.ForeignKey(Agency, models.CASCADE, related_name="services", db_constraint=False)
    role = models.CharField(max_length=20, choices=choices(Role))
    known_by = models.CharField(max_length=20, choices=choices(KnownBy))
    # The part of the place's land that a school district covers, from 0 to 1.
    share = models.FloatField(null=True)
    # Of the places that the agency serves, this is the one whose governments are its neighbours.
    home = models.BooleanField()

    def __str__(self) -> str:
        return f"{self.agency_id} serves {self.place_id}"

    @property
    def certain(self) -> bool:
        """Whether a publisher's code or boundary shows it, where the rest is inference."""
        return self.known_by in (KnownBy.PLACE_CODE, KnownBy.COUNTY_CODE, KnownBy.BOUNDARY)

    @property
    def how(self) -> str:
        percent = round((self.share or 0) * 100)
        part = "nearly all or all" if percent >= 99 else f"about {percent}%" if percent else "under 1%"
        return _HOW[KnownBy(self.known_by)].format(part=part)


_HOW = {
    KnownBy.PLACE_CODE: "The Census Bureau gives this government the place's own code.",
    KnownBy.OWN_NAME: "It is the only government of this name and kind that we hold in the state.",
    KnownBy.COUNTY_CODE: "The records put the place in this county. Part of it may lie in another.",
    KnownBy.LIBRARY_COUNTY: "The library survey puts the place's library in this county.",
    KnownBy.SCHOOL_COUNTY: "The place's school districts are based in this county. It may lie in the next.",
    KnownBy.BOUNDARY: "Federal boundary files show that it covers {part} of the place's land.",
    KnownBy.ADDRESS: "The library survey places it here. Its service area may differ from the place.",
    KnownBy.COUNTYWIDE: "It is named for the county or run by it, and may not serve every part.",
    KnownBy.NAMESAKE: "It bears the place's name and is in the same county. We do not hold its boundaries.",
}
