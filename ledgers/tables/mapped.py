"""Reads a table through its mapping, into a filing."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any

from ledgers import money
from ledgers.errors import BadInput
from ledgers.parsed import FilingBuilder, ParsedFiling, ParsedLabel, ParsedMetric, ParsedYear, SourceSpec
from ledgers.tables.columns import Figure, find_columns
from ledgers.tables.coverage import CALENDAR_YEAR_END, is_part_year, year_span
from ledgers.tables.governments import slug
from ledgers.tables.lines import METRIC_UNITS, likely_codes, read_lines
from ledgers.tables.mapping import Mapping
from ledgers.tables.measures import measure_label
from ledgers.tables.placing import Placed, Placer
from ledgers.tables.reading import Table, open_table
from ledgers.tables.skips import Skips
from ledgers.tables.totals import TotalRow, set_totals_apart
from ledgers.vocabulary import FilingKind, Layout

# A government's key and a fiscal year.
_Slot = tuple[str, int]
_MOST_CENTS_IN_ALL = 2**62


def read_mapped(path: Path, mapping: Mapping) -> ParsedFiling:
    """`totals` holds the sum of each column, and under "warnings" what the operator should know."""
    skips = Skips()
    with open_table(path, mapping.columns, sheet=mapping.sheet) as table:
        columns = find_columns(mapping, table.header)
        read = read_lines(table, mapping, columns, skips)
        filing = _describe(mapping, table)
        lines, total_rows = set_totals_apart(read.lines, columns)
        placer = Placer(mapping, filing.source.key, lines, decimal_comma=read.decimal_comma)
        placed = placer.place_all(lines, skips)
        holds = _mismatched_years(total_rows, placed, columns.figures, skips)
        if mapping.source:
            placed = _filed_once(placed, mapping, columns.figures, holds, skips)
        days = [line.day for line in placed if line.day]
        filing.covers = mapping.covers or ((min(days), max(days)) if days else None)
        _fill(filing, mapping, placed, columns.figures, holds, table.sheet)
        if not len(filing.records) and not filing.metrics:
            first = skips.first
            cause = f"; this one was skipped ({first.reason})" if first else " under the header"
            raise BadInput(f"no row gives an amount{cause}", row=first.row if first else None)
    filing.rows_read = read.rows_read
    filing.skipped = skips.listed()
    filing.totals["faults"] = skips.faults
    warnings = [*placer.warnings, *dict.fromkeys(f"Held back: {reason}." for reason in holds.values())]
    if warnings := warnings[:20] + likely_codes(lines, columns.figures) + _days_outside(days, mapping):
        filing.totals["warnings"] = warnings
    return filing


def source_key(mapping: Mapping) -> str:
    """The same for every revision of a file, and different for another agency's file of the same name."""
    if mapping.source:
        return mapping.source
    owner = mapping.agency or f"{mapping.state} {mapping.publisher}"
    return f"{_short_name(mapping)}-{hashlib.sha256(owner.encode()).hexdigest()[:6]}"


def _short_name(mapping: Mapping) -> str:
    name = mapping.key or slug(PureWindowsPath(mapping.file).stem)
    return name.encode("ascii", "ignore").decode()[:60].strip("-") or "ledger"


def _describe(mapping: Mapping, table: Table) -> ParsedFiling:
    title = mapping.title or PureWindowsPath(mapping.file).stem
    chip = "state filing" if mapping.source else "ledger"
    kept = (f"{slug(name)}={','.join(sorted(map(slug, values)))}" for name, values in mapping.keep.items())
    return ParsedFiling(
        source=SourceSpec(source_key(mapping), title, mapping.publisher, mapping.url, chip),
        dataset=" ".join(filter(None, (_short_name(mapping), slug(mapping.sheet), *sorted(kept)))),
        period=str(mapping.as_of or mapping.year or ""),
        title=title,
        kind=FilingKind.STATE_FILING if mapping.source else FilingKind.LEDGER,
        layout=Layout.TABLE,
        member=table.member,
        measures=tuple(dict.fromkeys(amount.measure for amount in mapping.amounts if amount.measure)),
        only=mapping.only,
        aliases={label: list(others) for label, others in mapping.aliases.items()},
    )


def _slot(placed: Placed, figure: Figure) -> _Slot:
    year = figure.year or placed.year
    assert year, "a mapping gives every amount a period"
    return placed.entity.key, year


def _mismatched_years(
    total_rows: list[TotalRow], placed: list[Placed], figures: tuple[Figure, ...], skips: Skips
) -> dict[_Slot, str]:
    holds: dict[_Slot, str] = {}
    by_number = {line.line.number: line for line in placed} if total_rows else {}
    for total in total_rows:
        number = total.line.number
        if not total.mismatches:
            skips.routine(number, "a total row, which agrees with its lines")
        for mismatch in total.mismatches:
            figure = figures[mismatch.place]
            sums = f"{money.exact(mismatch.printed)}, but its lines add to {money.exact(mismatch.added)}"
            skips.fault(number, f"a total row that does not reconcile: {figure.name} is {sums}")
            reason = f'the total of "{figure.name}" in line {number} is {sums}'
            for line in total.group:
                if line.number in by_number:
                    holds.setdefault(_slot(by_number[line.number], figure), reason)
    return holds


