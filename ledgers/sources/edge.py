"""NCES's geographic relationship files (EDGE): the land that each school district shares with each place."""

import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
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
from ledgers.sources.school_ids import HIGH_SCHOOL, nces_key, nces_state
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
# "Hamilton Unified School District (9-12)", "Rhea County School District in Dayton"
_PART_OF_A_DISTRICT = re.compile(r"(.+?)(?: (?:in|for|within) .+| \(\w+-\d+\))")
_HIGH_SCHOOL = re.compile(r"\bHigh School District\b")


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
        districts: dict[str, str] = {}
        for row in whole_rows(table):
            filing.rows_read += 1
            leaid, place, name, place_name, land = (text_at(row, index) for index in columns)
            if is_note(row) or leaid.endswith(_NO_DISTRICT):
                continue
            with naming_row(row):
                key, place = nces_key(leaid), _place_code(place)
                districts.setdefault(key, name)
                area = read_quantity(land, "LANDAREA")
                if place and area and not repeats.earlier_line(f"{key} in {place}", row):
                    filing.overlaps.append(ParsedOverlap(key, place, place_name, float(area), row.number))
    filing.entities = list(_entities(districts))
    filing.totals = {"governments": len(districts), "places": len({o.place for o in filing.overlaps})}
    return filing


def _entities(printed: dict[str, str]) -> Iterator[ParsedEntity]:
    """Land outside a district, where it teaches only some grades, is listed under a second id."""
    by_name: dict[tuple[str, str], list[str]] = defaultdict(list)
    for key, name in printed.items():
        by_name[nces_state(key), name].append(key)
    for key, name in printed.items():
        state, part = nces_state(key), _PART_OF_A_DISTRICT.fullmatch(name)
        whole = by_name.get((state, part[1]), []) if part else []
        is_part = part is not None and len(whole) == 1
        upper = name.endswith("-12)") or (is_part and not name.endswith(")")) or _HIGH_SCHOOL.search(name)
        yield ParsedEntity(
            key=key,
            name=names.ordinary_case(printed[whole[0]] if is_part else name).replace(" Of ", " of "),
            type=AgencyType.SCHOOL_DISTRICT,
            subtype=HIGH_SCHOOL if upper else "",
            state=state,
            identifiers=tuple(whole) if is_part else (),
            borrowed=True,
        )


def _place_code(printed: str) -> str:
    """Empty for the part of a district that lies in no place."""
    code = padded(printed, 7)
    if printed and not (len(code) == 7 and code.isascii() and code.isdigit()):
        raise BadInput(f"PLACE \"{printed[:30]}\" is not a state's and a place's code, which is like 1714000")
    return "" if code[2:] in ("", "00000", "99999") else code


IMPORTER = Importer(SOURCE, recognises, read)
