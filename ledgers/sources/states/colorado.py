"""Colorado Department of Local Affairs: the financial compendium, one row a government and year."""

from dataclasses import replace
from itertools import islice
from pathlib import Path

from ledgers.parsed import ParsedFiling, SourceSpec
from ledgers.sources.importer import Importer
from ledgers.tables.governments import type_of
from ledgers.tables.mapped import read_mapped
from ledgers.tables.mapping import AmountColumn, Mapping
from ledgers.tables.reading import has_columns, open_table
from ledgers.vocabulary import AgencyType, Measure

SOURCE = SourceSpec(
    key="colorado",
    title="County and Municipal Financial Compendium",
    publisher="Colorado Department of Local Affairs",
    url="https://dlg.colorado.gov/",
    chip="state filing",
    cautions=(
        "The Department recodes each government's audit. Only general government counts, not enterprises.",
        "Transfers between funds are taken out of revenue.",
    ),
)

_MUNICIPALITIES = Mapping(
    file="",
    title=f"{SOURCE.title}: municipalities, general government",
    publisher=SOURCE.publisher,
    key="colorado-municipalities",
    source=SOURCE.key,
    agency_column="NAME",
    agency_type=AgencyType.MUNICIPALITY,
    state="CO",
    population_column="POPULATION",
    year_column="AUDIT_YEAR",
    amounts=(
        AmountColumn("REV_TOTAL", measure=Measure.TOTAL_REVENUE, minus="REV_TRANSFER_IN"),
        AmountColumn("EXP_TOTAL_OPERATING", measure=Measure.OPERATING_EXPENDITURE),
        AmountColumn("EXP_CAPITAL_OUTLAY", measure=Measure.CAPITAL_OUTLAY),
        AmountColumn("EXP_PRINCIPAL_GEN", measure=Measure.PRINCIPAL),
        AmountColumn("EXP_INTEREST_GEN", measure=Measure.INTEREST),
        AmountColumn("REV_PROPERTY_TAX", measure=Measure.PROPERTY_TAX),
        AmountColumn("REV_CHARGES", measure=Measure.CHARGES),
    ),
)
_COUNTIES = replace(
    _MUNICIPALITIES,
    title=f"{SOURCE.title}: counties, general government",
    key="colorado-counties",
    agency_type=AgencyType.COUNTY,
)
_TELLING = ("LG_ID", "NAME", "AUDIT_YEAR", "REV_TOTAL")
_ROWS_SAMPLED = 200


def read(path: Path) -> ParsedFiling:
    with open_table(path, _TELLING) as table:
        name = table.header.index("NAME")
        kinds = [type_of(cells[name]) for _, cells in islice(table.rows, _ROWS_SAMPLED)]
    counties = kinds.count(AgencyType.COUNTY) > len(kinds) / 2
    return read_mapped(path, _COUNTIES if counties else _MUNICIPALITIES)


IMPORTER = Importer(SOURCE, lambda probe: has_columns(probe.path, _TELLING), read)
