"""Tries a comparison or a change: the claim's own figure, set against its baseline's."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from grading.claims.ledger.measuring import Measurement
from grading.claims.ledger.topics import Topic
from grading.claims.ledger.windows import is_dated
from grading.claims.reading.results import Basis, Direction, FigureKind, Period, PeriodKind, Side
from grading.claims.rules.catalogue import Grade
from grading.claims.rules.comparisons import Movement, Pair, judge_comparison
from grading.claims.rules.facts import STAGE_WORDS, Entry, Evidence, Footing, Limits, fired
from grading.claims.rules.figures import judge_figure
from grading.claims.weighing.amounts import Entries, figure_of, head_count
from grading.claims.weighing.balances import balance_limits, balances_of, is_about_debt
from grading.claims.weighing.limits import limits_of, together
from grading.claims.weighing.trials import Case, Trial
from ledgers.inflation import in_dollars_of
from ledgers.money import exact
from ledgers.vocabulary import Stage

_PER_HEAD = (FigureKind.PER_RESIDENT, FigureKind.PER_PUPIL)
COMPARED = (FigureKind.LEVEL, FigureKind.PER_YEAR, FigureKind.DEBT, FigureKind.ZERO, *_PER_HEAD)


@dataclass(frozen=True, slots=True)
class _Ends:
    case: Case
    own: Measurement
    base_case: Case
    base: Measurement

    @property
    def is_debt(self) -> bool:
        return _is_debt(self.case)

    def pairs(self) -> Iterator[tuple[Pair, tuple[str, ...]]]:
        """One for each stage that both ends hold, with the working."""
        against = self.base_case.assertion.stage
        across_stages = against is not self.case.assertion.stage
        for stage in (None,) if self.is_debt else Stage:
            base_stage = against if across_stages else stage
            if (
                stage in self.own.sums
                and base_stage in self.base.sums
                and not (across_stages and stage is against)
            ):
                figure, own_steps = self._value(self.case, self.own, stage)
                baseline, base_steps = self._value(self.base_case, self.base, base_stage)
                if figure is not None and baseline is not None:
                    limits = together(
                        self._limits(self.case, self.own, stage),
                        self._limits(self.base_case, self.base, base_stage),
                    )
                    yield Pair(baseline, figure, stage, limits), (*base_steps, *own_steps)

    def _limits(self, case: Case, measurement: Measurement, stage: Stage | None) -> Limits:
        return balance_limits(case, measurement) if self.is_debt else limits_of(case, measurement, stage)

    def _value(
        self, case: Case, measurement: Measurement, stage: Stage | None
    ) -> tuple[Fraction | None, list[str]]:
        cents: int | None = measurement.sums[stage].cents
        year, target = measurement.window.years[-1], self.own.window.years[-1]
        steps = []
        if Basis.AFTER_INFLATION in case.assertion.basis and year != target and cents is not None:
            filed, cents = cents, in_dollars_of(cents, year, target)
            steps.append(f"{exact(filed)} of {year} is {exact(cents or 0)} in {target} dollars (CPI-U)")
        if cents is None or case.assertion.figure not in _PER_HEAD:
            return None if cents is None else Fraction(cents), steps
        heads = head_count(case, measurement)
        if not heads or "count of" in heads[1]:
            return None, []
        steps.append(f"{exact(cents)} ÷ {heads[0]:,} {heads[1]} = {exact(round(cents / heads[0]))}")
        return Fraction(cents, heads[0]), steps


def _is_debt(case: Case) -> bool:
    assertion = case.assertion
    return assertion.figure is FigureKind.DEBT or (
        assertion.stage is None and is_about_debt(assertion.subject)
    )


def _measured(case: Case) -> list[Measurement]:
    found = list(balances_of(case, debt=True)) if _is_debt(case) else case.measurements()
    # Small sets of lines move every which way, so one would bear out nearly any change.
    is_guessed_year = not case.government.year_end
    return [
        m
        for m in found
        if not m.minor
        or (m.scope.organises and (m.scope.labels or (m.window.minor and is_guessed_year)))
        or m.cut == "general fund"
    ]


def _baseline_case(case: Case, own: Measurement) -> Case:
    assertion, side = case.assertion, case.assertion.baseline or Side()
    stands_apart = side.agency or side.subject or side.stage
    period = side.period and replace(side.period, since=False)
    if not is_dated(period, case.today):
        back = period.offset - (case.assertion.period.offset if case.assertion.period else 0) if period else 0
        year = own.window.years[0] + (back or (0 if stands_apart and not period else -1))
        period = (
            case.period
            if stands_apart and not period
            else Period(PeriodKind.FISCAL_YEAR, assertion.quote, year)
        )
    against = replace(
        assertion, subject=side.subject or assertion.subject, stage=side.stage or assertion.stage
    )
    # The words were given their second look as the claim's own, where both sides were in view.
    government, is_clear = case.rival or case.government, not case.misgiving
    return replace(case, assertion=against, government=government, period=period, is_corrected=is_clear)


def _all_ends(case: Case) -> Iterator[_Ends]:
    baselines: dict[tuple[Period | None, Topic], list[Measurement]] = {}
    for own in _measured(case):
        base_case = _baseline_case(case, own)
        if (key := (base_case.period, base_case.topic)) not in baselines:
            baselines[key] = _measured(base_case)
        yield from (
            _Ends(case, own, base_case, base)
            for base in baselines[key]
            if _are_alike(case, own, base_case, base)
        )


def _are_alike(case: Case, own: Measurement, base_case: Case, base: Measurement) -> bool:
    """Like is set against like: the same source, lines and basis, and the same sense of "in 2018"."""
    is_rival = base_case.government != case.government
    is_same_scope = not is_rival and base_case.assertion.subject == case.assertion.subject
    is_same_kind = case.period and base_case.period and case.period.kind is base_case.period.kind
    is_same_record = (
        is_same_scope and base.window == own.window and base_case.assertion.stage is case.assertion.stage
    )
    return (
        (own.book.key, own.cut) == (base.book.key, base.cut)
        and (own.budget == base.budget or not own.budget or not base.budget)
        and (own.scope.key == base.scope.key if is_same_scope else not own.minor and not base.minor)
        and (is_rival or not is_same_kind or own.window.sense == base.window.sense)
        and len(own.window.years) == len(base.window.years)
        and not is_same_record
    )


def _fraction(number: Decimal | None) -> Fraction | None:
    return None if number is None else Fraction(number)


def comparisons(case: Case) -> Iterator[Trial]:
    assertion = case.assertion
    if not (said := assertion.comparison):
        return
    ratio, percent, far_percent = map(_fraction, (said.ratio, said.percent, said.high_percent))
    movement = Movement(assertion.direction, ratio, percent, far_percent, said.hedge)
    for ends in _all_ends(case):
        for pair, steps in ends.pairs():
            if not ends.is_debt and assertion.stage not in (None, pair.stage):
                continue
            finding = judge_comparison(movement, pair)
            is_unstaged = assertion.stage is None and not ends.is_debt
            if finding.grade is Grade.MISLEADING and is_unstaged and pair.limits.survey:
                reason = (
                    f"Our only record is a survey, and the claim names no stage. The survey goes {pair.text}."
                )
                finding = replace(fired("R1", reason, pair.stage), footing=Footing.NONE)
            if ends.own.is_unnamed_part:
                finding = replace(finding, footing=Footing.NONE)
            entries = {pair.stage: Entry(pair.figure, ends.own.sums[pair.stage].count)}
            yield Trial(finding, ends.own, ends.base, entries=entries, steps=(*steps, f"That is {pair.text}"))


def changes(case: Case) -> Iterator[Trial]:
    """ "Cut $2 million" is set against the fall, and never against a level."""
    assertion = case.assertion
    if not assertion.amount:
        return
    for ends in _all_ends(case):
        pairs = {pair.stage: (pair, steps) for pair, steps in ends.pairs()}
        stage = None if ends.is_debt else assertion.stage
        if not pairs or (stage and stage not in pairs):
            continue
        entries: Entries = {
            each: _change(pair, assertion.direction, ends) for each, (pair, _) in pairs.items()
        }
        pair, steps = pairs.get(stage) or next(iter(pairs.values()))
        figure = replace(figure_of(assertion.amount, stage), needs_stage=not ends.is_debt)
        limits = replace(pair.limits, survey=pair.limits.survey and not ends.is_debt)
        if limits.short:
            finding = fired("R9", f"{limits.short} A change needs two whole figures.", pair.stage)
        else:
            finding = judge_figure(figure, Evidence(entries, limits))
        if ends.own.is_unnamed_part:
            finding = replace(finding, footing=Footing.NONE)
        yield Trial(finding, ends.own, ends.base, figure, entries, steps)


def _change(pair: Pair, direction: Direction | None, ends: _Ends) -> Entry:
    first, second = (
        (pair.baseline, pair.figure) if direction is Direction.DOWN else (pair.figure, pair.baseline)
    )
    name = "fall" if direction is Direction.DOWN else "rise"
    difference = f"{exact(round(first))} − {exact(round(second))} = {exact(round(first - second))}"
    step = f"The {name} in what was {STAGE_WORDS[pair.stage]}: {difference}"
    return Entry(first - second, ends.own.sums[pair.stage].count, step)
