"""Which column of a statement is the total of all funds, and which is the General Fund."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ledgers.statements.blocks import Row
from ledgers.statements.results import foots
from ledgers.statements.titles import squash

_GOVERNMENT_WIDE = re.compile(
    r"adjust|statementof|^(of|governmental)?activities|netposition|netassets|reconcil|reclass"
)
_BUDGET = re.compile(r"variance|(original|final|amended|adopted)budget|^budget(ed)?(amounts)?$|^actual")
_GENERAL = re.compile(r"general(?!obligation|capital|debt|assistance|improvement|bond|grant|longterm|fixed)")
_GENERAL_BY_ANOTHER_NAME = re.compile(r"corporate|operating|education|town|library|currentexpense|^$")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


@dataclass(frozen=True, slots=True)
class TotalColumn:
    index: int
    # The columns that add across to it: none for a government with one fund, or when they do not add up.
    funds: tuple[int, ...] = ()
    doubt: str = ""


def is_last_column(heading: str) -> bool:
    """Whether no more of the statement's funds can follow a column with this heading."""
    text = squash(heading)
    return bool(_GOVERNMENT_WIDE.search(text) or re.match(r"totals?(all)?governmental", text))


def compares_budgets_or_years(headings: Sequence[str]) -> bool:
    """True of a budget comparison and of a table of several years, which borrow the statement's title."""
    years = {
        year
        for heading in headings
        if re.fullmatch(r"(fy|fiscal|year|audited|ended|[a-z]+\d\d)*\d{4}\d?", squash(heading))
        for year in _YEAR.findall(heading)
    }
    return len(years) > 2 or any(_BUDGET.search(squash(heading)) for heading in headings)


def fund_columns(headings: Sequence[str], year: int | None) -> list[int]:
    """All columns but last year's and those that convert the funds to government-wide figures."""
    end = next((n for n, text in enumerate(headings) if n and _GOVERNMENT_WIDE.search(squash(text))), None)
    columns = list(range(len(headings)))[:end]
    if year and any(str(year) in headings[n] for n in columns):
        earlier = (n for n in columns if str(year - 1) in headings[n] and str(year) not in headings[n])
        comparative = {n for n in earlier if not re.search(r"bond|series|project|debt", squash(headings[n]))}
        return [n for n in columns if n not in comparative]
    return columns


def find_total(headings: Sequence[str], totals: Sequence[Row], year: int | None) -> TotalColumn:
    """The column to which the others add across in each of the `totals` rows."""
    columns = fund_columns(headings, year)
    every = list(range(columns[-1] + 1))
    if found := _adding_across(columns, totals) or _adding_across(every, totals):
        return found
    if len(columns) == 1:
        return TotalColumn(columns[0])
    headed = [n for n in columns if "total" in squash(headings[n])]
    if headed:
        return TotalColumn(headed[-1], doubt="The funds' columns do not add across to the total column.")
    return TotalColumn(columns[-1], doubt="No column is the total of the governmental funds.")


def _adding_across(columns: Sequence[int], totals: Sequence[Row]) -> TotalColumn | None:
    found = None
    funds: list[int] = []
    for column in columns:
        if not any(row.cents(column) for row in totals):
            continue
        if funds and adds_across(totals, funds, column):
            found = TotalColumn(column, tuple(funds))
        elif not any(adds_across(totals, funds[start:], column) for start in range(1, len(funds) - 1)):
            funds.append(column)
    return found


def adds_across(rows: Sequence[Row], funds: Sequence[int], total: int) -> bool:
    return all(foots((row.cents(fund) for fund in funds), row.cents(total)) for row in rows)


def find_general(headings: Sequence[str], year: int | None) -> int | None:
    columns = fund_columns(headings, year)
    if len(columns) == 1:
        return columns[0]
    named = [n for n in columns if _GENERAL.search(squash(headings[n]))]
    plain = [n for n in named if re.fullmatch(r"(total)?general(fund)?", squash(headings[n]))]
    if named:
        return named[0] if named[0] == columns[0] else (plain or named)[0]
    return columns[0] if _GENERAL_BY_ANOTHER_NAME.search(squash(headings[columns[0]])) else None
