"""The statement of revenues, expenditures and changes in fund balances."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from ledgers.statements import columns, titles, wording
from ledgers.statements.blocks import Row
from ledgers.statements.outline import Item, is_total_label, read_items
from ledgers.statements.results import Line, Part
from ledgers.statements.spreads import Table
from ledgers.statements.titles import squash
from ledgers.vocabulary import Measure

_IN = r"(cash|operating)?(revenues?|receipts?)(collected|received|receipts|revenues)?"
_OUT = (
    r"(cash|operating)?(expenditures?|disbursements?|expenses)(paid|disbursed|(and)?expenses?|expenditures)?"
)
_AFTER_BOTH = re.compile(
    r"^(excess|deficiency|deficit|surplus)(of|def|exc|over|under|revenue|receipt|$)|^otherfinancing"
    r"|(revenues?|receipts)(collected)?(over|under)|^(net)?change.*balance|^(fund|cash)(cash)?balance"
)


@dataclass(frozen=True, slots=True)
class OperatingStatement:
    table: Table
    year_end: date | None
    lines: tuple[Line, ...]
    doubts: tuple[str, ...]
    # Whether it says, or shows by its columns, that it covers all the governmental funds.
    covers_all_funds: bool
    has_one_fund: bool

    @property
    def is_formal(self) -> bool:
        return self.table.is_titled and any(titles.is_formal(block.title) for block in self.table.blocks)


@dataclass(frozen=True, slots=True)
class _Section:
    rows: Sequence[Row]
    total: Row

    def items(self, column: int) -> list[Item]:
        return read_items(self.rows, column, self.total.cents(column))


def read_operating(table: Table, scale: int) -> OperatingStatement | None:
    """None unless the table has revenues and expenditures, each with a total."""
    revenue, spending = _section(table.rows, _IN, _OUT), _section(table.rows, _OUT, _IN)
    if not revenue or not spending or columns.compares_budgets_or_years(table.headings):
        return None
    year_end = titles.read_date(table.title)
    year = year_end.year if year_end else None
    total = columns.find_total(table.headings, [revenue.total, spending.total], year)
    general = columns.find_general(table.headings, year)
    revenues, expenditures = revenue.items(total.index), spending.items(total.index)
    kinds = [wording.revenue_measures(item.row.label, item.captions) for item in revenues]
    kinds += wording.expenditure_measures([(item.row.label, item.captions) for item in expenditures])
    parts = [Part.REVENUE] * len(revenues) + [Part.EXPENDITURE] * len(expenditures)
    items = revenues + expenditures
    lines = [
        x.line(part, total.index, scale, kind) for x, part, kind in zip(items, parts, kinds, strict=True)
    ]
    for row, column, measure in (
        (revenue.total, total.index, Measure.TOTAL_REVENUE),
        (spending.total, total.index, Measure.TOTAL_EXPENDITURE),
        (spending.total, general, Measure.GENERAL_FUND_EXPENDITURE),
    ):
        if column is not None and column in row.cells:
            lines.append(Item(row).line(Part.TOTAL, column, scale, (measure,)))
    measured = [item for item, kind in zip(items, kinds, strict=True) if kind]
    says_so = "governmental" in squash(table.title + table.headings[total.index])
    return OperatingStatement(
        table,
        year_end,
        tuple(lines),
        tuple(_doubts(table, total, items, measured)),
        covers_all_funds=(says_so or (bool(total.funds) and general is not None))
        and not titles.names_some_funds_only(table.blocks[0].title),
        has_one_fund=not total.funds and not total.doubt,
    )


def _section(rows: Sequence[Row], ours: str, theirs: str) -> _Section | None:
    """The rows from a side's caption to its total, which may be called just "Total", or nothing."""
    is_ours, is_theirs = re.compile(rf"total(all)?{ours}|{ours}total"), re.compile(rf"(total)?{theirs}")
    named = next((n for n, row in enumerate(rows) if row.cells and is_ours.fullmatch(row.key)), None)
    captions = (n for n, row in enumerate(rows[:named]) if not row.cells and re.fullmatch(ours, row.key))
    caption = next(captions, None)
    if caption is not None:
        start = caption + 1
    elif named is not None:
        start = max((n + 1 for n in range(named) if is_theirs.fullmatch(rows[n].key)), default=0)
    else:
        return None
    ends = (
        n
        for n in range(start if named is None else named, len(rows))
        if is_theirs.fullmatch(rows[n].key) or _AFTER_BOTH.search(rows[n].key)
    )
    with_amounts = [n for n in range(start, next(ends, len(rows))) if rows[n].cells]
    totals = [n for n in with_amounts if is_ours.fullmatch(rows[n].key)]
    if totals and totals[-1] != with_amounts[-1] and "operating" in rows[totals[-1]].key:
        totals = []  # Capital outlay or debt service follows, so that was a subtotal.
    if not totals and len(with_amounts) == 1:
        return _Section([rows[with_amounts[0]]], rows[with_amounts[0]])
    totals = totals or [n for n in with_amounts[-1:] if re.fullmatch("(totals?)?", rows[n].key)]
    if not totals:
        return None
    # A caption that is printed again atop the next page starts nothing new.
    body = [row for row in rows[start : totals[-1]] if row.cells or not re.fullmatch(ours, row.key)]
    return _Section(body, rows[totals[-1]])


def _doubts(
    table: Table, total: columns.TotalColumn, items: list[Item], measured: list[Item]
) -> Iterator[str]:
    title = squash(table.title)
    if table.is_titled and ("statement" not in title or "unaudited" in title):
        yield "The table that was found is not titled as an audited statement."
    if titles.covers_part_of_a_year(table.title):
        yield "The statement does not cover twelve months."
    for item in items:
        if wording.is_borrowing_or_transfer(item.row.label) and item.row.cents(total.index):
            yield f"The printed totals include “{item.row.label}”, which is a transfer or borrowing."
    if table.broken and not total.funds:
        yield "The statement goes on to another page, whose rows could not be matched to their labels."
    # A scan's fund columns have misread digits of their own, and a person checks its figures anyway.
    scanned = any(block.sheet.scanned for block in table.blocks)
    if total.doubt and not (scanned and "total" in squash(table.headings[total.index])):
        yield total.doubt
    for item in measured if total.funds and not scanned else ():
        if not is_total_label(item.row) and not columns.adds_across([item.row], total.funds, total.index):
            yield f"The funds' amounts for “{item.row.label}” do not add across to its total."
