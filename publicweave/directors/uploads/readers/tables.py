"""What every uploaded table needs: its columns with a few cells of each, and the use chosen for each."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import Any

from ledgers.errors import BadInput
from ledgers.tables.reading import open_table
from publicweave.directors.uploads.readers.sent import Read, Sent

MOST_COLUMNS = 200
_ROWS_SAMPLED = 50
_SAMPLES = 3
_SAMPLE_LENGTH = 40

# "uses" is {column name: use}; the other keys are the kind's own options.
Choices = dict[str, Any]


def read_table(
    sent: Sent, suggest: Callable[[Sent, list[str]], Choices], convert: Callable[[Sent, Choices], Read]
) -> Read:
    """Until the sender chooses, the suggested uses stand, so that there are totals to look at."""
    outline = sent.reading or _outline(sent, suggest)
    try:
        return replace(convert(sent, sent.columns or outline["suggested"]), reading=outline)
    except BadInput as error:
        fault = f"Line {error.row}: {error.cause}" if error.row else error.cause
        return Read(fault=fault, reading=outline)


def columns_used_as(choices: Choices, use: str) -> list[str]:
    return [name for name, chosen in choices["uses"].items() if chosen == use]


def _outline(sent: Sent, suggest: Callable[[Sent, list[str]], Choices]) -> dict[str, Any]:
    with open_table(sent.path, sheet=sent.answers.get("sheet", "")) as table:
        rows = list(islice(table.rows, _ROWS_SAMPLED))
    if len(table.header.names) > MOST_COLUMNS:
        raise BadInput(f"The table has more than the limit of {MOST_COLUMNS} columns.")
    samples: dict[str, list[str]] = {}
    for index, name in enumerate(table.header.names):
        cells = dict.fromkeys(filter(None, (row.cells[index].strip()[:_SAMPLE_LENGTH] for row in rows)))
        if name:
            samples.setdefault(name, list(cells)[:_SAMPLES])
    # A list, since a database may reorder an object's keys.
    return {"sheet": table.sheet, "columns": list(samples.items()), "suggested": suggest(sent, list(samples))}
