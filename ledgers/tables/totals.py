"""Tells total rows from lines, and checks the lines against them.

A row is a total if its figures are the sum of a group of lines that it could stand for, or if its
wording leaves no doubt. "Total Wine", with a figure of its own, is a payee.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import accumulate

from ledgers.errors import BadInput
from ledgers.tables.columns import Columns
from ledgers.tables.lines import Line

_TOTAL = r"(?:(?:grand|sub|overall|report|net|gross)[\s-]?)?totals?"
_LEADING = re.compile(rf"{_TOTAL}\b(?:\s+(?:for|of)\b)?(?P<group>.*)")
_TRAILING = re.compile(rf"(?P<group>.*?)\b{_TOTAL}")
_PUNCTUATION = " *:=.-–—>_()[]#"
_GENERAL_WORD = re.compile(
    r"all|the|and|&|city(?:wide)?|county|town|village|district|state(?:wide)?|general|operating|annual"
    r"|agency|agencies|(?:fund|department|dept|division|vendor|payee|program|account|check|payment|amount"
    r"|expenditure|expense|revenue|receipt|disbursement|appropriation|allocation|budget|contract|grant|award"
    r"|source|use|row|record|year|month|page|period)s?|categor(?:y|ies)|cities|spending|spent|paid"
    r"|fy|(?:fy)?[\d-]+"
)
_WHOLE = re.compile(r"grand|overall|report|\ball\b|wide")
_LONGEST_WORDING = 120
# How many earlier totals a higher one may span.
_LEVELS_SEARCHED = 400
# A row that is filled in like any line gets fewer chances: among many sums, one would fit by luck.
_LEVELS_FOR_A_FULL_ROW = 2
_MOST_MISMATCHES = 200


class _Wording(Enum):
    # "Total", "Grand total", "Total expenditures".
    PLAIN = auto()
    # "Total Police", "Total Wine".
    NAMED = auto()
    # Figures with no words at all.
    NONE = auto()


@dataclass(frozen=True, slots=True)
class Mismatch:
    # The figure's place among the mapped columns.
    place: int
    printed: int
    added: int


@dataclass(frozen=True, slots=True)
class TotalRow:
    line: Line
    # The lines that it stands for, as far as can be told.
    group: Sequence[Line]
    mismatches: tuple[Mismatch, ...]


@dataclass(frozen=True, slots=True)
class _Candidate:
    line: Line
    wording: _Wording
    # The cell that says "total", and what it is the total of; both in lower case.
    cell: str = ""
    subject: str = ""


def set_totals_apart(lines: list[Line], columns: Columns) -> tuple[list[Line], list[TotalRow]]:
    """The lines to add up, and the total rows with the outcome of checking each."""
    usual = _usual_cells(lines)
    candidates = [found for line in lines if (found := _candidate(line, usual))]
    if not candidates:
        return lines, []
    # A payee's line belongs in the sums that the true totals are checked against, so it is settled first.
    numbers = {candidate.line.number for candidate in candidates}
    sums = _Sums([line for line in lines if line.number not in numbers], candidates, columns)
    candidates = [c for c in candidates if sums.is_total(c, last=c.line is lines[-1])]
    numbers = {candidate.line.number for candidate in candidates}
    details = [line for line in lines if line.number not in numbers]
    if not details:
        return lines, []
    sums = _Sums(details, candidates, columns)
    totals, mismatched = [], []
    for candidate in candidates:
        totals.append(total := sums.check(candidate))
        mismatched += [total.line.number] if total.mismatches else []
        if len(mismatched) > _MOST_MISMATCHES:
            cause = f"this total row and over {_MOST_MISMATCHES} others do not agree with their lines"
            raise BadInput(f"{cause}; mend the table, or leave them out with [keep]", row=mismatched[0])
    return details, totals


def _usual_cells(lines: list[Line]) -> set[int]:
    """Columns that say "total" in most rows, as one headed "Measure" might. They mark nothing."""
    counts: dict[int, int] = defaultdict(int)
    for line in lines:
        for index, cell in enumerate(line.cells):
            counts[index] += "total" in cell.casefold()
    return {index for index, count in counts.items() if count > 2 and count > 0.75 * len(lines)}


def _candidate(line: Line, usual: set[int]) -> _Candidate | None:
    if line.wordless:
        return _Candidate(line, _Wording.NONE)
    found = []
    for index, cell in enumerate(line.cells):
        words = cell.casefold().strip(_PUNCTUATION)
        if index in usual or len(words) > _LONGEST_WORDING:
            continue
        if match := _LEADING.fullmatch(words) or _TRAILING.fullmatch(words):
            subject = match["group"].strip(_PUNCTUATION)
            general = all(map(_GENERAL_WORD.fullmatch, subject.split()))
            wording = _Wording.PLAIN if general else _Wording.NAMED
            found.append(_Candidate(line, wording, cell.casefold(), subject))
    return min(found, key=lambda candidate: candidate.wording.value, default=None)


def _words(line: Line) -> tuple[str, ...]:
    return tuple(text.casefold() for text in (*line.government[:3], line.period, *line.labels))


class _Scattered(list[int]):
    """The places of lines that share some words, wherever they stand, and each column's sum over them."""

    sums: list[int]


