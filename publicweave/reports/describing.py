"""A government's type and whereabouts in words, so that two of one name can be told apart."""

from ledgers.models import Agency
from ledgers.states import state_name
from ledgers.vocabulary import AgencyType

_COUNTY_WORDS = {"LA": "Parish", "AK": "", "DC": "", "PR": "Municipio"}
_ALREADY_WHOLE = ("county", "parish", "borough", "city", "area", "municipality", "region", "municipio")


def kind_of(agency_type: str, subtype: str) -> str:
    """ "Park district", "Elementary school district", "Municipality"."""
    subtype = subtype.replace("_", " ")
    if agency_type == AgencyType.SPECIAL_DISTRICT and subtype and not subtype.isdigit():
        words = f"{subtype} district"
    elif agency_type == AgencyType.SCHOOL_DISTRICT and subtype:
        words = f"{subtype.removesuffix(' school')} school district"
    elif agency_type == AgencyType.STATE:
        words = "state government"
    elif agency_type == AgencyType.OTHER:
        words = "public body"
    else:
        words = agency_type.replace("_", " ")
    return words[0].upper() + words[1:]


def county_of(agency: Agency) -> str:
    if not agency.county or agency.type in (AgencyType.COUNTY, AgencyType.STATE):
        return ""
    if agency.county.lower().endswith(_ALREADY_WHOLE):
        return agency.county
    # Independent cities take the county codes from 510 up, in the four states that have them.
    if agency.state in ("MD", "MO", "NV", "VA") and agency.county_fips >= "510":
        return ""
    return f"{agency.county} {_COUNTY_WORDS.get(agency.state, 'County')}".strip()


def whereabouts(agency: Agency) -> str:
    """ "Cook County, Illinois"."""
    return ", ".join(filter(None, (county_of(agency) or agency.city, state_name(agency.state))))


def describe(agency: Agency) -> str:
    """ "Park district · Cook County, Illinois"."""
    return " · ".join(filter(None, (kind_of(agency.type, agency.subtype), whereabouts(agency))))
