"""Writes a trial out for its reader: the ladder, the records, and the sum."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import nlargest, nsmallest

from grading.claims.ledger.books import Line
from grading.claims.ledger.measuring import Measurement
from grading.claims.ledger.sums import Sum
from grading.claims.ledger.windows import day_name
from grading.claims.results import CitedRecord, Correction, FiredRule, Outcome, Rung
from grading.claims.rules.catalogue import LOOSE, Grade
from grading.claims.rules.facts import INFINITE, STAGE_WORDS
from grading.claims.weighing.referents import Referent, Verdict
from grading.claims.weighing.trials import Trial
from ledgers.money import exact
from ledgers.vocabulary import Layout, Stage

_RECORDS_CITED = 10
_TERMS_WRITTEN = 5
_BASES_SHOWN = 12
_PLACES = {Layout.LINES: "line", Layout.TABLE: "row", Layout.PAGES: "page"}


def outcomes(verdict: Verdict) -> tuple[Outcome, ...]:
    """Each referent's reading, and for the one that gave the grade each basis that has another figure."""
    if verdict.grade is Grade.AMBIGUOUS:
        return tuple(replace(_outcome(r, r.trial), choice=_choice(r)) for r in verdict.referents)
    first, *others = verdict.referents
    distinct: dict[tuple[object, ...], Trial] = {}
    for trial in first.trials:
        stages = trial.finding.stages
        held = trial.measurement and (trial.measurement.book, trial.measurement.window.name)
        distinct.setdefault((held, trial.finding.codes, stages and trial.entries.get(stages[0])), trial)
    chosen, *bases = (_outcome(first, trial) for trial in list(distinct.values())[:_BASES_SHOWN])
    rest = (replace(_outcome(referent, referent.trial), choice=_choice(referent)) for referent in others)
    return (replace(chosen, grade=verdict.grade, chosen=True), *bases, *rest)


def _choice(referent: Referent) -> Correction:
    measurement, case = referent.trial.measurement, referent.case
    is_own_period = measurement is None or case.period is case.assertion.period
    return Correction(
        case.government.id, period=None if is_own_period or not measurement else measurement.window.name
    )


def _outcome(referent: Referent, trial: Trial) -> Outcome:
    finding, measurement = trial.finding, trial.measurement
    sides = [side for side in (measurement, trial.other) if side]
    held = [
        (side, stage, side.sums[stage]) for stage in finding.stages for side in sides if stage in side.sums
    ]
    records = {record.id: record for side, _, total in held for record in _cited(side, total)}
    count = len({line.id for _, _, total in held for line in total.lines})
    rules = tuple(
        FiredRule(r.code, r.grade, r.explanation, tuple(records.values()), count) for r in finding.rulings
    )
    outcome = Outcome(finding.grade, rules, referent.case.government.named, working=trial.steps)
    if measurement is None:
        return outcome
    entry = trial.entries.get(finding.stages[0]) if finding.stages else None
    is_share = bool(trial.figure and trial.figure.is_share)
    steps = (trial.entries[stage].step for stage in finding.stages if stage in trial.entries)
    return replace(
        outcome,
        period=measurement.window.name,
        scope=measurement.scope.text
        if None not in measurement.sums or measurement.scope.labels
        else measurement.cut or "all lines",
        basis=measurement.basis,
        ladder=tuple(_ladder(referent, trial, measurement)),
        working=(*(_written_out(*each) for each in held), *trial.steps, *filter(None, steps)),
        record_cents=round(entry.value) if entry and not is_share else None,
    )


def _largest(lines: Sequence[Line], count: int) -> list[Line]:
    """Ties go by label, which is slow to word, so only the lines that could make the list are compared."""
    least = min(nlargest(count, (abs(line.cents) for line in lines)), default=0)
    contenders = (line for line in lines if abs(line.cents) >= least)
    return nsmallest(
        count,
        contenders,
        key=lambda line: (-abs(line.cents), line.heading.text, str(line.day), line.position),
    )


def _cited(measurement: Measurement, total: Sum) -> Iterator[CitedRecord]:
    volumes = {volume.id: volume for volume in measurement.window.volumes}
    for line in _largest(total.lines, _RECORDS_CITED):
        volume = volumes[line.volume]
        document, day = volume.document, line.day or volume.as_of
        yield CitedRecord(
            line.id,
            line.heading.text or document.title,
            line.stage,
            line.cents,
            f"{'' if line.day else 'as of '}{day_name(day)}" if day else f"fiscal {volume.fiscal_year}",
            document.source,
            document.id,
            document.title,
            document.citation,
            f"{_PLACES[document.layout]} {line.position:,}",
            line.imputed,
        )


def _written_out(measurement: Measurement, stage: Stage | None, total: Sum) -> str:
    whose = f"{measurement.book.government.short_name}, {measurement.window.name}"
    title = f"{STAGE_WORDS[stage].capitalize()} ({whose})"
    if total.count == 1:
        return f"{title}: {exact(total.cents)}, in one line"
    shown = [line.cents for line in _largest(total.lines, _TERMS_WRITTEN)]
    terms = [exact(cents) for cents in shown]
    if rest := total.count - len(shown):
        terms.append(f"{exact(total.cents - sum(shown))} in {rest:,} more line{'s' * (rest > 1)}")
    return f"{title}: {' + '.join(terms).replace('+ −', '− ')} = {exact(total.cents)}"


def _ladder(referent: Referent, trial: Trial, measurement: Measurement) -> Iterator[Rung]:
    figure = trial.figure
    if not any(stage in measurement.sums for stage in Stage):
        return
    for stage in Stage:
        entry, total = trial.entries.get(stage), measurement.sums.get(stage)
        claimed = stage is (figure.stage if figure else referent.case.assertion.stage)
        notes = (
            measurement.budget and f"{measurement.budget} budget" if stage is Stage.AUTHORIZED else "",
            measurement.short,
        )
        rung = Rung(stage, claimed=claimed, note=". ".join(filter(None, notes)) if total else "")
        if entry and figure:
            gap = figure.gap(entry.value)
            rung = replace(
                rung,
                lines=entry.lines,
                matches=figure.off(entry.value) <= LOOSE,
                distance=None if gap == INFINITE else round(float(gap) * 100, 1),
                amount_cents=None if figure.is_share else round(entry.value),
                percent=round(float(entry.value), 1) if figure.is_share else None,
            )
        elif total and (figure is None or not figure.needs_stage):
            rung = replace(rung, amount_cents=total.cents, lines=total.count)
        yield rung
