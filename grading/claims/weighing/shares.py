"""Tries a claimed share: a part over its whole, or one stage over another."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from grading.claims.ledger.measuring import Measurement
from grading.claims.reading.results import Subject
from grading.claims.rules.facts import STAGE_WORDS, Entry, Evidence, Figure
from grading.claims.rules.figures import judge_figure
from grading.claims.weighing.amounts import Entries, staged
from grading.claims.weighing.limits import limits_of, together
from grading.claims.weighing.trials import Case, Trial
from ledgers.money import exact
from ledgers.vocabulary import Stage


def shares(case: Case) -> Iterator[Trial]:
    assertion = case.assertion
    if not (share := assertion.share):
        return
    high = None if share.high_percent is None else Fraction(share.high_percent)
    figure = Figure(Fraction(share.percent), share.hedge, high, assertion.stage, is_share=True)
    base_stage = assertion.baseline.stage if assertion.baseline else None
    whole_topic = replace(case.topic, subject=assertion.whole or Subject(), recipient="", payer="")
    wholes = [] if base_stage else case.measurements(whole_topic)
    for part in case.measurements():
        for whole in [part] if base_stage else _wholes_of(part, wholes):
            if entries := _divided(part, whole, base_stage):
                whole_limits = limits_of(
                    case, whole, base_stage or figure.stage, None if base_stage else whole_topic
                )
                limits = together(limits_of(case, part, figure.stage), whole_limits)
                if whole.is_unnamed_part:
                    limits = replace(limits, unusable=whole.short)
                elif not base_stage and figure.stage not in entries:
                    # A share of the budget and a share of spending are commonly alike, so neither tells on the other.
                    unlike = (
                        f"We hold no record of what was {STAGE_WORDS[figure.stage]}." if figure.stage else ""
                    )
                    limits = replace(limits, short=limits.short or unlike)
                yield Trial(judge_figure(figure, Evidence(entries, limits)), part, whole, figure, entries)


def _wholes_of(part: Measurement, wholes: list[Measurement]) -> list[Measurement]:
    """A general fund's part is set against the general fund, which is then no minor reading."""
    alike = [
        w
        for w in wholes
        if (w.book, w.window, w.cut, w.budget) == (part.book, part.window, part.cut, part.budget)
    ]
    larger = [
        whole for whole in alike if whole.scope.headings > part.scope.headings and not whole.scope.minor
    ]
    return [whole if whole.scope.labels else replace(whole, minor=False) for whole in larger or alike[:1]]


def _divided(part: Measurement, whole: Measurement, base_stage: Stage | None) -> Entries:
    entries: Entries = {}
    for stage, total in staged(part).items():
        base = whole.sums.get(base_stage or stage)
        if base and base.cents > 0 and stage is not base_stage and (base_stage or base != total):
            points = Fraction(100 * total.cents, base.cents)
            operands = f"{exact(total.cents)} {STAGE_WORDS[stage]} ÷ {exact(base.cents)} {STAGE_WORDS[base_stage or stage]}"
            entries[stage] = Entry(points, total.count, f"{operands} = {float(points):,.1f}%")
    return entries
