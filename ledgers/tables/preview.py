"""What a mapping would load, worked out with nothing stored."""

from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from ledgers.parsed import Skipped
from ledgers.tables.mapped import read_mapped
from ledgers.tables.mapping import Mapping


@dataclass(frozen=True, slots=True)
class Total:
    column: str
    # The stage or, in a summary, the measure.
    stage: str
    basis: str
    # None for a snapshot, which has `as_of`.
    fiscal_year: int | None
    as_of: date | None
    partial: bool
    cents: int


@dataclass(frozen=True, slots=True)
class Preview:
    rows_read: int
    records: int
    totals: tuple[Total, ...]
    skipped: tuple[Skipped, ...]
    warnings: tuple[str, ...]


def preview(path: Path, mapping: Mapping, *, year_end: str = "") -> Preview:
    """`year_end` is the agency's, as "06-30". With none, days fall into calendar years."""
    filing = read_mapped(path, replace(mapping, year_end=mapping.year_end or year_end or "12-31"))
    part_years = {year.fiscal_year for year in filing.years if year.partial}
    totals = (
        Total(
            column["column"],
            column["stage"] or column["measure"],
            column["basis"] or "",
            year.get("fiscal_year"),
            mapping.as_of,
            year.get("fiscal_year") in part_years,
            year["total_cents"],
        )
        for column in filing.totals["columns"]
        for year in column["years"] or [column]
    )
    warnings = tuple(filing.totals.get("warnings", ()))
    return Preview(filing.rows_read, len(filing.records), tuple(totals), tuple(filing.skipped), warnings)
