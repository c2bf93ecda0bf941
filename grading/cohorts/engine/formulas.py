"""The shapes that a pillar's formula can take. Each can work itself out and write itself down."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import fsum

from grading.cohorts.engine.measures import Measures, Term
from grading.cohorts.engine.subjects import label

Metrics = Mapping[str, float]
Speller = Callable[[str], str]

# Published rates have a decimal or two. Rounding keeps 0.1 + 0.2 tied with 0.3.
_RATE_DECIMALS = 9


def write_sum(terms: tuple[Term, ...], spell: Speller = label) -> str:
    return " ".join(f"{'+' if sign > 0 else '−'} {spell(name)}" for name, sign in terms).removeprefix("+ ")


def _bracketed(terms: tuple[Term, ...], spell: Speller) -> str:
    return f"({write_sum(terms, spell)})" if len(terms) > 1 else write_sum(terms, spell)


@dataclass(frozen=True)
class Ratio:
    """One sum of measures over another. Each set in `sound` must be sound; `unless` rules the form out."""

    numerator: tuple[Term, ...]
    denominator: tuple[Term, ...]
    sound: tuple[tuple[str, ...], ...]
    unless: str = ""

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(term.name for term in self.numerator + self.denominator))

    def fits(self, measures: Measures, metrics: Metrics) -> bool:
        return self.unless not in measures.figures and all(map(measures.figures.__contains__, self.inputs))

    def work_out(self, measures: Measures, metrics: Metrics) -> float | str:
        """The value, or the reason why there is none."""
        for names in self.sound:
            if flaw := measures.flaw(names):
                return flaw
        above = below = 0
        for name, sign in self.numerator:
            above += sign * measures.figures[name].cents
        for name, sign in self.denominator:
            below += sign * measures.figures[name].cents
        if below <= 0:
            return f"There is nothing to divide by: {write_sum(self.denominator)} is not above zero."
        # Python rounds a quotient of integers correctly, so equal ratios always tie.
        return above / below

    def write(self, spell: Speller = label) -> str:
        return f"{_bracketed(self.numerator, spell)} ÷ {_bracketed(self.denominator, spell)}"


@dataclass(frozen=True)
class PerHead:
    """Dollars of a measure for each one of a count."""

    measure: str
    count: str

    @property
    def inputs(self) -> tuple[str, ...]:
        return (self.measure, self.count)

    def fits(self, measures: Measures, metrics: Metrics) -> bool:
        return self.measure in measures.figures and self.count in metrics

    def work_out(self, measures: Measures, metrics: Metrics) -> float | str:
        if flaw := measures.flaw((self.measure,)):
            return flaw
        if metrics.get(self.count, 0) <= 0:
            return f"The source gives no {label(self.count)}."
        return measures.figures[self.measure].cents / (100 * metrics[self.count])

    def write(self, spell: Speller = label) -> str:
        return f"{spell(self.measure)} ÷ {spell(self.count)}"


@dataclass(frozen=True)
class Rate:
    """A sum of published rates, divided by a constant and perhaps capped."""

    terms: tuple[Term, ...]
    divisor: int = 1
    cap: float | None = None

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        return tuple(term.name for term in self.terms)

    def fits(self, measures: Measures, metrics: Metrics) -> bool:
        return all(name in metrics for name in self.inputs)

    def work_out(self, measures: Measures, metrics: Metrics) -> float | str:
        for name in self.inputs:
            if name not in metrics:
                return f"The source withholds or omits {label(name)}."
        value = round(fsum(sign * metrics[name] for name, sign in self.terms) / self.divisor, _RATE_DECIMALS)
        return value if self.cap is None else min(value, self.cap)

    def write(self, spell: Speller = label) -> str:
        if self.divisor != 1:
            return f"{_bracketed(self.terms, spell)} ÷ {self.divisor}"
        return write_sum(self.terms, spell) + ("" if self.cap is None else f", capped at {self.cap:g}")


@dataclass(frozen=True)
class Quotient:
    """One count for every `per` of another."""

    count: str
    base: str
    per: int = 1

    @property
    def inputs(self) -> tuple[str, ...]:
        return (self.count, self.base)

    def fits(self, measures: Measures, metrics: Metrics) -> bool:
        return self.count in metrics and self.base in metrics

    def work_out(self, measures: Measures, metrics: Metrics) -> float | str:
        if self.count not in metrics or metrics.get(self.base, 0) <= 0:
            return f"The source lacks {label(self.count)} or {label(self.base)}."
        return self.per * metrics[self.count] / metrics[self.base]

    def write(self, spell: Speller = label) -> str:
        return f"{spell(self.count)} ÷ {spell(self.base)}" + (f" × {self.per:,}" if self.per != 1 else "")


Formula = Ratio | PerHead | Rate | Quotient
