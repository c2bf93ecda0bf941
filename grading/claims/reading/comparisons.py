"""Works out what a change is measured from, and how large a comparison says that it is."""

from dataclasses import replace
from decimal import Decimal

from grading.claims.reading.figures import Role
from grading.claims.reading.parties import mention_of
from grading.claims.reading.periods import ends, shifted
from grading.claims.reading.proportions import Multiple
from grading.claims.reading.results import (
    Comparison,
    Direction,
    MentionKind,
    Period,
    PeriodKind,
    Proportion,
    Side,
)
from grading.claims.reading.stages import stage_cue, stage_of
from grading.claims.reading.statements import Statement
from grading.claims.reading.subjects import find_subject
from grading.claims.reading.tokens import Sentence
from grading.claims.reading.units import before, first, values
from ledgers.vocabulary import Stage

_FROM = ("from", "over", "above", "below", "against", "versus")
_EVERY_OTHER = ("any", "ever", "other", "others", "every", "anyone", "most", "neighbors", "peers")


def _is_baseline(statement: Statement, period: Period) -> bool:
    units = statement.clause.units
    index = next((index for index, unit in enumerate(units) if unit.value is period), None)
    leads = index is not None and before(units, index, "determiner", "filler").text in _FROM
    return period.since or (leads and ends(period) is None)


def _order(period: Period) -> tuple[int, int]:
    day = period.last_day
    return (period.year or (day.year if day else 0), day.toordinal() if day else period.offset)


def two_periods(statement: Statement) -> tuple[Period | None, Period | None]:
    """The period of the figure and that of its baseline."""
    clause = statement.clause
    stated = values(clause.against, Period)
    if stated and clause.against[0].start > clause.anchor.start and not statement.periods and len(stated) > 1:
        # "Comparing 2018 with 2012"
        return max(stated, key=_order), min(stated, key=_order)
    own = [period for period in statement.periods if not _is_baseline(statement, period)]
    earlier = stated or [period for period in statement.periods if period not in own]
    if earlier:
        baseline = replace(earlier[0], since=False)
        later = own[0] if own else None
        if later is None and baseline.span.text.lower().startswith("last") and baseline.years == 1:
            later = shifted(baseline, 1)
        if later and baseline.kind is PeriodKind.RELATIVE_YEAR and later.year and "ago" in baseline.span.text:
            baseline = shifted(replace(later, span=baseline.span), baseline.offset)
        return later, baseline
    # "In three years, from 2014 to 2017": the run with its own years is the surer.
    for period in sorted(own, key=lambda period: not period.last_year):
        if pair := ends(period):
            dated = next((other for other in own if other.year and other is not period), None)
            return (
                (dated, shifted(replace(dated, span=period.span), -period.years))
                if dated
                else (pair[1], pair[0])
            )
    if len(own) > 1:
        return max(own, key=_order), min(own, key=_order)
    return (own[0] if own else None), None


