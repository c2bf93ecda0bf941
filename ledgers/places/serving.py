"""The governments that serve a place, and those beside an agency. Each takes one query."""

from django.db.models import Case, F, QuerySet, When

from ledgers.models import Agency, Place, Service
from ledgers.prepared import Prepared
from ledgers.vocabulary import Role

INCOMPLETE = (
    "This list may be incomplete. No public file says which governments serve each address, and we hold "
    "boundaries only for school districts. Your property tax bill names every body that taxes you."
)
_ROLE_ORDER = Case(*(When(role=role.value, then=order) for order, role in enumerate(Role)))


def services_in(place: Place | str) -> QuerySet[Service]:
    return _in_order(Service.objects.filter(place=place))


def services_beside(agency: Agency | str) -> QuerySet[Service]:
    """The other governments of the agency's home place: its own, or the largest that it serves."""
    home = Service.objects.filter(agency=agency, home=True).values("place")
    return _in_order(Service.objects.filter(place__in=home).exclude(agency=agency))


_neighbours = Prepared(services_beside)


def governments_serving(place: Place | str) -> list[Service]:
    return list(services_in(place))


def neighbours(agency: Agency | str) -> list[Service]:
    return _neighbours(agency if isinstance(agency, str) else agency.pk)


def places_served(agency: Agency | str) -> list[Service]:
    """The home place first, then the others by size."""
    services = Service.objects.filter(agency=agency).select_related("place")
    return list(services.order_by("-home", F("place__population").desc(nulls_last=True), "place"))


def _in_order(services: QuerySet[Service]) -> QuerySet[Service]:
    order = (_ROLE_ORDER, F("share").desc(nulls_last=True), "agency")
    return services.select_related("agency", "place").order_by(*order)
