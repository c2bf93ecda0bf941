"""Works out which governments serve each place, from codes, boundaries and, failing those, names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ledgers import names
from ledgers.linking.matching.comparing import NEW_ENGLAND
from ledgers.linking.matching.gazetteer import (
    TOWNSHIP,
    UNINCORPORATED,
    Gazetteer,
    Link,
    Locality,
    Shared,
    place_id,
)
from ledgers.linking.matching.profiles import Description
from ledgers.name_words import words
from ledgers.vocabulary import AgencyType, KnownBy, Role

# Two maps drawn apart leave slivers. A district counts when it has this much of a place, or this much land.
LEAST_SHARE = 0.01
LEAST_SQUARE_MILES = 0.5
# What a district's name may hold beside its place's.
_GENERIC = words(
    """airport ambulance and area authority borough cemetery city commission community conservation district
    drainage fire flood for forest health hospital housing irrigation library mass memorial mosquito abatement
    municipal of park parking parks port preserve protection public recreation redevelopment rural sanitary
    sanitation service services sewer sewerage the town transit transportation utilities utility village
    water works"""
)
_MOST_COUNTY_LIBRARIES = 2

_Agencies = Mapping[str, Description]
# A state and a county's code.
_County = tuple[str, str]
# By place: its county's code, and how that is known.
_Counties = dict[str, tuple[str, KnownBy]]


def plan_places(agencies: _Agencies, boundaries: Sequence[Shared]) -> list[Locality]:
    agencies = dict(sorted(agencies.items()))
    gazetteer = Gazetteer(boundaries)
    gazetteer.add_municipalities(agencies)
    _add_school_districts(gazetteer, boundaries)
    _add_libraries(gazetteer, agencies)
    counties = {place.id: _county_of(place, agencies) for place in gazetteer.places}
    _add_townships(gazetteer, agencies, counties)
    _add_counties(gazetteer, agencies, counties)
    _add_districts(gazetteer, agencies, counties)
    return gazetteer.places


def _add_school_districts(gazetteer: Gazetteer, boundaries: Sequence[Shared]) -> None:
    by_place: dict[str, list[Shared]] = defaultdict(list)
    for shared in boundaries:
        if place := gazetteer.by_code.get(shared.place):
            by_place[place.id].append(shared)
    for code, parts in by_place.items():
        areas: dict[str, float] = defaultdict(float)
        for part in parts:
            areas[part.agency] += part.square_miles
        whole = max(sum(part.square_miles for part in parts if not part.overlay), *areas.values())
        place = gazetteer.by_code[code]
        place.square_miles = round(whole, 4)
        for agency, area in areas.items():
            if area >= LEAST_SQUARE_MILES or area >= LEAST_SHARE * whole:
                place.links[agency] = Link(Role.SCHOOL_DISTRICT, KnownBy.BOUNDARY, round(area / whole, 4))


def _is_library(described: Description) -> bool:
    return AgencyType.LIBRARY in (described.type, described.subtype) and "Law Library" not in described.name


def _add_libraries(gazetteer: Gazetteer, agencies: _Agencies) -> None:
    for agency, described in agencies.items():
        if not _is_library(described):
            continue
        coded = gazetteer.by_code.get(place_id(described))
        fitting = [coded] if coded else gazetteer.named(described.state, names.normalise(described.city))
        if len(fitting) == 1 and (coded or fitting[0].county_fips in ("", described.county_fips)):
            fitting[0].links[agency] = Link(Role.LIBRARY, KnownBy.ADDRESS)


def _county_of(place: Locality, agencies: _Agencies) -> tuple[str, KnownBy]:
    if place.county_fips:
        return place.county_fips, KnownBy.COUNTY_CODE
    for role, known_by in (
        (Role.LIBRARY, KnownBy.LIBRARY_COUNTY),
        (Role.SCHOOL_DISTRICT, KnownBy.SCHOOL_COUNTY),
    ):
        based = [agencies[agency] for agency, link in place.links.items() if link.role is role]
        if len(codes := {described.county_fips for described in based} - {""}) == 1:
            if role is Role.LIBRARY:
                place.county = based[0].county
            return codes.pop(), known_by
    return "", KnownBy.COUNTY_CODE


def _add_townships(gazetteer: Gazetteer, agencies: _Agencies, counties: _Counties) -> None:
    for agency, described in agencies.items():
        if described.type != AgencyType.TOWNSHIP:
            continue
        name = names.bare_name(described.name)
        key = names.normalise(re.sub(r"( Charter)? Township$", "", name))
        in_new_england = described.state in NEW_ENGLAND
        namesakes = [
            place
            for place in gazetteer.named(described.state, key)
            if place.form != TOWNSHIP
            and (in_new_england or counties[place.id][0] == described.county_fips != "")
            and _may_lie_in_township(place)
        ]
        for place in namesakes:
            place.links[agency] = Link(
                Role.TOWNSHIP, KnownBy.OWN_NAME if in_new_england else KnownBy.NAMESAKE
            )
        if in_new_england and len(namesakes) == 1 and namesakes[0].form == UNINCORPORATED:
            # The Bureau draws the town's centre as a place, and residents know no difference.
            place = namesakes[0]
            place.county_fips, place.county = described.county_fips, described.county
        elif (code := place_id(described)) and code not in gazetteer.by_code:
            place = gazetteer.add(Locality(code, name, TOWNSHIP, described.state))
            place.governed_by(agency, described, Role.TOWNSHIP, KnownBy.PLACE_CODE)
        else:
            continue
        counties[place.id] = place.county_fips, KnownBy.COUNTY_CODE


def _may_lie_in_township(place: Locality) -> bool:
    """In most states a municipality stands apart from the township that surrounds it."""
    if place.form == UNINCORPORATED or place.state in ("IL", "IN", "MO"):
        return True
    return place.form in ("village", "borough") and place.state in ("CT", "MI", "NE", "NY", "OH", "VT")


def _add_counties(gazetteer: Gazetteer, agencies: _Agencies, counties: _Counties) -> None:
    governments: dict[_County, list[str]] = defaultdict(list)
    libraries: dict[_County, list[str]] = defaultdict(list)
    park_districts: dict[_County, list[str]] = defaultdict(list)
    for agency, described in agencies.items():
        county = described.state, described.county_fips
        if described.type == AgencyType.COUNTY:
            governments[county].append(agency)
        elif _is_library(described) and (
            described.subtype in ("county", "city-county") or _named_for_county(described)
        ):
            libraries[county].append(agency)
        elif described.subtype == "park" and _named_for_county(described):
            park_districts[county].append(agency)
    for place in gazetteer.places:
        code, known_by = counties[place.id]
        if not code:
            continue
        county = place.state, code
        for agency in governments.get(county, ())[:1]:
            place.links[agency] = Link(Role.COUNTY, known_by)
        if known_by is KnownBy.SCHOOL_COUNTY:
            # One inference is not built on another.
            continue
        if not place.has(Role.LIBRARY) and len(libraries.get(county, ())) <= _MOST_COUNTY_LIBRARIES:
            place.links |= dict.fromkeys(libraries.get(county, ()), Link(Role.LIBRARY, KnownBy.COUNTYWIDE))
        place.links |= dict.fromkeys(
            park_districts.get(county, ()), Link(Role.SPECIAL_DISTRICT, KnownBy.COUNTYWIDE)
        )


def _named_for_county(described: Description) -> bool:
    county = names.normalise(described.county).replace(" ", "")
    return bool(county) and any(
        key.replace(" ", "") in (f"{county}county", f"{county}parish")
        for key in _proper_parts(described.name)
    )


def _add_districts(gazetteer: Gazetteer, agencies: _Agencies, counties: _Counties) -> None:
    for agency, described in agencies.items():
        if (
            described.type not in (AgencyType.SPECIAL_DISTRICT, AgencyType.LIBRARY)
            or not described.county_fips
        ):
            continue
        for key in _proper_parts(described.name):
            namesakes = [
                p for p in gazetteer.named(described.state, key) if counties[p.id][0] == described.county_fips
            ]
            role = Role.LIBRARY if _is_library(described) else Role.SPECIAL_DISTRICT
            for place in namesakes:
                place.links.setdefault(agency, Link(role, KnownBy.NAMESAKE))
            if namesakes:
                break


def _proper_parts(name: str) -> Iterator[str]:
    """Each run of words with only generic ones around it, earliest and longest first: "Oak Park", "Oak"."""
    spelled = names.normalise(name).split()
    proper = [index for index, word in enumerate(spelled) if word not in _GENERIC]
    first, last = (proper[0], proper[-1]) if proper else (0, 1)
    for start in range(first + 1):
        for end in range(len(spelled), last, -1):
            yield " ".join(spelled[start:end])