class _Sums:
    """The lines, arranged so that any group that a total may stand for is quickly added up."""

    def __init__(self, lines: list[Line], candidates: list[_Candidate], columns: Columns) -> None:
        self.lines = lines
        self.numbers = [line.number for line in lines]
        self.running = [
            [0, *accumulate(line.cents[place] or 0 for line in lines)]
            for place in range(len(columns.figures))
        ]
        self.units = [_rounding_unit(lines, place, columns) for place in range(len(columns.figures))]
        # Where each total stands among the lines.
        self.breaks = sorted({0, len(lines), *(self._place(c.line) for c in candidates)})
        self.having: dict[str, set[int]] = defaultdict(set)
        self._scattered: dict[frozenset[str], _Scattered] = {}
        filled: dict[int, int] = defaultdict(int)
        for place, line in enumerate(lines):
            for index, word in enumerate(_words(line)):
                if word:
                    self.having[word].add(place)
                    filled[index] += 1
        self.usually_filled = {index for index, count in filled.items() if count > 0.9 * len(lines)}

    def is_total(self, candidate: _Candidate, *, last: bool) -> bool:
        line = candidate.line
        words = _words(line)
        sparse = any(not words[index] for index in self.usually_filled)
        if candidate.wording is _Wording.NONE:
            return (last and sparse) or self._adds_up(candidate, fewest=2)
        first_cell = next(filter(None, line.cells)).casefold() == candidate.cell
        if candidate.wording is _Wording.PLAIN and (sparse or first_cell or candidate.cell in words):
            return True
        place = self._place(line)
        follows_its_group = not self.having[candidate.subject].isdisjoint((place - 1, place))
        if follows_its_group and (sparse or first_cell):
            return True
        # A line of its own has the amount of the line above it often enough, but seldom a longer sum.
        return self._adds_up(candidate, fewest=1 if follows_its_group else 2, exact=not sparse)

    def check(self, candidate: _Candidate) -> TotalRow:
        line = candidate.line
        outcomes = []
        for group in self._groups(candidate, _LEVELS_SEARCHED):
            outcomes.append((group, self._mismatches(line, group)))
            if not outcomes[-1][1]:
                return TotalRow(line, (), ())
        group, mismatches = min(outcomes, key=lambda pair: sum(abs(m.printed - m.added) for m in pair[1]))
        return TotalRow(line, [self.lines[place] for place in group], mismatches)

    def _adds_up(self, candidate: _Candidate, *, fewest: int, exact: bool = False) -> bool:
        return any(candidate.line.cents) and any(
            len(group) >= fewest and not self._mismatches(candidate.line, group, exact=exact)
            for group in self._groups(candidate, _LEVELS_FOR_A_FULL_ROW if exact else _LEVELS_SEARCHED)
        )

    def _groups(self, candidate: _Candidate, levels: int) -> Iterator[range | _Scattered]:
        """The places of each group of lines that the row could be the total of."""
        yield range(len(self.lines))
        shared = {word for word in _words(candidate.line) if word and word != candidate.cell}
        if self.having[candidate.subject]:
            shared.add(candidate.subject)
        if not shared and _WHOLE.search(candidate.cell):
            return
        place = self._place(candidate.line)
        at = bisect_left(self.breaks, place)
        above = [range(start, place) for start in reversed(self.breaks[max(0, at - levels) : at])]
        yield from above[:1]
        yield from (range(place, end) for end in self.breaks[at + 1 : at + 2])
        if shared and (sharing := self._sharing(frozenset(shared))):
            yield sharing
        yield from above[1:]
        yield from (range(place, end) for end in self.breaks[at + 2 : at + 1 + levels])
        if place:
            yield from self._runs_ending_at(place, self.breaks[at - 1])

    def _sharing(self, words: frozenset[str]) -> _Scattered:
        if words not in self._scattered:
            found = _Scattered(sorted(set.intersection(*sorted((self.having[w] for w in words), key=len))))
            columns = range(len(self.running))
            found.sums = [sum(self.lines[member].cents[place] or 0 for member in found) for place in columns]
            self._scattered[words] = found
        return self._scattered[words]

    def _runs_ending_at(self, place: int, earliest: int) -> Iterator[range]:
        """Lines just above that share a label: not every group before them need have had a total."""
        for word in filter(None, _words(self.lines[place - 1])):
            start = place - 1
            while start > earliest and start - 1 in self.having[word]:
                start -= 1
            yield range(start, place)

    def _mismatches(
        self, total: Line, group: range | _Scattered, *, exact: bool = False
    ) -> tuple[Mismatch, ...]:
        found = []
        for place, printed in enumerate(total.cents):
            if printed is None:
                continue
            if isinstance(group, range):
                added = self.running[place][group.stop] - self.running[place][group.start]
            else:
                added = group.sums[place]
            # Lines rounded one by one drift from their total by about the square root of their number.
            allowed = 0 if exact else self.units[place] * min(len(group) / 2, 1.5 * len(group) ** 0.5)
            if abs(printed - added) > min(allowed, max(1, abs(printed) / 100)):
                found.append(Mismatch(place, printed, added))
        return tuple(found)

    def _place(self, line: Line) -> int:
        return bisect_left(self.numbers, line.number)


def _rounding_unit(lines: list[Line], place: int, columns: Columns) -> int:
    """A cent, or a whole printed unit where no line of the column shows a fraction."""
    whole = max(1, int(100 * columns.figures[place].amount.scale))
    return whole if all((line.cents[place] or 0) % whole == 0 for line in lines) else 1