def find_baseline(
    sentence: Sentence, statement: Statement, statements: list[Statement]
) -> tuple[Period | None, Side]:
    """The figure's own period, and what it is set against."""
    against = statement.clause.against
    period, earlier = two_periods(statement)
    place = statements.index(statement)
    following = next(iter(statements[place + 1 :]), None)
    levels = [
        other
        for other in statements[max(0, place - 2) : place + 3]
        if other.movement.role in (Role.LEVEL, Role.END)
        and other.subject.terms == statement.subject.terms
        and other.clause.piece.opener.text != "when"
    ]
    dated = next((other.periods[0] for other in levels if other.periods), None)
    if following and _supplies_baseline(statement, following):
        side = side_of(following, statement)
        return next((own for own in (period, dated) if own and own != side.period), None), side
    if start := _start_near(statement, statements[max(0, place - 2) : place + 3]) if not earlier else None:
        return dated or period, side_of(start, statement)
    if dated and earlier and all(_is_baseline(statement, own) for own in statement.periods):
        # In "$5 million in 2020, up 5% from last year", last year is the one before 2020.
        period, earlier = dated, None if earlier.span.text.lower().startswith("last") else earlier
    agency = next(
        (
            mention_of(unit)
            for unit in against
            if unit.has("agency") and mention_of(unit).kind is MentionKind.NAMED
        ),
        None,
    )
    subject = find_subject(sentence, against)
    cue = stage_cue(against)
    is_planned = first(against, "prediction", "stage.verb.approved")
    stage = stage_of(cue) if cue else Stage.AUTHORIZED if is_planned else None
    if stage is statement.stage or statement.stage is None:
        stage = None
    if (
        agency
        and statement.agency
        and agency.name == statement.agency.name
        and agency.state == statement.agency.state
    ):
        agency = None
    differs = subject.terms and not subject.refers_back and subject.terms != statement.subject.terms
    if agency or stage or differs:
        if period is None and values(against, Period):
            # "Spent more on police than on parks in 2018"
            period, earlier = earlier, None
        elif earlier and period and not values(against, Period) and statement.periods:
            period, earlier = statement.periods[0], None
    return period, Side(earlier, agency, subject if differs else None, stage)


def _start_near(statement: Statement, neighbours: list[Statement]) -> Statement | None:
    """The dated figure in "from $4 million in 2015 to $5 million in 2019, a rise of 25%"."""
    starts = (other for other in neighbours if other.movement.role is Role.START and other.periods)
    is_free = not statement.clause.against
    return next(
        (start for start in starts if is_free and start.subject.terms == statement.subject.terms), None
    )


def _supplies_baseline(statement: Statement, following: Statement) -> bool:
    """ "Twice the $60 million of 2012", "up 10% from $4 million in 2017"."""
    if following.movement.role is Role.START:
        return bool(following.periods)
    is_object = statement.clause.anchor.has("multiple") or following.clause.units[0].has("than")
    return (
        following.clause.piece.linked
        and is_object
        and following.movement.role is Role.LEVEL
        and following.clause.lead.text != "to"
    )


def side_of(other: Statement, statement: Statement) -> Side:
    """The parts in which another statement differs from this one."""
    period = other.periods[0] if other.periods else None
    agency = other.agency if other.agency != statement.agency else None
    subject = other.subject if other.subject.terms != statement.subject.terms else None
    stage = other.stage if other.stage is not statement.stage else None
    is_shared = bool(agency or subject or stage) and other.periods == statement.periods
    return Side(None if is_shared else period, agency, subject, stage)


def measure(sentence: Sentence, statement: Statement) -> tuple[Comparison, Direction | None]:
    clause, direction = statement.clause, statement.movement.direction
    anchor = clause.anchor
    span = sentence.span(anchor.start, anchor.end)
    if isinstance(anchor.value, Multiple):
        ratio = anchor.value.ratio
        # "Fell threefold" is a third.
        if ratio > 1 and first(
            clause.units, "direction.verb.down", "direction.comparative.down", "direction.noun.down"
        ):
            ratio = 1 / ratio
        return Comparison(span, ratio, hedge=anchor.value.hedge), _direction(ratio)
    if isinstance(anchor.value, Proportion):
        size = anchor.value
        if direction is None:
            return Comparison(span, size.percent / 100, hedge=size.hedge), _direction(size.percent / 100)
        sign = -1 if direction is Direction.DOWN else 1
        far = size.high_percent * sign if size.high_percent else None
        return Comparison(span, percent=size.percent * sign, hedge=size.hedge, high_percent=far), direction
    superlative = anchor.has("direction.superlative") or any(
        unit.text in _EVERY_OTHER for unit in clause.against
    )
    return Comparison(span, superlative=superlative), direction


def _direction(ratio: Decimal) -> Direction:
    return Direction.UP if ratio > 1 else Direction.DOWN if ratio < 1 else Direction.FLAT
