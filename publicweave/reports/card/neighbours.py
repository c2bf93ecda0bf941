"""The other governments of an agency's home place, each with its letter."""

from dataclasses import dataclass

from ledgers.places import Service, services_beside
from ledgers.prepared import Prepared
from publicweave.reports.standings import Headline

# The place's own page has the rest.
_MOST = 12
_services = Prepared(lambda key: services_beside(key).select_related("agency__lead__source")[:_MOST])


@dataclass(frozen=True, slots=True)
class Neighbour:
    service: Service
    grade: Headline | None


def neighbours_of(agency_id: str) -> list[Neighbour]:
    return [
        Neighbour(service, Headline.of(lead) if (lead := getattr(service.agency, "lead", None)) else None)
        for service in _services(agency_id)
    ]