def _filed_once(
    placed: list[Placed], mapping: Mapping, figures: tuple[Figure, ...], holds: dict[_Slot, str], skips: Skips
) -> list[Placed]:
    """A summary's lines, without the years of zeros that stand for no report, and without repeats."""
    money_places = [place for place, figure in enumerate(figures) if not figure.amount.metric]
    filed = {_slot(line, figures[p]) for line in placed for p in money_places if line.line.cents[p]}
    first_seen: dict[tuple[object, ...], Placed] = {}
    kept = []
    for line in placed:
        cents, number = line.line.cents, line.line.number
        unfiled = [p for p in money_places if cents[p] == 0 and _slot(line, figures[p]) not in filed]
        for place in unfiled:
            cents[place] = None
        for year in sorted({_slot(line, figures[place])[1] for place in unfiled}):
            skips.routine(number, f"every amount of {line.entity.name} for {year} is zero: not filed")
        first = line if mapping.labels else first_seen.setdefault((line.entity.key, line.year), line)
        if first is line:
            kept.append(line)
        elif first.line.cents == cents:
            skips.routine(number, f"the row repeats line {first.line.number}")
        elif any(cents):
            reason = f"lines {first.line.number} and {number} give different figures for {line.entity.name}"
            skips.fault(number, reason)
            holds.update({_slot(line, figure): reason for figure in figures})
    return kept


def _fill(
    filing: ParsedFiling,
    mapping: Mapping,
    placed: list[Placed],
    figures: tuple[Figure, ...],
    holds: dict[_Slot, str],
    sheet: str,
) -> None:
    builder = FilingBuilder(filing)
    years: dict[_Slot, int] = {}
    sums: dict[int, Counter[int]] = defaultdict(Counter)
    templates = [_template(figure, filing, sheet) for figure in figures]

    @cache
    def label(place: int, words: tuple[str, ...]) -> int:
        named: dict[str, Any] = {kind: word for kind, word in zip(mapping.labels, words, strict=True) if word}
        return builder.label(replace(templates[place], **named))

    for line in placed:
        for place, (figure, printed) in enumerate(zip(figures, line.line.cents, strict=True)):
            if printed is None:
                continue
            slot, number, cents = _slot(line, figure), line.line.number, printed * figure.sign
            if slot not in years:
                builder.entity(replace(line.entity, population=line.population))
                year = _year(slot, mapping, filing.covers)
                years[slot] = builder.year(
                    replace(year, population=line.population, hold=holds.get(slot, ""))
                )
            if metric := figure.amount.metric:
                where = (number, sheet, figure.name, figure.index + 1)
                filing.metrics.append(ParsedMetric(years[slot], metric, cents / METRIC_UNITS, *where))
                continue
            builder.record(
                years[slot],
                label(place, line.line.inherited or line.line.labels),
                cents,
                number,
                day=line.day,
            )
            sums[place if figure.deducted_from is None else figure.deducted_from][slot[1]] += cents
    builder.finish()
    if abs(filing.records.cents).sum(dtype=float) > _MOST_CENTS_IN_ALL:
        raise BadInput("the amounts are too large to be dollars; check the mapping's columns and scale")
    filing.totals = _totals(mapping, figures, sums)


def _template(figure: Figure, filing: ParsedFiling, sheet: str) -> ParsedLabel:
    amount = figure.amount
    label = measure_label(amount.measure, filing.measures) if amount.measure else ParsedLabel(amount.stage)
    return replace(
        label,
        basis=amount.basis,
        open_balance=amount.open_balance,
        allocation=amount.allocation,
        sheet=sheet,
        column=figure.name,
        column_number=figure.index + 1,
        multiplier=float(amount.scale * figure.sign),
    )


def _year(slot: _Slot, mapping: Mapping, held: tuple[date, date] | None) -> ParsedYear:
    key, fiscal_year = slot
    if mapping.as_of:
        return ParsedYear(key, fiscal_year, fiscal_year, as_of=mapping.as_of)
    year_end = mapping.year_end or CALENDAR_YEAR_END
    starts, ends = (
        year_span(fiscal_year, year_end) if mapping.year_end or mapping.date_column else (None, None)
    )
    partial = is_part_year(mapping, fiscal_year, year_end, held)
    return ParsedYear(key, fiscal_year, fiscal_year, starts, ends, partial=partial)


def _totals(mapping: Mapping, figures: tuple[Figure, ...], sums: dict[int, Counter[int]]) -> dict[str, Any]:
    # Days are cut into fiscal years only once the agency's year end is known.
    yearly = not mapping.as_of and not (mapping.date_column and not mapping.year_end)
    columns = []
    for place, by_year in sorted(sums.items()):
        amount = figures[place].amount
        column = {
            "column": figures[place].name,
            "stage": amount.stage,
            "measure": amount.measure,
            "basis": amount.basis or None,
            "total_cents": by_year.total(),
        }
        years = [{"fiscal_year": year, "total_cents": cents} for year, cents in sorted(by_year.items())]
        columns.append(column | {"years": years if yearly else []})
    return {"columns": columns}


def _days_outside(days: list[date], mapping: Mapping) -> list[str]:
    if not mapping.covers:
        return []
    first, last = mapping.covers
    outside = sum(not first <= day <= last for day in days)
    return [f"Rows dated outside `covers` ({first} to {last}): {outside:,}."] if outside else []
