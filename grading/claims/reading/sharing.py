"""Fills in the parts that a clause leaves to its neighbours."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from grading.claims.reading.clauses import CONTENT, Clause
from grading.claims.reading.figures import Role
from grading.claims.reading.parties import can_be_same
from grading.claims.reading.periods import ends
from grading.claims.reading.places import is_state
from grading.claims.reading.results import (
    AgencyMention,
    FigureKind,
    MentionKind,
    SentenceType,
    Subject,
)
from grading.claims.reading.stages import names_no_stage
from grading.claims.reading.statements import Statement, own_parts
from grading.claims.reading.subjects import joined
from grading.claims.reading.tokens import Sentence
from grading.claims.reading.units import after, at, first
from ledgers.vocabulary import Stage

_OF_OLD = ("once", "previously", "formerly", "at one point", "at its peak")
_PORTIONS = ("share", "portion", "slice", "piece", "part")


def read_statements(
    sentence: Sentence, clauses: Sequence[Clause], mentions: Sequence[AgencyMention]
) -> list[Statement]:
    statements: list[Statement] = []
    for clause in clauses:
        previous = statements[-1] if statements else None
        statement = own_parts(sentence, clause, previous)
        if previous:
            _share_forward(previous, statement)
        statement.agency = _antecedent(statement, previous, mentions)
        statements.append(statement)
    for statement, following in reversed(list(pairwise(statements))):
        _share_backward(statement, following)
    if statements and "respectively" in sentence.words:
        _deal_out(statements)
    return statements


def _is_wider_total(statement: Statement) -> bool:
    """ "Out of a $9 million budget" is the whole, and not the subject of the figure before."""
    clause = statement.clause
    if statement.movement.role is not Role.LEVEL:
        return False
    is_budget = bool(
        first(clause.noun_phrase, "stage.noun.authorized", "basis")
        or first(clause.leading, "stage.noun.authorized")
    )
    is_all_spent = at(clause.trailing, 0).text == "in" and after(clause.trailing, 0, "whole").has(
        "stage.noun"
    )
    opens_with_of = clause.units[0].text in ("of", "out of", "from", "in")
    return (
        bool(first([*clause.leading, *clause.noun_phrase], "whole"))
        or (is_budget and (opens_with_of or bool(first(clause.head, "agency"))))
        or (is_all_spent and opens_with_of and bool(first(clause.leading, "agency")))
    )


def _is_part(clause: Clause) -> bool:
    """It gives a part of the figure before: "including $5 million", "$5 million of that"."""
    verb = clause.verb
    return (
        clause.piece.opener.has("including")
        or at(clause.trailing, 0).has("including")
        or bool(verb and verb.text.startswith(("includ", "contain")))
    )


def _share_forward(previous: Statement, statement: Statement) -> None:
    clause, role = statement.clause, statement.movement.role
    has_head = bool(statement.topic.terms) and not statement.topic.refers_back
    names_own = bool(statement.object.terms and not statement.object.refers_back) or bool(statement.recipient)
    statement.about_money |= previous.about_money and not has_head and not names_own
    _share_subject(previous, statement, has_head=has_head, names_own=names_own)
    is_stageless = names_no_stage(clause) or statement.kind in (FigureKind.DEBT, FigureKind.BALANCE)
    # In "spent $2 million of its $80 million in aid", the $80 million was not spent.
    is_stageless |= clause.piece.linked and clause.units[0].text in ("of", "out of")
    if statement.stage_words is None and not is_stageless:
        statement.stage, statement.stage_words = previous.stage, previous.stage_words
        statement.payer = statement.payer or previous.payer
    if not has_head and (not clause.has("acts") or role in (Role.START, Role.END, Role.CHANGE)):
        is_restated = role is not Role.LEVEL or clause.piece.opener.has("conjunction")
        if is_restated and previous.kind is not FigureKind.ZERO:
            statement.kind = statement.kind or previous.kind
        statement.basis = statement.basis or previous.basis
    if statement.periods or previous.movement.role is Role.START or _is_of_old(clause):
        return
    # "Planned to spend $5 million in 2017 but spent $6 million"
    was_planned = previous.type is SentenceType.PREDICTION and any(
        unit.has("prediction") and unit.is_past for unit in previous.clause.leading
    )
    if clause.piece.opener.text == "when" and previous.periods:
        # "Since 2017, when it collected $5 million"
        statement.periods = [replace(previous.periods[-1], since=False)]
    elif was_planned or _differ(previous, statement):
        statement.periods = previous.periods[:1]
    elif role is Role.START and previous.movement.role is Role.CHANGE:
        # "Tripled between 2000 and 2018, from $20 million to $58 million"
        statement.periods = [period for period in previous.periods if period.since or ends(period)][:1]


def _share_subject(previous: Statement, statement: Statement, *, has_head: bool, names_own: bool) -> None:
    clause, is_wider = statement.clause, _is_wider_total(statement)
    is_unqualified = not previous.object.terms and not first(clause.noun_phrase, *CONTENT)
    # "Its budget" may be the department's, and "the city's budget" may not.
    is_the_agencys = bool(statement.agency and statement.agency.kind is not MentionKind.PRONOUN)
    is_the_agencys &= clause.has("agency") and not clause.has("pronoun")
    if is_wider and clause.piece.linked and names_own and is_unqualified:
        # "Spent $5 million of its $90 million budget on police"
        previous.object, statement.object = statement.object, Subject()
    elif _is_part(clause):
        statement.topic = joined(previous.subject, statement.topic)
        statement.recipient = statement.recipient or previous.recipient
    elif not has_head and not (is_wider and is_the_agencys):
        if not (names_own and not clause.has("acts") and not previous.object.terms):
            statement.topic = previous.topic
        if not names_own and not is_wider:
            statement.object, statement.recipient = previous.object, previous.recipient
    elif not names_own and previous.topic.terms and not is_wider:
        statement.object = previous.object


def _differ(one: Statement, other: Statement) -> bool:
    """Two figures for the same thing cannot share a period."""
    levels = (Role.LEVEL, Role.START, Role.END)
    if one.movement.role not in levels or other.movement.role not in levels:
        return Role.START not in (one.movement.role, other.movement.role)
    other_agency = bool(
        one.agency and other.agency and other.agency.name and other.agency.name != one.agency.name
    )
    ours, theirs = (
        (item.subject.terms, item.recipient, item.stage, item.kind, item.basis) for item in (one, other)
    )
    return other_agency or ours != theirs


def _takes_later_object(statement: Statement, following: Statement) -> bool:
    """Whether "on police" belongs to both in "budgeted $5 million and spent $6 million on police"."""
    clause, later = statement.clause, following.clause
    opener = later.piece.opener
    if statement.subject.terms or statement.recipient or _is_part(later):
        return False
    if opener.text == "or":
        return True
    stages = {statement.stage, following.stage}
    is_budget = bool(first(clause.noun_phrase, "stage.noun.authorized", "basis"))
    if (
        stages == {Stage.RECEIVED, Stage.DISBURSED}
        or clause.has("whole")
        or (is_budget and (later.has("acts") or not later.piece.linked))
        or (_is_wider_total(following) and not later.piece.linked)
        or statement.whole[1:]
        or opener.has("comma", "dash", "relative")
    ):
        return False
    is_same_money = following.agency is statement.agency and len(stages - {Stage.RECEIVED}) == 2
    return later.piece.linked or is_same_money or not first(later.head, "agency", *CONTENT)


def _share_backward(statement: Statement, following: Statement) -> None:
    clause, later = statement.clause, following.clause
    if _takes_later_object(statement, following):
        statement.object, statement.recipient = following.object, following.recipient
    elif any(unit.text in _PORTIONS for unit in clause.leading) and _is_wider_total(statement):
        # In "the police share of the $90 million budget is $5 million", police are the second figure's.
        statement.topic = Subject()
    is_verbless = statement.stage_words is None and not clause.has("acts")
    if is_verbless and following.stage_words and not _is_doer_of(clause, later):
        statement.stage, statement.stage_words = following.stage, following.stage_words
    statement.agency = statement.agency or following.agency
    statement.about_money |= following.about_money and later.piece.linked
    roles = (statement.movement.role, following.movement.role)
    if set(roles) in ({Role.START, Role.END}, {Role.START, Role.LEVEL}):
        start, end = (statement, following) if roles[0] is Role.START else (following, statement)
        _deal_ends(start, end)
    elif not statement.periods and not _is_of_old(clause) and _differ(statement, following):
        statement.periods = following.periods[:1]


def _is_of_old(clause: Clause) -> bool:
    """What "once cost $9 million" did so in some other year than the sentence's."""
    return any(unit.text in _OF_OLD for unit in clause.units)


