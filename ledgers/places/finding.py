"""Finds a place by what a resident would type."""

import re
from collections.abc import Iterator

from django.db.models import F, QuerySet
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ledgers import names
from ledgers.models import Place
from ledgers.states import find_state

_LONGEST_NAME = 100
_LONGEST_STATE_WORDS = 3
_FORM = re.compile(r"(.+) (?:city|town|village|borough)")
_ZIP_CODE = re.compile(r"\b\d{5}(?:-\d{4})?\s*$")
_LARGEST_FIRST = (F("population").desc(nulls_last=True), F("square_miles").desc(nulls_last=True), "id")


def find_places(text: str, state: str = "", limit: int = 10) -> list[Place]:
    """Whole names first, then names that start so, the largest first. Failing both, near spellings."""
    typed = names.bare_name(" ".join(_ZIP_CODE.sub("", text[:_LONGEST_NAME]).split()))
    readings = [(key, _within(code)) for key, code in _readings(typed, state) if key]
    found: dict[str, Place] = {}
    for lookup in ("key", "key__startswith"):
        for key, places in readings:
            if len(found) < limit:
                found |= {place.id: place for place in places.filter(**{lookup: key})[:limit]}
    if found or not readings:
        return list(found.values())[:limit]
    return next(filter(None, (_near(key, places, limit) for key, places in readings)), [])


def _within(state: str) -> QuerySet[Place]:
    return (Place.objects.filter(state=state) if state else Place.objects.all()).order_by(*_LARGEST_FIRST)


def _readings(typed: str, state: str) -> Iterator[tuple[str, str]]:
    """The name and state. "Port Washington" is a name first, and only then Port in Washington."""
    words = typed.replace(",", " ").split()
    splits = [(typed, state)]
    for count in range(min(_LONGEST_STATE_WORDS, len(words) - 1), 0, -1):
        if not words[-1].isdigit() and (named := find_state(" ".join(words[-count:]))):
            splits.append((" ".join(words[:-count]), named.code))
    for name, code in splits:
        yield (key := names.normalise(name)), code
        if formed := _FORM.fullmatch(key):
            yield formed[1], code


def _near(key: str, places: QuerySet[Place], limit: int) -> list[Place]:
    keys = set(places.filter(key__startswith=key[0]).order_by().values_list("key", flat=True))
    slips = 0 if len(key) < 4 else 1 if len(key) < 9 else 2
    near = process.extract(key, sorted(keys), scorer=OSA.distance, score_cutoff=slips, limit=limit)
    nearest = [spelling for spelling, distance, _ in near if distance == near[0][1]]
    return list(places.filter(key__in=nearest)[:limit])
