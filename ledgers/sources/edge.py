"""NCES's geographic relationship files (EDGE): the land that each school district shares with each place."""

import shutil
import tempfile
from pathlib import Path

from ledgers import names
from ledgers.errors import BadInput
from ledgers.parsed import ParsedEntity, ParsedFiling, ParsedOverlap, SourceSpec
from ledgers.sources.archives import matching, open_archive
from ledgers.sources.importer import YEARLY_FRESHNESS_DAYS, YEARLY_HOURS, Importer, Probe
from ledgers.sources.published_tables import (
    Repeats,
    holds_table,
    is_note,
    naming_row,
    open_published,
    padded,
    text_at,
    whole_rows,
)
from ledgers.sources.school_ids import nces_key, nces_state
from ledgers.sources.survey_lines import read_quantity
from ledgers.tables.dates import read_fiscal_year
from ledgers.vocabulary import AgencyType, FilingKind, Layout

SOURCE = SourceSpec(
    key="edge",
    title="School District Geographic Relationship Files (EDGE)",
    publisher="National Center for Education Statistics",
    url="https://nces.ed.gov/programs/edge/Geographic/RelationshipFiles",
    chip="boundaries",
    refresh_hours=YEARLY_HOURS,
    freshness_days=YEARLY_FRESHNESS_DAYS,
    cautions=("Shared land is not shared people: ask the district whether it serves an address.",),
)

_DISTRICT_NAME, _PLACE_NAME = "NAME_LEA{year}", "NAME_PLACE{year}"
_TELLING = ("LEAID", "PLACE", _DISTRICT_NAME)
_WORKBOOK = r"lea_place\.xlsx?$"
# Water, and land that no district covers.
_NO_DISTRICT = ("99997", "99998", "99999")


def recognises(probe: Probe) -> bool:
    return bool(matching(probe.members, _WORKBOOK)) or holds_table(probe, _TELLING)


def read(path: Path) -> ParsedFiling:
    members = matching(Probe.of(path).members, _WORKBOOK)
    if not members:
        return _read_table(path)
    with tempfile.TemporaryDirectory() as folder:
        unpacked = Path(folder) / path.name
        with open_archive(path) as archive, archive.open(members[-1]) as packed, unpacked.open("wb") as copy:
            shutil.copyfileobj(packed, copy)
        filing = _read_table(unpacked)
    filing.member = members[-1]
    return filing


def _read_table(path: Path) -> ParsedFiling:
    with open_published(path, _TELLING) as table:
        header, repeats = table.header, Repeats()
        columns = [header.index(name) for name in (*_TELLING, _PLACE_NAME, "LANDAREA")]
        year = read_fiscal_year(header.years(_DISTRICT_NAME)[columns[2]])
        title = f"School districts and places, {year}"
        filing = ParsedFiling(
            SOURCE, "places", str(year), title, FilingKind.REFERENCE, Layout.TABLE, table.member
        )
        entities: dict[str, ParsedEntity] = {}
        for row in whole_rows(table):
            filing.rows_read += 1
            leaid, place, name, place_name, land = (text_at(row, index) for index in columns)
            if is_note(row) or leaid.endswith(_NO_DISTRICT):
                continue
            with naming_row(row):
                key, place = nces_key(leaid), _place_code(place)
                if key not in entities:
                    entities[key] = _entity(key, name)
                area = read_quantity(land, "LANDAREA")
                if place and area and not repeats.earlier_line(f"{key} in {place}", row):
                    filing.overlaps.append(ParsedOverlap(key, place, place_name, float(area), row.number))
    filing.entities = list(entities.values())
    filing.totals = {"governments": len(entities), "places": len({o.place for o in filing.overlaps})}
    return filing


def _entity(key: str, name: str) -> ParsedEntity:
    shown = names.ordinary_case(name)
    return ParsedEntity(key, shown, AgencyType.SCHOOL_DISTRICT, state=nces_state(key), borrowed=True)


def _place_code(printed: str) -> str:
    """Empty for the part of a district that lies in no place."""
    code = padded(printed, 7)
    if printed and not (len(code) == 7 and code.isascii() and code.isdigit()):
        raise BadInput(f"PLACE \"{printed[:30]}\" is not a state's and a place's code, which is like 1714000")
    return "" if code[2:] in ("", "00000", "99999") else code


IMPORTER = Importer(SOURCE, recognises, read)
