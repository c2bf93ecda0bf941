"""The account of what a reader left out of a table, and why."""

from ledgers.parsed import Skipped

MOST_LISTED = 5_000


class Skips:
    """Faults are listed before what is routine, and past a limit each kind is only counted."""

    def __init__(self) -> None:
        self._listed: dict[bool, list[Skipped]] = {True: [], False: []}
        self._unlisted = {True: 0, False: 0}

    def fault(self, row: int, reason: str) -> None:
        """Something that may have been money could not be read."""
        self._add(row, reason, fault=True)

    def routine(self, row: int | None, reason: str) -> None:
        """A note, a total, a placeholder, or a row that the mapping leaves out."""
        self._add(row, reason, fault=False)

    @property
    def faults(self) -> int:
        return len(self._listed[True]) + self._unlisted[True]

    @property
    def first(self) -> Skipped | None:
        return next(iter(self.listed()), None)

    def listed(self) -> list[Skipped]:
        skipped: list[Skipped] = []
        for fault, kind in ((True, "that could not be read"), (False, "that hold nothing to add")):
            skipped += sorted(self._listed[fault], key=lambda skip: skip.row or 0)
            if self._unlisted[fault]:
                skipped.append(Skipped(None, f"and {self._unlisted[fault]:,} more rows or cells {kind}"))
        return skipped

    def _add(self, row: int | None, reason: str, *, fault: bool) -> None:
        if len(self._listed[fault]) < MOST_LISTED:
            self._listed[fault].append(Skipped(row, reason))
        else:
            self._unlisted[fault] += 1
