"""Reads each clause's parts, and fills in those that it leaves to its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from grading.claims.reading.clauses import CONTENT, Clause
from grading.claims.reading.figures import Movement, Role, find_kind, find_movement
from grading.claims.reading.parties import can_be_same, find_parties, is_state, mention_of
from grading.claims.reading.periods import ends
from grading.claims.reading.pieces import MONEY_WORDS
from grading.claims.reading.results import (
    AgencyMention,
    Basis,
    FigureKind,
    MentionKind,
    Period,
    PeriodKind,
    SentenceType,
    Span,
    Subject,
)
from grading.claims.reading.stages import find_basis, find_stage_cue, names_no_stage, stage_cue, stage_of
from grading.claims.reading.stance import clause_type
from grading.claims.reading.subjects import find_subject, joined, term_for, without_purpose
from grading.claims.reading.tokens import Sentence
from grading.claims.reading.units import Unit, first, values
from ledgers.vocabulary import Stage


@dataclass(slots=True)
class Statement:
    clause: Clause
    movement: Movement
    type: SentenceType
    agency: AgencyMention | None = None
    # From the grammatical subject, which the next clause shares unless it has its own.
    topic: Subject = field(default_factory=Subject)
    object: Subject = field(default_factory=Subject)
    recipient: Span | None = None
    payer: Span | None = None
    periods: list[Period] = field(default_factory=list)
    stage: Stage | None = None
    stage_words: Span | None = None
    basis: frozenset[Basis] = frozenset()
    kind: FigureKind | None = None
    # The words after "40% of".
    whole: list[Unit] = field(default_factory=list)
    about_money: bool = True

    @property
    def subject(self) -> Subject:
        return joined(self.topic, self.object)


def read_statements(
    sentence: Sentence, clauses: Sequence[Clause], mentions: Sequence[AgencyMention]
) -> list[Statement]:
    statements: list[Statement] = []
    for clause in clauses:
        previous = statements[-1] if statements else None
        statement = _own_parts(sentence, clause, previous)
        if previous:
            _share_forward(previous, statement)
        statement.agency = _antecedent(statement, previous, mentions)
        statements.append(statement)
    for statement, following in reversed(list(zip(statements, statements[1:], strict=False))):
        _share_backward(statement, following)
    if "respectively" in sentence.words:
        _deal_out(statements)
    return statements


def _whole_of(clause: Clause) -> list[Unit]:
    """ "Its budget" in "spent 40% of its budget on police"."""
    whole: list[Unit] = []
    for unit in clause.trailing:
        is_spending_verb = (
            unit.has("acts") and first(whole, "agency", "pronoun") and not first(whole, "stage.noun", "acts")
        )
        ends_it = unit.has("acts", "auxiliary") and not is_spending_verb
        ends_it |= (
            unit.text in ("on", "for", "to", "toward", "from", "in")
            and bool(first(clause.leading, "acts"))
            and not first(clause.head, *CONTENT)
        )
        if ends_it:
            break
        whole.append(unit)
    return whole


def _own_parts(sentence: Sentence, clause: Clause, previous: Statement | None) -> Statement:
    runs_on = previous is not None and (
        clause.piece.linked or clause.lead.text in ("from", "to", "by") or clause.piece.opener.text == "or"
    )
    movement = find_movement(clause, previous.movement.direction if previous and runs_on else None)
    statement = Statement(clause, movement, clause_type(clause, previous.type if previous else None))
    statement.kind = find_kind(clause)
    parties = find_parties(clause)
    statement.agency = mention_of(parties.agency) if parties.agency else None
    if parties.recipient:
        statement.recipient = sentence.span(parties.recipient.start, parties.recipient.end)
    if parties.payer:
        statement.payer = sentence.span(parties.payer.start, parties.payer.end)
    if cue := find_stage_cue(clause):
        statement.stage = parties.stage if parties.stage and cue.has("acts") else stage_of(cue)
        statement.stage_words = sentence.span(cue.start, cue.end)
    statement.whole = _whole_of(clause) if movement.role is Role.SHARE else []
    statement.basis = find_basis([*clause.units, *clause.narrowing, *clause.around])
    statement.periods = _periods(clause)
    _read_subject(sentence, statement)
    own_words = [*clause.units, *clause.narrowing]
    statement.about_money = bool(
        first(own_words, *MONEY_WORDS) or (statement.stage and statement.stage is not Stage.RECEIVED)
    )
    return statement


def _periods(clause: Clause) -> list[Period]:
    own = values(clause.units, Period)
    if own and clause.anchor.has("amount"):
        # A day on which a vote was taken gives way to the year that the money is for.
        years = [
            period
            for period in own + values(clause.around, Period)
            if period.kind not in (PeriodKind.DATES, PeriodKind.AS_OF)
        ]
        if (
            years
            and not all(period in years for period in own)
            and clause.has("stage.noun.authorized", "stage.verb.authorized")
        ):
            return years
    # "…, the 2018 budget shows" dates the figure, and "according to a 2019 audit" does not.
    cited = [
        period
        for period in values(clause.source, Period)
        if period.kind is PeriodKind.FISCAL_YEAR or stage_cue(clause.source)
    ]
    around = values(clause.around, Period)
    return own + around if not clause.anchor.has("amount") else own or around or cited


def _read_subject(sentence: Sentence, statement: Statement) -> None:
    clause, verb = statement.clause, statement.clause.verb
    for unit in clause.units:
        if (
            unit.has("kind")
            and statement.kind
            and (unit.has(f"kind.{statement.kind}") or statement.kind is FigureKind.OTHER_RATE)
        ):
            unit.add("used")
    head = clause.head if clause.anchor not in clause.head else []
    rest = [unit for unit in clause.units if unit not in head and unit not in statement.whole]
    statement.topic = find_subject(sentence, head)
    statement.object = joined(
        find_subject(sentence, without_purpose(rest)), find_subject(sentence, clause.narrowing)
    )
    implied = ""
    # A revenue estimate must not be checked against the spending budget, nor a loan against all revenue.
    if statement.stage is Stage.AUTHORIZED and first(clause.units, "stage.noun.received"):
        implied = "revenue"
    elif (verb and verb.text.startswith("lev")) or any(unit.text == "levy" for unit in clause.units):
        implied = "levy"
    elif (
        verb
        and verb.has("transfer.borrowing")
        and (verb.text.startswith("borrow") or clause.has("kind.debt", "money"))
    ):
        implied = "debt issued"
    elif verb and verb.has("transfer.repaying") and clause.has("kind.debt"):
        implied = "principal"
    if implied:
        kept = [term for term in statement.object.terms if term.text not in ("debt", "bonds", "bond")]
        statement.object = Subject((*kept, term_for(implied)), statement.object.phrases)


def _is_wider_total(statement: Statement) -> bool:
    """ "Out of a $9 million budget" is the whole, and not the subject of the figure before."""
    clause = statement.clause
    is_budget = bool(
        first(clause.noun_phrase, "stage.noun.authorized", "basis")
        or first(clause.leading, "stage.noun.authorized")
    )
    opens_with_of = clause.units[0].text in ("of", "out of", "from", "in") or bool(
        first(clause.head, "agency") and is_budget
    )
    says_whole = (
        bool(first([*clause.leading, *clause.noun_phrase], "whole")) and statement.movement.role is Role.LEVEL
    )
    return says_whole or (is_budget and opens_with_of and statement.movement.role is Role.LEVEL)


def _share_forward(previous: Statement, statement: Statement) -> None:
    clause = statement.clause
    has_head = bool(statement.topic.terms) and not statement.topic.refers_back
    is_part = clause.piece.opener.has("including")
    is_wider = _is_wider_total(statement)
    names_own = (
        bool(statement.object.terms and not statement.object.refers_back) or statement.recipient is not None
    )
    if (
        is_wider
        and clause.piece.linked
        and not previous.object.terms
        and names_own
        and not first(clause.noun_phrase, *CONTENT)
    ):
        # "Spent $5 million of its $90 million budget on police"
        previous.object, statement.object, names_own = statement.object, Subject(), False
    elif is_part:
        statement.topic = joined(previous.subject, statement.topic)
    elif not has_head and not (
        is_wider
        and first(clause.units, "agency")
        and not first(clause.units, "pronoun")
        and statement.agency
        and statement.agency.kind is not MentionKind.PRONOUN
    ):
        if not (names_own and not clause.has("acts") and not previous.object.terms):
            statement.topic = previous.topic
        if not names_own and not is_wider:
            statement.object, statement.recipient = previous.object, previous.recipient
    elif not names_own and previous.topic.terms and not is_wider:
        statement.object = previous.object
    if (
        statement.stage_words is None
        and not names_no_stage(clause)
        and statement.kind not in (FigureKind.DEBT, FigureKind.BALANCE)
    ):
        statement.stage, statement.stage_words = previous.stage, previous.stage_words
        statement.payer = statement.payer or previous.payer
    if (not has_head and not clause.has("acts")) or (
        statement.movement.role in (Role.START, Role.END, Role.CHANGE) and not has_head
    ):
        is_restated = statement.movement.role is not Role.LEVEL or clause.piece.opener.has("conjunction")
        statement.kind = statement.kind or (
            previous.kind if is_restated and previous.kind is not FigureKind.ZERO else None
        )
        statement.basis = statement.basis or previous.basis
    statement.about_money |= previous.about_money and not has_head and not names_own
    if not statement.periods and _differ(previous, statement):
        statement.periods = previous.periods[:1] if previous.movement.role is not Role.START else []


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


def _share_backward(statement: Statement, following: Statement) -> None:
    clause, later = statement.clause, following.clause
    is_bare = not statement.object.terms and not statement.recipient and not statement.topic.terms
    is_one_phrase = later.piece.linked or (
        not first(later.head, "agency", *CONTENT) and not later.piece.opener.has("including")
    )
    is_one_phrase |= bool(
        following.agency
        and following.agency is statement.agency
        and statement.stage is not following.stage
        and Stage.RECEIVED not in (statement.stage, following.stage)
    )
    opposed = {statement.stage, following.stage} == {Stage.RECEIVED, Stage.DISBURSED}
    says_whole = bool(first(clause.units, "whole")) or bool(
        first(clause.noun_phrase, "stage.noun.authorized") and not later.piece.linked
    )
    keeps_object = _is_wider_total(following) and not later.piece.linked
    if (
        is_bare
        and is_one_phrase
        and not (opposed or says_whole or keeps_object or statement.whole[1:])
        and not later.piece.opener.has("comma", "dash", "relative")
    ) or (is_bare and later.piece.opener.text == "or"):
        statement.object, statement.recipient = following.object, following.recipient
    if statement.stage_words is None and not clause.has("acts") and following.stage_words:
        statement.stage, statement.stage_words = following.stage, following.stage_words
    statement.agency = statement.agency or following.agency
    statement.about_money |= following.about_money and later.piece.linked
    roles = (statement.movement.role, following.movement.role)
    if set(roles) in ({Role.START, Role.END}, {Role.START, Role.LEVEL}):
        start, end = (statement, following) if roles[0] is Role.START else (following, statement)
        _deal_ends(start, end)
    elif not statement.periods and _differ(statement, following):
        statement.periods = following.periods[:1]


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
