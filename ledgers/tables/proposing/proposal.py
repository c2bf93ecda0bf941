"""Puts a proposed mapping together, and says what in it is a guess."""

from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path, PurePath

from ledgers.errors import BadInput
from ledgers.tables.mapping import Mapping
from ledgers.tables.proposing.amounts import choose_amounts
from ledgers.tables.proposing.headings import says, words_of
from ledgers.tables.proposing.labels import choose_labels
from ledgers.tables.proposing.periods import has_own_year, with_period
from ledgers.tables.proposing.profiles import ColumnProfile, profile_columns
from ledgers.tables.reading import open_table, sheet_names
from ledgers.vocabulary import LabelKind, Stage

_PARTS = {
    "contracts?": "contracts",
    "grants?": "grants",
    "p ?cards?|purchas\\w+ cards?": "purchase cards",
    "payroll|salaries": "payroll",
    "general fund": "general fund",
    "capital|cip": "capital",
}
_LONGEST_TITLE = 200


@dataclass(frozen=True, slots=True)
class Proposal:
    mapping: Mapping
    # Every column that holds anything, mapped or not.
    columns: tuple[ColumnProfile, ...]
    # What was guessed or left out, for a person to check.
    notes: tuple[str, ...]


def propose(
    path: Path,
    *,
    agency: str,
    name: str = "",
    sheet: str = "",
    year_end: str = "",
    period: int | date | None = None,
) -> Proposal:
    """`name` is the file's own, if the path is a stored copy. `period` is a known fiscal year or `as_of`."""
    name = name or path.name
    notes: list[str] = []
    with open_table(path, sheet=sheet) as table:
        columns, rows = profile_columns(table)
        if not rows:
            raise BadInput("the table has no rows under its header")
        lone = (row.cells for row in table.above if sum(map(bool, row.cells)) < 3)
        above = [" ".join(" ".join(cells).split())[:_LONGEST_TITLE] for cells in lone]
        stem = PurePath(name).stem
        titles = [title for title in (*above, table.sheet, stem) if title]
        context = "\n".join(titles)
        has_payees = LabelKind.RECIPIENT in choose_labels(columns)
        amounts = choose_amounts(columns, table.header, context, has_payees, notes)
    taken = {index for amount in amounts for index in (amount.column, *amount.where)}
    others = [column for column in columns if column.name not in taken]
    mapping = Mapping(
        file=name,
        sheet=table.sheet,
        title=above[0] if above else " ".join(stem.replace("_", " ").split()),
        agency=agency,
        labels=choose_labels([c for c in others if not c.numbers or not c.printed_as_money]),
        amounts=tuple(amounts),
    )
    if period is None:
        mapping = with_period(mapping, others, titles, year_end, notes)
    elif not isinstance(period, date):
        mapping = replace(mapping, year=period)
    elif any(map(has_own_year, amounts)):
        raise BadInput("its columns name their own years, so it is no snapshot at one date", file=name)
    else:
        mapping = replace(mapping, as_of=period)
    reports = [c for c in others if says(c.words, "quarter|qtr|month|period|as of") and len(c.values) > 1]
    if reports and any(amount.stage is Stage.AUTHORIZED for amount in amounts):
        notes.append(
            f'Rows of every "{reports[0].name}" are added up. If each repeats the running totals, name the '
            "last one under [keep]."
        )
    for kind in (LabelKind.DEPARTMENT, LabelKind.FUND):
        if any(
            c.name == mapping.labels.get(kind) and c.whole and c.values.total() <= rows / 2 for c in others
        ):
            notes.append(f'Most rows name no {kind}. If each is printed once, add fill_down = ["{kind}"].')
    if not sheet and len(sheets := sheet_names(path)) > 1:
        notes.append(f'Of the sheets {", ".join(sheets)}, only "{table.sheet}" is read.')
    mapping = replace(mapping, only=_part(mapping, words_of(context), notes))
    return Proposal(mapping, tuple(columns), tuple(dict.fromkeys(notes)))


def _part(mapping: Mapping, context: str, notes: list[str]) -> tuple[str, ...]:
    """A part that is taken for the whole would make true sentences look false, so doubt means a part."""
    part = next((words for pattern, words in _PARTS.items() if says(context, pattern)), "")
    budgeted = any(amount.stage is Stage.AUTHORIZED for amount in mapping.amounts)
    if not part and LabelKind.RECIPIENT in mapping.labels and not budgeted:
        part = "vendor payments"
    if not part:
        notes.append("This is taken as all of the agency's money. If it is one part, name that in `only`.")
        return ()
    notes.append(f"This is taken as one part of the agency's money ({part}). If it is all, remove `only`.")
    return (part,)
