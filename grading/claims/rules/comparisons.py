"""The rules for a comparison: R4, R8 and R9."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from grading.claims.reading.results import Direction, Hedge
from grading.claims.rules.catalogue import CHANGE_LIMIT, CHANGE_POINTS, CLOSE, RATIO_LIMIT
from grading.claims.rules.facts import INFINITE, Distance, Finding, Footing, Limits, distance, fired
from ledgers import money
from ledgers.vocabulary import Stage


@dataclass(frozen=True, slots=True)
class Movement:
    """What a comparison claims. With no ratio and no percent it claims a direction alone."""

    direction: Direction | None = None
    ratio: Fraction | None = None
    # Signed, as is `far_percent`, the far end of a range.
    percent: Fraction | None = None
    far_percent: Fraction | None = None
    # About the size of the change.
    hedge: Hedge = Hedge.EXACT


@dataclass(frozen=True, slots=True)
class Pair:
    """Two figures in cents. The claim is about `figure`, set against `baseline`."""

    baseline: Fraction
    figure: Fraction
    stage: Stage | None = None
    limits: Limits = field(default_factory=Limits)

    @property
    def ratio(self) -> Fraction | None:
        return self.figure / self.baseline if self.baseline > 0 and self.figure >= 0 else None

    @property
    def direction(self) -> Direction:
        if self.figure == self.baseline:
            return Direction.FLAT
        return Direction.UP if self.figure > self.baseline else Direction.DOWN

    @property
    def text(self) -> str:
        ends = f"from {money.exact(round(self.baseline))} to {money.exact(round(self.figure))}"
        if self.ratio is None:
            return ends
        change = f"{float(self.ratio - 1) * 100:+,.1f}%".replace("-", "−")
        return f"{ends}, which is {change}, or {float(self.ratio):,.2f} times"


def judge_comparison(movement: Movement, pair: Pair) -> Finding:
    return (
        cannot_compare(movement, pair) or wrong_comparison(movement, pair) or comparison_holds(movement, pair)
    )


def cannot_compare(movement: Movement, pair: Pair) -> Finding | None:
    """R9."""
    limits = pair.limits
    if limits.unusable:
        return replace(fired("R9", limits.unusable, pair.stage), footing=Footing.NONE)
    if reason := limits.short or limits.over:
        return fired("R9", f"{reason} A comparison needs two whole figures.", pair.stage)
    if limits.doubt and wrong_comparison(movement, pair):
        return fired("R9", f"{limits.doubt} What we hold goes {pair.text}.", pair.stage)
    if pair.ratio is None and (movement.ratio is not None or movement.percent is not None):
        return fired("R9", f"The record goes {pair.text}, which gives no ratio.", pair.stage)
    return None


def wrong_comparison(movement: Movement, pair: Pair) -> Finding | None:
    """R4."""
    fault = _wrong_direction(movement, pair) or _wrong_ratio(movement, pair) or _wrong_percent(movement, pair)
    return fired("R4", f"The record goes {pair.text}. {fault}", pair.stage) if fault else None


def comparison_holds(movement: Movement, pair: Pair) -> Finding:
    """R8."""
    explanation = f"The record goes {pair.text}, which bears the comparison out."
    return fired("R8", explanation, pair.stage, distance=_miss(movement, pair))


def _miss(movement: Movement, pair: Pair) -> Distance:
    if pair.ratio is not None and movement.ratio is not None:
        return distance(movement.ratio, pair.ratio)
    if pair.ratio is not None and movement.percent is not None:
        return distance(1 + movement.percent / 100, pair.ratio)
    return INFINITE


def _wrong_direction(movement: Movement, pair: Pair) -> str:
    if movement.direction is Direction.FLAT:
        is_flat = distance(pair.figure, pair.baseline) <= CLOSE
        return "" if is_flat else "That is not level."
    is_ceiling = movement.hedge is Hedge.LESS_THAN and pair.direction is Direction.FLAT
    if movement.direction in (None, pair.direction) or is_ceiling:
        return ""
    return "It did not move." if pair.direction is Direction.FLAT else "The claim has the direction wrong."


def _keeps_bound(hedge: Hedge, claimed_change: Fraction, true_change: Fraction) -> bool:
    if hedge is Hedge.MORE_THAN:
        return claimed_change * true_change >= 0 and abs(true_change) >= abs(claimed_change)
    return hedge is Hedge.LESS_THAN and abs(true_change) <= abs(claimed_change)


def _wrong_ratio(movement: Movement, pair: Pair) -> str:
    claimed, true = movement.ratio, pair.ratio
    if claimed is None or true is None or _keeps_bound(movement.hedge, claimed - 1, true - 1):
        return ""
    if distance(claimed, true) <= RATIO_LIMIT:
        return ""
    return f"The claim says {float(claimed):,.3g} times, which misses by more than 15%."


def _wrong_percent(movement: Movement, pair: Pair) -> str:
    if movement.percent is None or pair.ratio is None:
        return ""
    true = (pair.ratio - 1) * 100
    low, high = sorted((movement.percent, movement.far_percent or movement.percent))
    miss = abs(min(max(true, low), high) - true)
    if miss <= CHANGE_POINTS or miss <= CHANGE_LIMIT * abs(true):
        return ""
    return (
        ""
        if _keeps_bound(movement.hedge, movement.percent, true)
        else f"The claim misses by {float(miss):,.1f} points."
    )
