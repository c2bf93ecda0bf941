"""Adds lines up, a stage at a time, on each basis that the words leave open."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import product

from grading.claims.ledger.books import Heading, Line
from grading.claims.ledger.contents import Contents
from grading.claims.reading.results import Basis
from ledgers.vocabulary import Measure, Stage

Sums = dict[Stage | None, "Sum"]

OPERATING_CUTS = {
    "without capital or debt": Measure.OPERATING_EXPENDITURE,
    "operating revenue only": Measure.OPERATING_REVENUE,
    "without capital, debt or non-school programs": Measure.SCHOOL_CURRENT_EXPENDITURE,
}


@dataclass(frozen=True, slots=True)
class Sum:
    cents: int
    # Those that are not zero, or else all of them.
    lines: tuple[Line, ...]

    @staticmethod
    def of(lines: Sequence[Line]) -> "Sum":
        counted = tuple(line for line in lines if line.cents)
        return Sum(sum(line.cents for line in counted), counted or tuple(lines))

    @property
    def count(self) -> int:
        return len(self.lines) if self.lines[0].cents else 1

    @property
    def is_imputed(self) -> bool:
        imputed = sum(abs(line.cents) for line in self.lines if line.imputed)
        return 2 * imputed > sum(abs(line.cents) for line in self.lines) or all(x.imputed for x in self.lines)


@dataclass(frozen=True, slots=True)
class Cut:
    """Some of a scope's lines: "general fund, without capital"."""

    name: str
    headings: frozenset[Heading]


def cuts(headings: frozenset[Heading], volumes: Sequence[Contents], basis: frozenset[Basis]) -> Iterator[Cut]:
    """The widest first."""

    def marked(name: str) -> frozenset[Heading]:
        return frozenset().union(*(getattr(contents, name) & headings for contents in volumes))

    general, capital, transfers = marked("general_fund"), marked("capital"), marked("transfers")
    utilities = marked("utilities")
    funds = [Cut("", headings), Cut("general fund", general)]
    if Basis.GENERAL_FUND in basis or Basis.ALL_FUNDS in basis:
        funds = [funds[Basis.GENERAL_FUND in basis]]
    funds += [Cut("without utilities", headings - utilities)] if utilities and len(funds) > 1 else []
    purposes = [Cut("", headings), Cut("without capital", headings - capital)]
    for name, measure in OPERATING_CUTS.items():
        if counted := frozenset(heading for heading in headings if measure in heading.measures):
            purposes.append(Cut(name, counted))
    if Basis.CAPITAL in basis:
        purposes = [Cut("capital only", capital)]
    elif Basis.OPERATING in basis and capital:
        purposes = [*purposes[1:], purposes[0]]
    purposes += [Cut("without transfers", purposes[0].headings - transfers)] if transfers else []
    for fund, purpose in product(funds, purposes):
        if kept := fund.headings & purpose.headings:
            yield Cut(", ".join(filter(None, (fund.name, purpose.name))), kept)


def lines_under(
    headings: Iterable[Heading], volumes: Sequence[Contents], days: tuple[date, date] | None
) -> list[Line]:
    lines = [line for contents in volumes for heading in headings for line in contents.lines.get(heading, ())]
    return [line for line in lines if line.day and days[0] <= line.day <= days[1]] if days else lines


def by_stage(
    lines: Sequence[Line], basis: frozenset[Basis], *, open_balances: bool, with_memos: bool
) -> Iterator[tuple[str, Sums]]:
    """The sums on each budget that the lines have ("adopted", "amended"), since two are never added."""
    columns: dict[tuple[Stage | None, str], list[Line]] = defaultdict(list)
    for line in lines:
        columns[line.stage, line.basis].append(line)
    choices: dict[Stage | None, dict[str, Sum]] = defaultdict(dict)
    for (stage, name), held in sorted(columns.items(), key=lambda column: column[0][1]):
        counted = held if with_memos else [line for line in held if not line.heading.memo] or held
        choices[stage][name] = Sum.of(counted)
    if Stage.AUTHORIZED in choices:
        spent = any(total.cents for total in choices.get(Stage.DISBURSED, {}).values())
        choices[Stage.AUTHORIZED] = _budgets(choices[Stage.AUTHORIZED], basis, spent=spent)
    stages = [stage for stage in choices if choices[stage]]
    for names in product(*(choices[stage] for stage in stages)):
        sums = {stage: choices[stage][name] for stage, name in zip(stages, names, strict=True)}
        if open_balances and Stage.DISBURSED in sums:
            still_open = sums[Stage.OBLIGATED].lines if Stage.OBLIGATED in sums else ()
            sums[Stage.OBLIGATED] = Sum.of((*still_open, *sums[Stage.DISBURSED].lines))
        if sums:
            yield " ".join(sorted(filter(None, names))), sums


def _budgets(budgets: dict[str, Sum], basis: frozenset[Basis], *, spent: bool) -> dict[str, Sum]:
    """Where money was spent, a budget of zeros is a budget that this ledger does not keep."""
    named = {name: total for name, total in budgets.items() if name in basis} or budgets
    return {name: total for name, total in named.items() if total.cents} or ({} if spent else named)
