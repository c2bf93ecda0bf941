"""The rules for a figure: R2, R3, R5, R6, R7 and R12, and R1 where the records cannot convict."""

from dataclasses import replace

from grading.claims.reading.results import Hedge
from grading.claims.rules.acquittals import cannot_confirm, cannot_convict, has_no_bearing
from grading.claims.rules.catalogue import CLOSE, LOOSE, Grade
from grading.claims.rules.facts import (
    INFINITE,
    STAGE_WORDS,
    Distance,
    Evidence,
    Figure,
    Finding,
    Footing,
    Ruling,
    fired,
    percent,
)
from ledgers.vocabulary import Stage


def judge_figure(figure: Figure, evidence: Evidence) -> Finding:
    if evidence.limits.unusable:
        return replace(fired("R1", evidence.limits.unusable, *evidence.entries), footing=Footing.NONE)
    finding = next(filter(None, (rule(figure, evidence) for rule in _IN_ORDER)))
    is_convicted = finding.grade is Grade.MISLEADING
    reason = cannot_convict(figure, evidence, finding) if is_convicted else cannot_confirm(figure, evidence)
    if reason:
        held = _all_records(figure, evidence)
        finding = fired("R1", f"{reason} What we hold is {held}.", *finding.stages)
    if not finding.grade.holds and has_no_bearing(figure, evidence, finding):
        return replace(finding, footing=Footing.NONE)
    lacks_stage = figure.stage is not None and figure.stage not in evidence.entries
    return replace(finding, footing=Footing.OTHER_STAGE) if lacks_stage else finding


def _names_a_stage(figure: Figure) -> bool:
    return figure.stage is not None or not figure.needs_stage


def _record(figure: Figure, evidence: Evidence, stage: Stage | None) -> str:
    amount = figure.show(evidence.entries[stage].value)
    return f"{amount} {STAGE_WORDS[stage]}" if stage else amount


def _all_records(figure: Figure, evidence: Evidence) -> str:
    return ", ".join(_record(figure, evidence, stage) for stage in evidence.entries)


def _how_far(gap: Distance) -> str:
    if gap == INFINITE:
        return "the record is zero"
    return "the claim is exact" if gap == 0 else f"the claim is {percent(gap)} from it"


def _own(figure: Figure, evidence: Evidence) -> tuple[Distance, Distance] | None:
    """How far the figure is from the record at the stage named, with its hedge and without."""
    entry = evidence.entries.get(figure.stage) if _names_a_stage(figure) else None
    return (figure.off(entry.value), figure.gap(entry.value)) if entry else None


def _fits_own(figure: Figure, evidence: Evidence) -> bool:
    own = _own(figure, evidence)
    return own is not None and (own[0] <= LOOSE or figure.bounds(evidence.entries[figure.stage].value))


def wrong_stage(figure: Figure, evidence: Evidence) -> Finding | None:
    """R2."""
    others = {stage: entry.value for stage, entry in evidence.entries.items() if stage is not figure.stage}
    if figure.stage is None or not others or _fits_own(figure, evidence):
        return None
    said, own = STAGE_WORDS[figure.stage], evidence.entries.get(figure.stage)
    if not own and figure.hedge is Hedge.LESS_THAN:
        return None
    # With nothing at the stage named, a wide range must not be convicted for taking in another stage.
    exact = figure if own else Figure((figure.value + figure.top) / 2)
    stage = min(reversed(others), key=lambda stage: exact.gap(others[stage]))
    if exact.gap(others[stage]) > (LOOSE if own else CLOSE):
        return None
    fit = f"The claim says {said}, but its figure fits the {_record(figure, evidence, stage)}."
    if own:
        return fired("R2", f"{fit} What was {said} is {figure.show(own.value)}.", figure.stage, stage)
    return fired("R2", f"{fit} We hold no record of what was {said}.", stage)


def wrong_amount(figure: Figure, evidence: Evidence) -> Finding | None:
    """R3."""
    if not _names_a_stage(figure) or _fits_own(figure, evidence):
        return None
    return _misses_everything(figure, evidence)


def _misses_everything(figure: Figure, evidence: Evidence) -> Finding:
    entries = evidence.entries
    stages = sorted(entries, key=lambda stage: (stage is not figure.stage, figure.gap(entries[stage].value)))
    first = f"{_record(figure, evidence, stages[0])}, and {_how_far(figure.gap(entries[stages[0]].value))}"
    rest = ", ".join(_record(figure, evidence, stage) for stage in stages[1:])
    others = f" No other stage fits: {rest}." if rest else ""
    return fired("R3", f"The record shows {first}.{others}", *stages)


def fits_a_total(figure: Figure, evidence: Evidence) -> Finding | None:
    """R5."""
    own, entry = _own(figure, evidence), evidence.entries.get(figure.stage)
    if not own or not entry or own[0] > LOOSE or entry.is_one_line:
        return None
    how = "which we worked out" if entry.step else f"which we added up from {entry.lines:,} lines"
    explanation = f"The record is {_record(figure, evidence, figure.stage)}, {how}; {_how_far(own[1])}."
    return fired("R5", explanation, figure.stage, distance=own[1])


def no_stage_named(figure: Figure, evidence: Evidence) -> Finding | None:
    """R6."""
    if _names_a_stage(figure):
        return None
    values = {stage: entry.value for stage, entry in evidence.entries.items()}
    fitting = [stage for stage, value in values.items() if figure.off(value) <= LOOSE or figure.bounds(value)]
    silent = "The claim does not say whether the money was budgeted, committed, spent or received"
    if not fitting:
        wrong = _misses_everything(figure, evidence)
        unfitted = Ruling("R6", Grade.MISLEADING, f"{silent}, and it fits none of them.")
        return replace(wrong, rulings=(*wrong.rulings, unfitted))
    stage = min(reversed(fitting), key=lambda stage: figure.gap(values[stage]))
    gap = figure.gap(values[stage])
    explanation = f"{silent}. It fits the {_record(figure, evidence, stage)}: {_how_far(gap)}."
    return fired("R6", explanation, stage, distance=gap)


def fits_a_line(figure: Figure, evidence: Evidence) -> Finding | None:
    """R7."""
    own = _own(figure, evidence)
    if not own or own[0] > CLOSE:
        return None
    explanation = f"One line shows {_record(figure, evidence, figure.stage)}; {_how_far(own[1])}."
    return fired("R7", explanation, figure.stage, distance=own[1])


def loose(figure: Figure, evidence: Evidence) -> Finding:
    """R12. The rules before it leave nothing else."""
    record = evidence.entries[figure.stage].value
    gap, shown = figure.gap(record), _record(figure, evidence, figure.stage)
    if figure.bounds(record):
        return fired("R12", f"The bound is true, but far from the {shown}.", figure.stage, distance=gap)
    return fired("R12", f"One line shows {shown}; {_how_far(gap)}.", figure.stage, distance=gap)


_IN_ORDER = (wrong_stage, wrong_amount, fits_a_total, no_stage_named, fits_a_line, loose)
