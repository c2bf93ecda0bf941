"""Governments that a table gives by name alone."""

import hashlib
import re

from ledgers import names
from ledgers.parsed import ParsedEntity
from ledgers.tables.header import column_key
from ledgers.vocabulary import AgencyType

# The first that fits wins, so "Allen County Public Library" is a library. Matched on normalised names.
_TYPE_BY_NAME = tuple(
    (re.compile(pattern), agency_type)
    for pattern, agency_type in (
        (r"\blibrar(y|ies)\b", AgencyType.LIBRARY),
        (r"\b(charter school|academy)\b", AgencyType.OTHER),
        (r"\bschools?\b|\bboard of education\b", AgencyType.SCHOOL_DISTRICT),
        (
            r"\b(district|distr|authority|conservancy|hospital|airport|solid waste)\b",
            AgencyType.SPECIAL_DISTRICT,
        ),
        (r"\btownship( of)?$|^(charter )?township of\b", AgencyType.TOWNSHIP),
        (r"^(the )?(city|town|village|borough)( and \w+)? of\b", AgencyType.MUNICIPALITY),
        (r"\b(city|town|village|borough)( of)?$|\bcity and county( of)?$", AgencyType.MUNICIPALITY),
        (r"\b(county|parish)( of)?$|^(county|parish) of\b", AgencyType.COUNTY),
    )
)
_TYPE_BY_HEADING = {
    **dict.fromkeys(("city", "town", "village", "municipality", "citytown"), AgencyType.MUNICIPALITY),
    "county": AgencyType.COUNTY,
    "township": AgencyType.TOWNSHIP,
    "library": AgencyType.LIBRARY,
    "schooldistrict": AgencyType.SCHOOL_DISTRICT,
}
_LONGEST_KEY = 160


def slug(text: str) -> str:
    return names.normalise(text).replace(" ", "-")


def type_of(name: str, heading: str = "") -> AgencyType:
    """What a name shows, or else the heading of its column."""
    words = names.normalise(name)
    by_name = next((found for pattern, found in _TYPE_BY_NAME if pattern.search(words)), None)
    by_heading = _TYPE_BY_HEADING.get(column_key(heading).removesuffix("name"))
    # In a column of cities, "Macon-Bibb County" and "State College" are cities.
    if by_heading and by_name is not AgencyType.TOWNSHIP:
        return by_heading
    return by_name or AgencyType.OTHER


def named_government(
    source: str, name: str, state: str, county: str, agency_type: AgencyType, *, identifier: str = ""
) -> ParsedEntity:
    """Its key follows from the source's own identifier or, with none, from state, county and name."""
    county = re.sub(r"(?i)\s+(county|co\.?)$", "", names.ordinary_case(county))
    shown = names.display_name(name, agency_type)
    if agency_type is AgencyType.COUNTY and not re.search(r"(?i)\b(county|parish|borough)\b", shown):
        shown += " County"
    key = f"{source}-{slug(identifier or f'{state.lower()} {county} {name}')}"
    if len(key) > _LONGEST_KEY or not key.isascii():
        digest = hashlib.sha256(key.encode()).hexdigest()[:8]
        key = f"{key.encode('ascii', 'ignore').decode()[:_LONGEST_KEY]}-{digest}"
    return ParsedEntity(key=key, name=shown, type=agency_type, state=state, county=county)
