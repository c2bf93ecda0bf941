"""The Census Bureau's Annual Survey of State and Local Government Finances: individual unit files."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from statistics import median_low
from typing import IO

import numpy as np
from numpy.typing import NDArray

from ledgers.errors import BadInput
from ledgers.parsed import ParsedFiling, RecordColumns, Skipped, SourceSpec
from ledgers.sources import census_codes, fixed_width
from ledgers.sources.archives import matching, open_archive
from ledgers.sources.census_directory import ID_DIGITS, OLDER_ID_DIGITS, read_directory
from ledgers.sources.importer import YEARLY_FRESHNESS_DAYS, YEARLY_HOURS, Importer, Probe
from ledgers.vocabulary import FilingKind, Layout, Measure

SOURCE = SourceSpec(
    key="census",
    title="Annual Survey of State and Local Government Finances",
    publisher="US Census Bureau",
    url="https://www.census.gov/programs-surveys/gov-finances.html",
    chip="Census survey",
    refresh_hours=YEARLY_HOURS,
    freshness_days=YEARLY_FRESHNESS_DAYS,
    cautions=(
        "This is a survey, not an audit. The Bureau recodes each government's books, includes its "
        "utilities, and fills in some lines with its own estimates.",
        "The Bureau has not reviewed any one government's figures as a time series, so read changes "
        "between years with care.",
        "The figures may hold errors of coverage, nonresponse, interpretation and processing, and "
        "most years cover only a sample of governments.",
        "The Bureau is the source of the original data only. It has not sanctioned, conducted or reviewed "
        "this analysis; the conclusions are ours alone.",
    ),
)

_AMOUNTS = r"FinEstDAT.*\.(txt|dat)$"
_DIRECTORY = r"Fin_[PG]ID.*\.(txt|dat)$"
# What follows the id: item code 3, amount 12, year 4, flag 1.
_AFTER_ID = 20
_LINE = re.compile(rb"[A-Z0-9]{3}(?=[ \d-]{12}\d{4}[A-Z]$) *-?\d+[A-Z]")
_MEASURES = (
    Measure.TOTAL_REVENUE,
    Measure.OPERATING_REVENUE,
    Measure.PROPERTY_TAX,
    Measure.CHARGES,
    Measure.TOTAL_EXPENDITURE,
    Measure.OPERATING_EXPENDITURE,
    Measure.CAPITAL_OUTLAY,
    Measure.INTEREST,
    Measure.PRINCIPAL,
    Measure.LONG_DEBT_OPENING,
    Measure.LONG_DEBT_CLOSING,
    Measure.SHORT_DEBT_OPENING,
    Measure.SHORT_DEBT_CLOSING,
    Measure.DEBT_ISSUED,
)


@dataclass(frozen=True, slots=True)
class _Amounts:
    """The amounts file by column."""

    id_digits: int
    unit: NDArray[np.int64]
    # The three characters of the item code, packed into one number.
    code: NDArray[np.int64]
    thousands: NDArray[np.int64]
    year: NDArray[np.int64]
    imputed: NDArray[np.int64]
    line: NDArray[np.int64]


def recognises(probe: Probe) -> bool:
    return bool(matching(probe.members, _AMOUNTS) or matching(probe.members, _DIRECTORY))


def read(path: Path) -> ParsedFiling:
    with open_archive(path) as archive:
        member = _only_member(archive.namelist(), _AMOUNTS, "amounts file (FinEstDAT)", path)
        directory_member = _only_member(archive.namelist(), _DIRECTORY, "directory (Fin_PID)", path)
        name = f"{path.name}: {PurePosixPath(member).name}"
        with archive.open(member) as handle:
            amounts = _read_amounts(handle, name)
        year = _survey_year(amounts, name)
        with archive.open(directory_member) as handle:
            directory_name = f"{path.name}: {PurePosixPath(directory_member).name}"
            units = read_directory(handle, directory_name, year, amounts.id_digits)

    ids, year_index = np.unique(amounts.unit, return_inverse=True)
    codes, label_index = np.unique(amounts.code, return_inverse=True)
    _refuse_repeats(year_index * len(codes) + label_index, amounts, name)
    listed = np.isin(ids, list(units))
    if not listed.all():
        first = np.argmax(~listed[year_index])
        cause = f"{amounts.unit[first]:0{amounts.id_digits}d} is not in the directory, which may be cut short"
        raise BadInput(cause, file=name, row=int(amounts.line[first]))

    filed = ids.tolist()
    silent = sorted(units.keys() - set(filed))
    # A census year lists a few governments with nothing to report. Many mean a file cut at a line's end.
    if len(silent) > max(10, len(units) // 4):
        cause = (
            f"{len(silent):,} of the directory's {len(units):,} governments have no amounts: it is cut short"
        )
        raise BadInput(cause, file=name)
    labels = [census_codes.label_for(code.to_bytes(3).decode()) for code in codes.tolist()]
    order = np.argsort(year_index, kind="stable")
    records = RecordColumns(
        year=year_index[order],
        label=label_index[order],
        cents=amounts.thousands[order] * census_codes.THOUSANDS * 100,
        position=amounts.line[order],
        imputed=amounts.imputed[order].astype(np.bool_),
    )
    return ParsedFiling(
        source=SOURCE,
        dataset="individual-units",
        period=str(year),
        title=f"{year} {SOURCE.title}",
        kind=FilingKind.SURVEY,
        layout=Layout.LINES,
        member=member,
        measures=_MEASURES,
        silence_is_zero=True,
        fund_scope="all funds, utilities included",
        entities=[units[unit].entity for unit in filed + silent],
        years=[units[unit].year for unit in filed],
        labels=labels,
        records=records,
        rows_read=len(records),
        skipped=[Skipped(None, f"{units[unit].entity.key} is listed, with no amounts") for unit in silent],
        totals={"governments": len(filed)}
        | {
            f"{measure}_cents": int(
                records.cents[np.array([measure in label.measures for label in labels])[records.label]].sum()
            )
            for measure in (Measure.TOTAL_REVENUE, Measure.TOTAL_EXPENDITURE)
        },
    )


def _only_member(names: list[str], pattern: str, what: str, path: Path) -> str:
    found = matching(names, pattern)
    if len(found) != 1:
        count = "more than one" if found else "no"
        raise BadInput(f"the Census archive holds {count} {what}", file=path.name)
    return found[0]


def _read_amounts(handle: IO[bytes], name: str) -> _Amounts:
    blocks, id_digits = [], ID_DIGITS
    for first, lines in fixed_width.line_blocks(handle, name):
        if (
            first == 1
            and median_low(len(line.rstrip()) for line in lines[:99]) == OLDER_ID_DIGITS + _AFTER_ID
        ):
            id_digits = OLDER_ID_DIGITS
        blocks.append(_parse_block(first, lines, id_digits, name))
    if not any(block.size for block in blocks):
        raise BadInput("the amounts file is empty", file=name)
    return _Amounts(id_digits, *np.concatenate(blocks, axis=1))


def _parse_block(first: int, lines: list[bytes], id_digits: int, name: str) -> NDArray[np.int64]:
    width = id_digits + _AFTER_ID
    numbers = np.arange(first, first + len(lines))
    if set(map(len, lines)) != {width}:
        lines = [line.rstrip(b" \t\x1a") for line in lines]
        numbers = numbers[[bool(line) for line in lines]]
        lines = list(filter(None, lines))
        for number, line in zip(numbers.tolist(), lines, strict=True):
            if len(line) != width:
                cause = f"the line has {len(line)} characters, where the layout has {width}"
                raise BadInput(cause, file=name, row=number)
    grid = np.frombuffer(b"".join(lines), np.uint8).reshape(-1, width)
    ids, rest = grid[:, :id_digits], grid[:, id_digits:]
    for index in np.flatnonzero(~(_is_digit(ids).all(axis=1) & _plainly_sound(rest))).tolist():
        line = lines[index]
        if not (line[:id_digits].isdigit() and _LINE.fullmatch(line, id_digits)):
            cause = (
                f"expected an id, item code, amount, year and flag, but found {fixed_width.decode(line)!r}"
            )
            raise BadInput(cause, file=name, row=int(numbers[index]))
    code = rest[:, :3] @ 256 ** np.arange(2, -1, -1)
    amount = _number(rest[:, 3:15]) * np.where((rest[:, 3:15] == ord("-")).any(axis=1), -1, 1)
    return np.stack([_number(ids), code, amount, _number(rest[:, 15:19]), rest[:, 19] == ord("I"), numbers])


def _is_digit(characters: NDArray[np.uint8]) -> NDArray[np.bool_]:
    return (characters >= ord("0")) & (characters <= ord("9"))


def _number(field: NDArray[np.uint8]) -> NDArray[np.int64]:
    digits = np.where(_is_digit(field), field - ord("0"), 0)
    return digits @ 10 ** np.arange(field.shape[1] - 1, -1, -1)


def _plainly_sound(rest: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """Lines with a well-formed positive amount, which spares them the slower pattern."""
    is_digit, is_letter = _is_digit(rest), (rest >= ord("A")) & (rest <= ord("Z"))
    begun = np.logical_or.accumulate(is_digit[:, 3:15], axis=1)
    return np.asarray(
        (is_digit | is_letter)[:, :3].all(axis=1)
        & np.where(begun, is_digit[:, 3:15], rest[:, 3:15] == ord(" ")).all(axis=1)
        & is_digit[:, 14:19].all(axis=1)
        & is_letter[:, 19]
    )


def _survey_year(amounts: _Amounts, name: str) -> int:
    year = int(np.bincount(amounts.year).argmax())
    other = np.flatnonzero(amounts.year != year)
    if other.size:
        cause = f"the line is for {amounts.year[other[0]]}, in a file for {year}"
        raise BadInput(cause, file=name, row=int(amounts.line[other[0]]))
    if not 1950 <= year <= 2200:
        raise BadInput(f"{year} is not a survey year", file=name, row=int(amounts.line[0]))
    return year


def _refuse_repeats(pairs: NDArray[np.int64], amounts: _Amounts, name: str) -> None:
    order = np.argsort(pairs, kind="stable")
    repeats = np.flatnonzero(np.diff(pairs[order]) == 0)
    if repeats.size:
        earlier, later = amounts.line[order[repeats[0] : repeats[0] + 2]].tolist()
        raise BadInput(
            f"the government and item code of line {earlier} are given again", file=name, row=later
        )


IMPORTER = Importer(SOURCE, recognises, read)
