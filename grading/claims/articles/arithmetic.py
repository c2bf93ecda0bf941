"""Redoes the sums that an article works out from its own figures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product

from grading.claims.articles.referents import same_period
from grading.claims.articles.resolving import Resolved
from grading.claims.articles.results import Sum
from grading.claims.articles.subjects import is_level, required
from grading.claims.reading.results import Assertion, Direction, FigureKind, Hedge, Side, Span
from grading.claims.rules.catalogue import CLOSE, LOOSE, RATIO_LIMIT
from ledgers.money import rounded
from ledgers.vocabulary import Stage

# Inputs are looked for in the sentence itself and this many claims before it.
_REACH = 3
_MOST_INPUTS = 8
# The stage of the larger figure, then the smaller's.
_GAPS = {
    FigureKind.OVERRUN: (Stage.DISBURSED, Stage.AUTHORIZED),
    FigureKind.UNSPENT: (Stage.AUTHORIZED, Stage.DISBURSED),
    FigureKind.SURPLUS: (Stage.RECEIVED, Stage.DISBURSED),
    FigureKind.DEFICIT: (Stage.DISBURSED, Stage.RECEIVED),
}


@dataclass(frozen=True, slots=True)
class Figure:
    """An assertion, by its claim's number and its place in that claim."""

    n: int
    place: int
    assertion: Assertion

    @property
    def cents(self) -> int:
        return (self.assertion.amount and self.assertion.amount.cents) or 0


@dataclass(frozen=True, slots=True)
class Derivation:
    result: Figure
    inputs: tuple[Figure, ...]
    sum: Sum


@dataclass(frozen=True, slots=True)
class _Formula:
    inputs: tuple[Figure, ...]
    work: Callable[..., Fraction]
    # With a place for each input.
    written: str
    show: Callable[[Fraction], str]
    stated: Fraction
    hedge: Hedge
    words: Span
    allowance: Fraction = CLOSE
    # The words say which figures were used. Otherwise a sum that fails may only be our wrong guess.
    is_certain: bool = True


def find_derivations(claims: Sequence[Resolved]) -> Iterator[Derivation]:
    figures = [
        [Figure(n, place, assertion) for place, assertion in enumerate(claim.assertions)]
        for n, claim in enumerate(claims, 1)
    ]
    for index, claim in enumerate(claims):
        near = [figure for row in figures[max(0, index - _REACH) : index + 1] for figure in row]
        levels = [figure for figure in near if is_level(figure.assertion) and _is_one_number(figure)]
        for result in figures[index]:
            others = [level for level in levels if level is not result][-_MOST_INPUTS:]
            for formula in _formulas(result, others, says_sum="thread.sum" in claim.passage.cues):
                if (correct := _holds(formula)) or formula.is_certain:
                    inputs = tuple(dict.fromkeys(sorted(figure.n for figure in formula.inputs)))
                    worked = Sum(claim.passage.place(formula.words), _working(formula), correct, inputs)
                    yield Derivation(result, formula.inputs, worked)
                    break


def _is_one_number(figure: Figure) -> bool:
    return figure.assertion.amount is not None and figure.assertion.amount.hedge is not Hedge.RANGE


def _formulas(result: Figure, levels: list[Figure], *, says_sum: bool) -> Iterator[_Formula]:
    claim = result.assertion
    if is_level(claim):
        yield from _totals(result, levels, says_sum=says_sum)
        return
    if (pair := _named_pair(claim, levels)) and (formula := _from_pair(claim, *pair)):
        yield formula
    elif len(levels) > 1:
        for new, old in (levels[-2:], levels[:-3:-1]):
            if formula := _from_pair(claim, new, old):
                yield replace(formula, is_certain=False)


def _totals(result: Figure, levels: list[Figure], *, says_sum: bool) -> Iterator[_Formula]:
    amount = result.assertion.amount
    assert amount is not None
    earlier = [level for level in levels if (level.n, level.place) < (result.n, result.place)]
    own_parts = [level for level in levels if level.n == result.n]
    runs = [earlier[start:] for start in range(len(earlier) - 1)] if says_sum else []
    for parts in (*runs, *([own_parts] if len(own_parts) > 1 else [])):
        written = " + ".join("{}" for _ in parts)
        # With no word for a sum, only a near-exact one can be more than chance.
        allowance = CLOSE if says_sum else Fraction(0)
        if says_sum or sum(part.cents for part in parts) == result.cents:
            yield _Formula(
                tuple(parts),
                _add,
                written,
                _money,
                Fraction(result.cents),
                amount.hedge,
                amount.span,
                allowance,
                False,
            )
    if says_sum and len(parts := [level for level in earlier if level.n == earlier[-1].n]) > 1:
        yield _Formula(
            tuple(parts),
            _add,
            " + ".join("{}" for _ in parts),
            _money,
            Fraction(result.cents),
            amount.hedge,
            amount.span,
        )