def _is_doer_of(clause: Clause, later: Clause) -> bool:
    """In "its $9 million program has spent $5", the first amount is the program's size."""
    is_described = at(clause.units, clause.position - 1).has("determiner", "agency")
    is_predicate = later.piece.linked and later.units[0].has("acts", "auxiliary", "negation")
    return is_described and is_predicate and bool(first(clause.noun_phrase, *CONTENT))


def _deal_ends(start: Statement, end: Statement) -> None:
    """In "from $4 to $5 million between 2016 and 2018", each amount has one end of the run."""
    periods = start.periods + end.periods
    if len(periods) == 1 and (pair := ends(periods[0])):
        start.periods, end.periods = [pair[0]], [pair[1]]
    elif since := next((period for period in periods if period.since), None):
        start.periods, end.periods = (
            [replace(since, since=False)],
            [period for period in periods if period is not since][:1],
        )
    elif len(start.periods) == 2 and not end.periods:
        # "Rose in 2018 from $4 million in 2017 to $5 million"
        start.periods, end.periods = start.periods[1:], start.periods[:1]
    elif len(start.periods) == 1 and not end.periods:
        dated = next(
            (
                unit
                for unit in [*start.clause.leading, *start.clause.around]
                if unit.value is start.periods[0]
            ),
            None,
        )
        if dated and start.clause.anchor.start < end.clause.anchor.start:
            start.periods, end.periods = [], start.periods


