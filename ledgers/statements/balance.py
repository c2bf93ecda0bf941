"""The General Fund's fund balance, class by class."""

import re

from ledgers.statements import columns, wording
from ledgers.statements.outline import Item, is_total_label, read_items
from ledgers.statements.results import Line, Part, foots
from ledgers.statements.spreads import Table

_CLASS = re.compile(r"unassigned|^(fundbalances?)?(assigned|committed)")
_BALANCE = r"(modified)?(cash|cashbasis)?(fund|cash)(cash)?(balance|equity)"
_ABOVE_THE_CLASSES = re.compile(
    rf"^total(liabilities|deferred|assets)|^(liabilities|ending).*balance|^{_BALANCE}(?!.*(assigned|committed"
    r"|restricted|nonspendable))"
)
_TOTAL = re.compile(rf"(total|ending)?{_BALANCE}(?!.*(assigned|committed|liabilities))|(total)?$")


def read_balance(table: Table, year: int | None, scale: int) -> tuple[Line, ...]:
    """The classes and their total; nothing if the table has no General Fund or none of the classes."""
    rows, column = table.rows, columns.find_general(table.headings, year)
    classes = [n for n, row in enumerate(rows) if _CLASS.search(row.key) and not is_total_label(row)]
    if column is None or not classes:
        return ()
    start = max((n + 1 for n in range(classes[0]) if _ABOVE_THE_CLASSES.search(rows[n].key)), default=0)
    last = next((n for n in classes if "unassigned" in rows[n].key), classes[-1])
    ends = [n for n in range(last + 1, len(rows)) if column in rows[n].cells and _TOTAL.match(rows[n].key)]
    # Some cash-basis statements print the ending balance first, and its classes below.
    choices = [(n, n) for n in ends]
    if start and column in rows[start - 1].cells and not rows[start - 1].key.startswith("total"):
        choices.append((len(rows), start - 1))
    readings = [
        (read_items(rows[start:end], column, rows[total].cents(column)), rows[total])
        for end, total in choices
    ]
    if not readings:
        return ()
    adding_up = (x for x in readings if foots((item.row.cents(column) for item in x[0]), x[1].cents(column)))
    items, total = next(adding_up, readings[0])
    return (
        *(
            x.line(Part.BALANCE, column, scale, wording.balance_measures(x.row.label, x.captions))
            for x in items
        ),
        Item(total).line(Part.BALANCE_TOTAL, column, scale),
    )
