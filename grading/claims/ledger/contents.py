"""One volume's lines, indexed by the words of their labels."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from grading.claims.ledger.books import COLUMNS, Heading, Line
from grading.claims.ledger.label_words import (
    CAPITAL,
    TRANSFERS,
    UTILITIES,
    segments,
    without_exclusion,
    words,
)
from ledgers.vocabulary import Measure, Stage

# A column's place in `COLUMNS`, and the text that stands in it.
Label = tuple[int, str]

_GENERAL_FUND = frozenset({"general", "corporate"})
_BESIDE_GENERAL = _GENERAL_FUND | {"fund", "fd", "operating", "city", "county", "town", "village"}
# A volume with few lines still takes room.
_OVERHEAD = 20


class Contents:
    def __init__(self, lines: Sequence[Line], aliases: Iterable[tuple[str, Sequence[str]]] = ()) -> None:
        self.size = len(lines) + _OVERHEAD
        self.lines: dict[Heading, list[Line]] = defaultdict(list)
        for line in lines:
            self.lines[line.heading].append(line)
        self.lines = dict(self.lines)
        self.stages: frozenset[Stage | None] = frozenset(line.stage for line in lines)
        self.has_open_balances = any(line.open_balance for line in lines)
        self._aliases = {words(label): tuple(others) for label, others in aliases}

    def names_of(self, label: str) -> tuple[str, ...]:
        return (label, *self._aliases.get(words(label), ())) if self._aliases else (label,)

    @cached_property
    def headings(self) -> dict[Label, list[Heading]]:
        found: dict[Label, list[Heading]] = defaultdict(list)
        for heading in self.lines:
            for label in enumerate(heading.labels):
                if label[1]:
                    found[label].append(heading)
        return dict(found)

    @cached_property
    def labels(self) -> dict[str, set[Label]]:
        """The labels that hold each word. Neighbours also count joined: "health care" is "healthcare"."""
        found: dict[str, set[Label]] = defaultdict(set)
        for label in self.headings:
            for name in self.names_of(label[1]):
                held = words(without_exclusion(name))
                for word in (*held, *map("".join, pairwise(held))):
                    found[word].add(label)
        return dict(found)

    @cached_property
    def words_by_initial(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for word in self.labels:
            found[word[0]].append(word)
        return dict(found)

    @cached_property
    def columns(self) -> frozenset[int]:
        return frozenset(column for column, _ in self.headings)

    @cached_property
    def general_fund(self) -> frozenset[Heading]:
        funds = {h.fund for h in self.lines}
        general = {fund for fund in funds if any(map(_names_general_fund, self.names_of(fund)))}
        return frozenset(
            h for h in self.lines if h.fund in general or Measure.GENERAL_FUND_EXPENDITURE in h.measures
        )

    @cached_property
    def capital(self) -> frozenset[Heading]:
        counted = {heading for heading in self.lines if Measure.CAPITAL_OUTLAY in heading.measures}
        return frozenset(counted) or self._marked(CAPITAL)

    @cached_property
    def transfers(self) -> frozenset[Heading]:
        return frozenset(h for h in self._marked(TRANSFERS) if not h.measures)

    @cached_property
    def utilities(self) -> frozenset[Heading]:
        return frozenset(h for h in self.lines if h.measures and h.department in UTILITIES)

    def _marked(self, marks: frozenset[str]) -> frozenset[Heading]:
        accounting = range(COLUMNS.index("recipient"))
        labels = {label for word in marks for label in self.labels.get(word, ()) if label[0] in accounting}
        return frozenset(heading for label in labels for heading in self.headings[label])


def _names_general_fund(fund: str) -> bool:
    for segment in segments(fund):
        if said := {word for word in segment if not any(map(str.isdigit, word))}:
            return bool(said & _GENERAL_FUND) and said <= _BESIDE_GENERAL
    return False
