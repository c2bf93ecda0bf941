"""The records that cannot convict. Each test gives its reason, or nothing when the records can."""

from fractions import Fraction

from grading.claims.reading.results import Hedge
from grading.claims.rules.catalogue import BELIEVABLE, Grade
from grading.claims.rules.facts import STAGE_WORDS, Evidence, Figure, Finding
from ledgers.vocabulary import Stage

_ORDER = list(Stage)


def cannot_convict(figure: Figure, evidence: Evidence, finding: Finding) -> str:
    return (
        evidence.limits.doubt
        or _allocation_only(figure, evidence)
        or _survey_only(figure, evidence)
        or _other_extent(figure, evidence)
        or (
            "" if finding.codes == ("R2",) else _other_flow(figure, evidence) or _believable(figure, evidence)
        )
    )


def cannot_confirm(figure: Figure, evidence: Evidence) -> str:
    """A ceiling that part of the money keeps, the whole may break; and the other way round."""
    limits = evidence.limits
    if limits.short and (figure.hedge is Hedge.LESS_THAN or figure.top == 0):
        return f"{limits.short} The whole may be above the claim."
    entry = evidence.entries.get(figure.stage)
    if limits.doubt and entry and figure.hedge is Hedge.LESS_THAN and figure.off(entry.value):
        return limits.doubt
    if limits.over and figure.hedge is Hedge.MORE_THAN and entry and figure.off(entry.value):
        return f"{limits.over} The part that the claim means may be below it."
    return ""


def has_no_bearing(figure: Figure, evidence: Evidence, finding: Finding) -> bool:
    is_acquitted = finding.grade is Grade.UNSUPPORTED
    return is_acquitted and bool(_survey_only(figure, evidence) or _other_flow(figure, evidence))


def _lacks_stage(figure: Figure, evidence: Evidence) -> bool:
    return figure.stage is not None and figure.stage not in evidence.entries


def _other_extent(figure: Figure, evidence: Evidence) -> str:
    limits, entries = evidence.limits, evidence.entries
    if _lacks_stage(figure, evidence):
        return limits.short
    held = [entries[figure.stage].value] if figure.stage in entries else [e.value for e in entries.values()]
    if limits.short and figure.top > min(held):
        return f"{limits.short} The claim is above our sum, and may count the rest."
    return limits.over if figure.value < max(held) else ""


def _allocation_only(figure: Figure, evidence: Evidence) -> str:
    if evidence.limits.allocation and figure.stage is Stage.RECEIVED and _lacks_stage(figure, evidence):
        return "The record is what another government allocated, which does not show what has arrived."
    return ""


def _survey_only(figure: Figure, evidence: Evidence) -> str:
    if not evidence.limits.survey:
        return ""
    if _lacks_stage(figure, evidence):
        return f"Our only record is a survey, which does not show what was {STAGE_WORDS[figure.stage]}."
    is_balance = not figure.needs_stage and not any(entry.step for entry in evidence.entries.values())
    if figure.stage is None and not is_balance:
        return "Our only record is a survey, which may not count what the claim counts."
    return ""


def _other_flow(figure: Figure, evidence: Evidence) -> str:
    """What parking brings in says nothing of what it costs."""
    if not evidence.limits.narrowed or not _lacks_stage(figure, evidence):
        return ""
    if figure.stage is Stage.RECEIVED or set(evidence.entries) <= {Stage.RECEIVED, None}:
        return f"We hold no record of what was {STAGE_WORDS[figure.stage]}."
    return ""


def _believable(figure: Figure, evidence: Evidence) -> str:
    if figure.stage is None or not _lacks_stage(figure, evidence):
        return ""
    place = _ORDER.index(figure.stage)
    held = {stage: entry.value for stage, entry in evidence.entries.items() if stage}
    outgoing = {stage: value for stage, value in held.items() if stage is not Stage.RECEIVED}

    def is_believable(stage: Stage, record: Fraction) -> bool:
        if _ORDER.index(stage) < place:
            return figure.hedge is Hedge.LESS_THAN or figure.value <= BELIEVABLE * record
        return figure.hedge is Hedge.MORE_THAN or figure.top >= record / BELIEVABLE

    # Money can come in before any of it is committed or spent.
    enough = any if figure.stage is Stage.RECEIVED else all
    if enough(is_believable(stage, record) for stage, record in (outgoing or held).items()):
        return f"We hold no record of what was {STAGE_WORDS[figure.stage]}, and the claim could be true."
    return ""