def _named_pair(claim: Assertion, levels: list[Figure]) -> tuple[Figure, Figure] | None:
    """The figure that the claim is about, and the one that it is set against."""
    own = Side(claim.period, claim.agency, claim.subject, claim.stage)
    if claim.figure in _GAPS:
        own, other = (replace(own, stage=stage) for stage in _GAPS[claim.figure])
    elif claim.baseline and claim.baseline != Side():
        against = claim.baseline
        other = Side(
            against.period or own.period,
            against.agency or own.agency,
            against.subject or own.subject,
            against.stage or own.stage,
        )
    elif claim.share:
        other = replace(own, subject=claim.whole)
    else:
        return _from_and_to(claim, own, levels)
    new, old = (
        next((level for level in levels[::-1] if _is_at(level.assertion, side)), None)
        for side in (own, other)
    )
    return (new, old) if new and old and new is not old else None


def _from_and_to(claim: Assertion, own: Side, levels: list[Figure]) -> tuple[Figure, Figure] | None:
    """With no baseline named, the figure for the year before is meant."""
    alike = [level for level in levels if _is_at(level.assertion, replace(own, period=None))]
    by_year = {level.assertion.period.year: level for level in alike if level.assertion.period}
    year = claim.period and claim.period.year
    return (by_year[year], by_year[year - 1]) if year and {year, year - 1} <= by_year.keys() else None


def _is_at(level: Assertion, side: Side) -> bool:
    return (
        (side.period is None or same_period(level.period, side.period))
        and (side.stage is None or level.stage is side.stage)
        and (side.subject is None or required(level.subject) == required(side.subject))
        and (not side.agency or not level.agency or side.agency.name == level.agency.name)
    )


def _from_pair(claim: Assertion, new: Figure, old: Figure) -> _Formula | None:
    pair = (new, old)
    if (share := claim.share) and share.hedge is not Hedge.RANGE:
        return _Formula(pair, _share, "{} ÷ {}", _percent, Fraction(share.percent), share.hedge, share.span)
    if (size := claim.comparison) and size.hedge is not Hedge.RANGE:
        if size.ratio:
            # "More than halved" bounds the fall, so it bounds the ratio from the other side.
            hedge = size.hedge if size.ratio > 1 else Hedge.ABOUT
            return _Formula(
                pair, _ratio, "{} ÷ {}", _times, Fraction(size.ratio), hedge, size.span, RATIO_LIMIT
            )
        if size.percent:
            work, written = (_rise, "({0} − {1}) ÷ {1}") if size.percent > 0 else (_fall, "({1} − {0}) ÷ {1}")
            return _Formula(pair, work, written, _percent, abs(Fraction(size.percent)), size.hedge, size.span)
    amount = claim.amount
    if (
        amount
        and amount.cents
        and amount.hedge is not Hedge.RANGE
        and claim.figure in (*_GAPS, FigureKind.CHANGE, FigureKind.OTHER)
    ):
        pair = pair[::-1] if claim.direction is Direction.DOWN else pair
        return _Formula(pair, _less, "{} − {}", _money, Fraction(amount.cents), amount.hedge, amount.span)
    return None


def _holds(formula: _Formula) -> bool:
    """Every figure may have been rounded, so the sum is tried at the ends of each one's range."""
    ranges = [
        (figure.cents - _slack(figure.cents), figure.cents + _slack(figure.cents))
        for figure in formula.inputs
    ]
    results = [formula.work(*corner) for corner in product(*ranges)]
    stated = formula.stated
    allowance = max(formula.allowance, LOOSE if formula.hedge is Hedge.ABOUT else 0)
    slack = max(_slack(stated), stated * allowance)
    is_high_enough, is_low_enough = max(results) >= stated - slack, min(results) <= stated + slack
    if formula.is_certain and formula.hedge in (Hedge.MORE_THAN, Hedge.LESS_THAN):
        return is_high_enough if formula.hedge is Hedge.MORE_THAN else is_low_enough
    return is_high_enough and is_low_enough


def _slack(number: Fraction | int) -> Fraction:
    """Half of the last digit given, but no more than 3%: a round number is seldom as rough as it looks."""
    digits = str(abs(int(number)))
    unit = 10 ** (len(digits) - len(digits.rstrip("0")))
    return min(Fraction(unit, 2), abs(Fraction(number)) * CLOSE)


def _working(formula: _Formula) -> str:
    cents = [Fraction(figure.cents) for figure in formula.inputs]
    return f"{formula.written.format(*map(_money, cents))} = {formula.show(formula.work(*cents))}"


def _add(*parts: Fraction) -> Fraction:
    return sum(parts, Fraction(0))


def _less(new: Fraction, old: Fraction) -> Fraction:
    return new - old


def _ratio(new: Fraction, old: Fraction) -> Fraction:
    return new / old


def _share(part: Fraction, whole: Fraction) -> Fraction:
    return 100 * part / whole


def _rise(new: Fraction, old: Fraction) -> Fraction:
    return 100 * (new - old) / old


def _fall(new: Fraction, old: Fraction) -> Fraction:
    return -_rise(new, old)


def _money(cents: Fraction) -> str:
    return rounded(int(cents))


def _percent(points: Fraction) -> str:
    return f"{float(points):,.1f}%".replace("-", "−")


def _times(ratio: Fraction) -> str:
    return f"{float(ratio):,.2f} times"
