"""A table's column names, and how the row that holds them is found among titles and notes."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import pairwise, zip_longest

from ledgers.errors import BadInput
from ledgers.tables.rows import Row

# A column's name, or the names that it has gone by. `{year}` in a name stands for any fiscal year.
Wanted = str | tuple[str, ...]

YEAR_MARK = "{year}"
_YEAR = r"((?:fy|fye)?(?:(?:19|20)\d\d(?:(?:19|20)?\d\d)?|\d\d(?:\d\d)?))"
_FIGURE = re.compile(r"(?!(?:19|20)\d\d(?:[-/]\d\d(?:\d\d)?)?$)[-+($\s]*\d[\d.,/:\s)%-]*")
_NAMES_A_YEAR = re.compile(r"^\D{0,12}(?:(?:19|20)\d\d|(?<=FY)\s?\d\d)(?:\s?[-/]\s?\d{2,4})?$")
_BY_NUMBER = re.compile(r"column ([1-9]\d{0,4})", re.IGNORECASE)
_NAMES_LISTED = 30
_STACKED_WITHIN = 10


def column_key(name: str) -> str:
    """What is left of a name when case, spacing and punctuation are set aside."""
    return re.sub(r"[^\w%#]|_", "", unicodedata.normalize("NFKC", name).casefold())


@dataclass(frozen=True)
class Header:
    number: int
    names: tuple[str, ...]

    @classmethod
    def of(cls, row: Row) -> "Header":
        names = [" ".join(cell.split()) for cell in row.cells]
        while names and not names[-1]:
            names.pop()
        return cls(row.number, tuple(names))

    @classmethod
    def stacked(cls, upper: Row, lower: Row) -> "Header | None":
        """One header from two rows, where years stand over words: "FY2023" over "Budget" and "Actual"."""
        above, below = cls.of(upper).names, cls.of(lower).names
        years = [index for index, name in enumerate(above) if _NAMES_A_YEAR.search(name)]
        worded = [i for i in years if i < len(below) and re.search(r"[^\W\d]{4}", below[i])]
        if len(years) < 2 or worded != years or any(map(_FIGURE.fullmatch, below)):
            return None
        names, spanning = [], ""
        for index, (top, bottom) in enumerate(zip_longest(above, below, fillvalue="")):
            # A year in a merged cell stands over each column up to the next heading.
            spanning = top if index in years else "" if top or not bottom else spanning
            names.append(f"{top or spanning} {bottom}".strip())
        return cls(lower.number, tuple(names))

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(map(column_key, self.names))

    def find_all(self, name: str) -> list[int]:
        """Every column of this name; those spelt just so, if punctuation alone tells some apart."""
        if YEAR_MARK in name:
            return list(self.years(name))
        key = column_key(name)
        alike = [index for index, other in enumerate(self.keys) if other == key and self.names[index]]
        return [index for index in alike if self.names[index] == " ".join(name.split())] or alike

    def find(self, *names: str) -> int | None:
        """The first column that goes by one of these names, counted from 0."""
        return next((index for name in names for index in self.find_all(name)), None)

    def index(self, *names: str) -> int:
        """As `find`, but "column 7" will do too, and a missing column raises BadInput with near matches."""
        found = self.find(*names)
        if found is None and (place := _BY_NUMBER.fullmatch(names[0])) and int(place[1]) <= len(self.names):
            return int(place[1]) - 1
        if found is None:
            raise BadInput(f'there is no column "{names[0]}". {self._hint(names[0])}', row=self.number)
        return found

    def name_of(self, index: int) -> str:
        """A name that finds this column and no other."""
        name = self.names[index]
        return name if YEAR_MARK not in name and self.find_all(name) == [index] else f"column {index + 1}"

    def years(self, pattern: str) -> dict[int, str]:
        """The columns that fit a name such as "Actuals {year}", each with its year as written."""
        before, _, after = map(column_key, pattern.partition(YEAR_MARK))
        fits = re.compile(re.escape(before) + _YEAR + re.escape(after)).fullmatch
        return {index: match[1] for index, key in enumerate(self.keys) if (match := fits(key))}

    def count(self, wanted: Sequence[Wanted]) -> int:
        """How many of the wanted columns are here."""
        spellings = ((names,) if isinstance(names, str) else names for names in wanted)
        return sum(self.find(*names) is not None for names in spellings)

    def _hint(self, name: str) -> str:
        named = {key: shown for key, shown in zip(self.keys, self.names, strict=True) if key}
        key = column_key(name.replace(YEAR_MARK, ""))
        near = get_close_matches(key, named, cutoff=0.6) or [other for other in named if key in other][:3]
        if near:
            return "The nearest: " + ", ".join(f'"{named[other]}"' for other in near)
        listed = ", ".join(f'"{shown[:60]}"' for shown in list(named.values())[:_NAMES_LISTED])
        return f"The columns are {listed}" + (" and more" if len(named) > _NAMES_LISTED else "")


def find_header(top: Sequence[Row], wanted: Sequence[Wanted] = ()) -> Header | None:
    """The row with most of the wanted names or, failing any, the first full row of words."""
    candidates = [header for header in map(Header.of, top) if header.names]
    if not candidates:
        return None
    stacked = next(filter(None, (Header.stacked(*pair) for pair in pairwise(top[:_STACKED_WITHIN]))), None)
    if wanted:
        best = max(filter(None, (*candidates, stacked)), key=lambda header: header.count(wanted))
        if best.count(wanted):
            return best
    if stacked:
        return stacked
    filled = [sum(map(bool, header.names)) for header in candidates]
    usual = sorted(filled)[len(filled) * 3 // 4]
    full = [header for header, count in zip(candidates, filled, strict=True) if count > 0.6 * usual]
    wordy: list[Header] = []
    for header in full:
        if any(map(_FIGURE.fullmatch, header.names)):
            if wordy:
                break
        else:
            wordy.append(header)
    return max(wordy[:3], key=lambda header: len(set(header.keys) - {""}), default=full[0])
