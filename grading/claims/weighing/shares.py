"""Tries a claimed share: a part over its whole, or one stage over another."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from grading.claims.ledger.label_words import words
from grading.claims.ledger.measuring import Measurement
from grading.claims.reading.results import Subject
from grading.claims.rules.catalogue import BELIEVABLE
from grading.claims.rules.facts import STAGE_WORDS, Entry, Evidence, Figure, Limits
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
    if assertion.baseline and assertion.baseline.stage:
        for part in case.measurements():
            yield from _of_another_stage(case, figure, part, assertion.baseline.stage)
        return
    whole_topic = replace(case.topic, subject=assertion.whole or Subject(), recipient="", payer="", beside=())
    wholes = case.measurements(whole_topic)
    for part in case.measurements():
        for whole in _wholes_of(part, wholes):
            yield from _of_a_whole(
                case, figure, part, whole, limits_of(case, whole, figure.stage, whole_topic)
            )
        # "85% of the budget for the wall" may be of the wall's budget, and not the town's.
        if figure.stage in (Stage.OBLIGATED, Stage.DISBURSED) and "budget" in words(assertion.quote.text):
            yield from _of_another_stage(case, figure, replace(part, minor=True), Stage.AUTHORIZED)


def _of_another_stage(case: Case, figure: Figure, part: Measurement, base: Stage) -> Iterator[Trial]:
    if entries := _divided(part, part, base):
        limits = together(limits_of(case, part, figure.stage), limits_of(case, part, base))
        yield Trial(judge_figure(figure, Evidence(entries, limits)), part, None, figure, entries)


def _of_a_whole(
    case: Case, figure: Figure, part: Measurement, whole: Measurement, of_whole: Limits
) -> Iterator[Trial]:
    if not (entries := _divided(part, whole, None)):
        return
    limits = together(limits_of(case, part, figure.stage), of_whole)
    if whole.is_unnamed_part:
        limits = replace(limits, unusable=whole.short)
    elif figure.stage and figure.stage not in entries:
        # A share of the budget and a share of spending are commonly alike, so a likeness proves nothing.
        nearest = min(figure.gap(entry.value) for entry in entries.values())
        lack = f"We hold no record of what was {STAGE_WORDS[figure.stage]}."
        limits = replace(limits, doubt=lack) if nearest <= BELIEVABLE - 1 else limits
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
            divisor = f"{exact(base.cents)} {STAGE_WORDS[base_stage or stage]}"
            operands = f"{exact(total.cents)} {STAGE_WORDS[stage]} ÷ {divisor}"
            entries[stage] = Entry(points, total.count, f"{operands} = {float(points):,.1f}%")
    return entries
