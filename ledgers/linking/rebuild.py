"""Brings the agencies in step with the published listings."""

from django.db import transaction
from django.db.models import F

from ledgers import bulk, names, signals
from ledgers.models import Agency, AgencyName, Entity, Filing, Listing

_DESCRIPTION = (
    *("name", "type", "subtype", "state", "county", "county_fips", "place_fips", "city"),
    *("population", "year_end"),
)


@transaction.atomic
def link_agencies() -> None:
    listings = Listing.objects.filter(filing__in=Filing.objects.public().filter(uploaded=False))
    best_last = listings.order_by("-borrowed", "-filing__status", "filing__period", "filing__fingerprint")
    wanted = {row[0]: row for row in best_last.values_list("entity__key", *_DESCRIPTION).iterator()}
    stored = {row[0]: row for row in Agency.objects.values_list("id", *_DESCRIPTION).iterator()}
    changed = [row for key, row in wanted.items() if stored.get(key) != row]
    for row in changed:
        if row[0] in stored:
            Agency.objects.filter(pk=row[0]).update(**dict(zip(_DESCRIPTION, row[1:], strict=True)))
            AgencyName.objects.filter(agency=row[0]).delete()
    bulk.insert(Agency, ["id", *_DESCRIPTION], (row for row in changed if row[0] not in stored))
    keys = ((row[0], names.normalise(names.bare_name(row[1]))) for row in changed)
    bulk.insert(AgencyName, ["agency", "key"], keys)
    Entity.objects.filter(agency=None, key__in=Agency.objects.values("id")).update(agency=F("key"))
    signals.agencies_relinked.send(sender=Agency)
