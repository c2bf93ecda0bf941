"""The difference between the planned places and the stored ones, as short steps."""

from collections.abc import Iterator, Sequence
from functools import partial
from operator import attrgetter

from ledgers import bulk
from ledgers.linking.matching.gazetteer import TOWNSHIP, Locality
from ledgers.linking.steps import Step, deletions, in_steps, update
from ledgers.models import Place, Service
from ledgers.vocabulary import KnownBy, Role

_PLACE = ("name", "form", "key", "state", "county", "population", "square_miles", "id")
_SERVICE = ("place", "agency", "role", "known_by", "share", "home")


def place_changes(places: Sequence[Locality]) -> Iterator[Step]:
    wanted = {place.id: attrgetter(*_PLACE)(place) for place in places}
    stored = {row[-1]: row for row in Place.objects.values_list(*_PLACE).iterator(10_000)}
    new = [wanted[code] for code in sorted(wanted.keys() - stored.keys())]
    altered = [row for code, row in wanted.items() if stored.get(code, row) != row]
    yield from in_steps(partial(bulk.insert, Place, _PLACE), new)
    yield from in_steps(partial(update, Place, _PLACE[:-1]), altered)

    missing, stale = set(_services(places)), []
    for pk, *row in Service.objects.values_list("pk", *_SERVICE).iterator(10_000):
        if tuple(row) in missing:
            missing.remove(tuple(row))
        else:
            stale.append(pk)
    yield from deletions(Service, stale)
    yield from in_steps(partial(bulk.insert, Service, _SERVICE), sorted(missing, key=lambda row: row[:2]))
    yield from deletions(Place, list(stored.keys() - wanted.keys()))


def _services(places: Sequence[Locality]) -> Iterator[tuple[str, str, str, str, float | None, bool]]:
    homes: dict[str, tuple[object, ...]] = {}
    for place in places:
        for agency, link in place.links.items():
            own = link.known_by in (KnownBy.PLACE_CODE, KnownBy.ADDRESS) or link.role is Role.MUNICIPALITY
            land = (place.square_miles or 0) * (link.share or 1)
            people = 0 if link.share else place.population or 0
            rank = (own, place.form != TOWNSHIP, people, land, place.id)
            homes[agency] = max(homes.get(agency, rank), rank)
    for place in places:
        for agency, (role, known_by, share) in place.links.items():
            yield place.id, agency, role.value, known_by.value, share, homes[agency][-1] == place.id
