"""Turns one sentence into its assertions: figures, comparisons and causes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from grading.claims.reading.clauses import Clause
from grading.claims.reading.comparisons import find_baseline, measure, side_of
from grading.claims.reading.figures import Role
from grading.claims.reading.gathering import find_clauses
from grading.claims.reading.leftovers import leftovers
from grading.claims.reading.pieces import Piece, cut_pieces
from grading.claims.reading.places import find_dateline
from grading.claims.reading.results import (
    AgencyMention,
    Amount,
    Assertion,
    AssertionKind,
    Comparison,
    Direction,
    FigureKind,
    Gazetteer,
    Period,
    Proportion,
    Reading,
    SentenceType,
    Side,
    Span,
    Subject,
    Term,
)
from grading.claims.reading.sharing import read_statements
from grading.claims.reading.stages import is_single_line, stage_cue, stage_of
from grading.claims.reading.stance import sentence_type
from grading.claims.reading.statements import Statement
from grading.claims.reading.subjects import find_subject, joined
from grading.claims.reading.tagging import read_units
from grading.claims.reading.tokens import Sentence
from grading.claims.reading.units import Unit, first, values
from ledgers.vocabulary import Stage

# A difference between two stages of one budget has a name of its own.
_GAPS = {
    (Stage.DISBURSED, Stage.AUTHORIZED): (FigureKind.OVERRUN, FigureKind.UNSPENT),
    (Stage.RECEIVED, Stage.DISBURSED): (FigureKind.SURPLUS, FigureKind.DEFICIT),
    (Stage.DISBURSED, Stage.RECEIVED): (FigureKind.DEFICIT, FigureKind.SURPLUS),
}
_OUTSIDE_LEDGERS = (FigureKind.HOUSEHOLD, FigureKind.SAVINGS, FigureKind.OTHER)
_STAGELESS = (
    FigureKind.OVERRUN,
    FigureKind.UNSPENT,
    FigureKind.SURPLUS,
    FigureKind.DEFICIT,
    FigureKind.DEBT,
    FigureKind.BALANCE,
)


def read_sentence(
    text: str, where: Span, today: date | None = None, gazetteer: Gazetteer | None = None
) -> Reading:
    """Reads the sentence that stands at `where` in a longer text."""
    sentence = Sentence(text, where.start, where.end)
    dateline = find_dateline(sentence)
    units = read_units(sentence, today, gazetteer)
    pieces = cut_pieces(units)
    mentions = values(units, AgencyMention)
    statements = read_statements(sentence, find_clauses(pieces), mentions)
    assertions = list(_assertions(sentence, statements))
    if any(assertion.about_money for assertion in assertions):
        assertions = [assertion for assertion in assertions if assertion.about_money]
    left = leftovers(sentence, pieces, assertions)
    assertions = [replace(assertion, leftovers=left) for assertion in assertions]
    assertions += list(_causes(sentence, pieces, assertions, mentions))
    if _is_question(sentence):
        assertions = [replace(assertion, type=SentenceType.QUESTION) for assertion in assertions]
    source = next((piece for piece in pieces if piece.is_attribution), None)
    return Reading(
        text,
        overall_type(
            [assertion.type for assertion in assertions]
            or [SentenceType.QUESTION if _is_question(sentence) else sentence_type(pieces)]
        ),
        tuple(assertions),
        tuple(mentions),
        tuple(values(units, Period)),
        dateline.value if dateline else None,
        _span(sentence, [source.opener, *source.units]) if source else None,
    )


def overall_type(types: Sequence[SentenceType]) -> SentenceType:
    return SentenceType.FACTUAL if SentenceType.FACTUAL in types or not types else types[0]


def _is_question(sentence: Sentence) -> bool:
    """ "Did you know that …?" and "Why did the city spend …?" take their figure for granted."""
    return "?" in sentence.words[-2:] and sentence.word(0) != "why" and "know" not in sentence.words[:3]


def _span(sentence: Sentence, units: Sequence[Unit]) -> Span:
    words = [unit for unit in units if not unit.has("edge", "break")] or units
    return sentence.span(min(unit.start for unit in words), max(unit.end for unit in words))


def _quote(sentence: Sentence, *clauses: Clause) -> Span:
    units = [unit for clause in clauses for unit in (*clause.units, *clause.against, *clause.narrowing)]
    units += [unit for clause in clauses for unit in clause.around if unit.has("period")]
    units += [clause.piece.opener for clause in clauses if clause.piece.opener.has("versus")]
    span = _span(sentence, units)
    # The quote of "In 2018, the city spent" starts at "In".
    earliest = min(unit.start for unit in units)
    return (
        sentence.span(0, max(unit.end for unit in units))
        if earliest == 1 and sentence.is_free(0) and sentence.tokens[0].is_word
        else span
    )


def _base(sentence: Sentence, statement: Statement) -> Assertion:
    kind = statement.kind or FigureKind.LEVEL
    return Assertion(
        AssertionKind.FIGURE,
        _quote(sentence, statement.clause),
        statement.type,
        statement.agency,
        statement.subject,
        statement.recipient,
        statement.payer,
        statement.periods[0] if statement.periods else None,
        None if kind in _STAGELESS else statement.stage,
        None if kind in _STAGELESS else statement.stage_words,
        statement.basis,
        kind,
        about_money=statement.about_money,
    )


def _assertions(sentence: Sentence, statements: list[Statement]) -> Iterator[Assertion]:
    states_change = any(statement.movement.role is Role.CHANGE for statement in statements)
    for index, statement in enumerate(statements):
        following = statements[index + 1] if index + 1 < len(statements) else None
        base, role, value = _base(sentence, statement), statement.movement.role, statement.clause.anchor.value
        if role is Role.SHARE and isinstance(value, Proportion):
            linked = following if following and following.clause.piece.linked else None
            is_of_earlier = index and statement.clause.piece.opener.text.startswith("of ")
            of = statements[index - 1] if is_of_earlier else linked
            yield _share(sentence, statement, of, replace(base, share=value))
        elif statement.clause.anchor.has("kind.overrun", "kind.unspent"):
            is_over = statement.clause.anchor.has("kind.overrun")
            yield replace(
                _against_budget(base),
                kind=AssertionKind.COMPARISON,
                comparison=Comparison(_span(sentence, [statement.clause.anchor])),
                direction=Direction.UP if is_over else Direction.DOWN,
            )
        elif role is Role.CHANGE:
            period, side = find_baseline(sentence, statement, statements)
            base = replace(base, period=period, baseline=side, direction=statement.movement.direction)
            if isinstance(value, Amount):
                yield as_change(replace(base, amount=value))
            else:
                comparison, direction = measure(sentence, statement)
                base = _against_budget(base) if base.figure is FigureKind.OVERRUN else base
                yield replace(base, kind=AssertionKind.COMPARISON, comparison=comparison, direction=direction)
        elif isinstance(value, Amount):
            yield replace(base, amount=value, single=is_single_line(statement.clause))
            if (
                index
                and not states_change
                and (moved := _movement(sentence, statements[index - 1], statement))
            ):
                yield moved


def _against_budget(assertion: Assertion) -> Assertion:
    """ "Overshot its budget" sets what was spent against what was budgeted."""
    budget = Side(stage=Stage.AUTHORIZED)
    return replace(
        assertion, figure=FigureKind.LEVEL, stage=Stage.DISBURSED, baseline=budget, about_money=True
    )


def as_change(assertion: Assertion) -> Assertion:
    """Names the kind of figure that an amount is when it is measured from a baseline."""
    against = assertion.baseline.stage if assertion.baseline else None
    if assertion.stage and against and (names := _GAPS.get((assertion.stage, against))):
        kind = names[assertion.direction is Direction.DOWN]
        return replace(assertion, figure=kind, stage=None, stage_words=None, baseline=None, direction=None)
    if assertion.figure in (FigureKind.LEVEL, FigureKind.CHANGE, FigureKind.PER_YEAR, FigureKind.ZERO):
        return replace(assertion, figure=FigureKind.CHANGE)
    if assertion.figure in (FigureKind.OVERRUN, FigureKind.UNSPENT):
        return replace(assertion, baseline=None, direction=None)
    if assertion.figure in _OUTSIDE_LEDGERS:
        return assertion
    if assertion.figure is FigureKind.DEBT:
        return replace(
            assertion, figure=FigureKind.CHANGE, subject=joined(assertion.subject, Subject((Term("debt"),)))
        )
    # A change in a rate or a deficit must not be taken for the rate or the deficit.
    return replace(assertion, figure=FigureKind.OTHER_RATE)


def _share(sentence: Sentence, statement: Statement, of: Statement | None, assertion: Assertion) -> Assertion:
    """`of` is the figure that it may be a share of: "40% of its $9 million budget", "of which 40%"."""
    whole, cue = find_subject(sentence, statement.whole), stage_cue(statement.whole)
    stage = stage_of(cue) if cue else None
    if of and not (statement.whole and of.clause.anchor.start > statement.clause.anchor.start):
        whole, stage = of.subject, of.stage
    # "Spent 90% of its police budget" sets one subject's stages against each other.
    is_progress = (
        stage is not None and stage is not assertion.stage and assertion.subject.terms in ((), whole.terms)
    )
    is_progress |= stage is Stage.AUTHORIZED and assertion.stage is not stage and not statement.object.terms
    if is_progress:
        subject = joined(assertion.subject, whole)
        return replace(
            assertion, figure=FigureKind.SHARE, subject=subject, whole=subject, baseline=Side(stage=stage)
        )
    if (
        statement.topic.terms
        and statement.object.terms
        and not whole.terms
        and first(statement.whole, "agency")
        and statement.whole[1].text in ("its", "their")
    ):
        whole = statement.topic
    return replace(assertion, figure=FigureKind.SHARE, subject=joined(assertion.subject, whole), whole=whole)


def _movement(sentence: Sentence, earlier: Statement, later: Statement) -> Assertion | None:
    """The direction that "fell from $9 million in 2016 to $5 million in 2018" also claims."""
    start, end = (earlier, later) if earlier.movement.role is Role.START else (later, earlier)
    direction = start.movement.direction
    if start.movement.role is not Role.START or end.movement.role not in (Role.END, Role.LEVEL):
        return None
    if not (direction and start.periods and end.periods):
        return None
    quote = _quote(sentence, earlier.clause, later.clause)
    base = replace(_base(sentence, end), kind=AssertionKind.COMPARISON, quote=quote)
    return replace(base, direction=direction, baseline=side_of(start, end), comparison=Comparison(quote))


def _causes(
    sentence: Sentence, pieces: list[Piece], assertions: list[Assertion], mentions: list[AgencyMention]
) -> Iterator[Assertion]:
    for piece in pieces:
        others = [other for other in pieces if other is not piece and not other.is_attribution]
        if not piece.is_cause or not others:
            continue
        cause = _span(sentence, piece.units)
        outside = [
            assertion for assertion in assertions if not cause.start <= assertion.quote.end <= cause.end
        ]
        earlier = [
            assertion
            for assertion in outside
            if assertion.quote.start < cause.start and piece.opener.has("cause.after")
        ]
        effect = (
            earlier[-1]
            if earlier
            else outside[0]
            if outside
            else _unmeasured(sentence, pieces, piece, mentions)
        )
        if effect:
            words = _span(sentence, [piece.opener, *piece.units])
            start, end = min(words.start, effect.quote.start), max(words.end, effect.quote.end)
            quote = Span(start, end, sentence.source[start:end])
            yield replace(
                effect,
                kind=AssertionKind.CAUSE,
                quote=quote,
                cause=cause,
                amount=None,
                share=None,
                comparison=None,
            )
            return


def _unmeasured(
    sentence: Sentence, pieces: list[Piece], cause: Piece, mentions: list[AgencyMention]
) -> Assertion | None:
    """The effect in "the deficit was caused by pensions", which has no figure."""
    blames = cause.opener.text.startswith("blam") and cause.speaks_of_money
    effect = next(
        (
            piece
            for piece in pieces
            if piece is not cause and piece.speaks_of_money and not piece.is_attribution
        ),
        cause if blames else None,
    )
    if not effect:
        return None
    cue = stage_cue(effect.units)
    return Assertion(
        AssertionKind.CAUSE,
        _span(sentence, effect.units),
        sentence_type([effect]),
        next(iter(values(effect.units, AgencyMention) or mentions), None),
        find_subject(sentence, [unit for unit in effect.units if not unit.has("kind")]),
        period=next(iter(values([unit for piece in pieces for unit in piece.units], Period)), None),
        stage=stage_of(cue) if cue else None,
    )