def _antecedent(
    statement: Statement, previous: Statement | None, mentions: Sequence[AgencyMention]
) -> AgencyMention | None:
    own = statement.agency
    if own and (own.kind is MentionKind.NAMED or is_state(own)):
        return own
    aside = {id(unit.value) for unit in statement.clause.against} | {
        id(unit.value) for unit in statement.clause.units if unit.has("used", "topic")
    }
    candidates = [previous.agency] if previous and previous.agency else []
    candidates += sorted(
        (mention for mention in mentions if id(mention) not in aside),
        key=lambda mention: mention.kind is not MentionKind.NAMED,
    )
    for candidate in candidates:
        is_better = (
            own is None
            or candidate.kind is MentionKind.NAMED
            or (own.kind is MentionKind.PRONOUN and candidate.kind is MentionKind.GENERIC)
        )
        comes_first = own is None or candidate.span.start < own.span.start
        if is_better and comes_first and can_be_same(own or candidate, candidate):
            return candidate
    return own


def _deal_out(statements: list[Statement]) -> None:
    """ "$5 million and $3 million on police and fire, respectively"."""
    parts = statements[-1].subject.parts
    if len(parts) == len(statements):
        for statement, part in zip(statements, parts, strict=True):
            statement.topic, statement.object = Subject(), part
        return
    periods = [period for statement in statements for period in statement.periods]
    dealt = (periods and ends(periods[0])) or periods
    if len(dealt) == len(statements):
        for statement, period in zip(statements, dealt, strict=True):
            statement.periods = [period]
