"""Reads the parts that a clause's own words give."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from grading.claims.reading.clauses import CONTENT, Clause
from grading.claims.reading.figures import Movement, Role, find_kind, find_movement
from grading.claims.reading.parties import find_parties, mention_of
from grading.claims.reading.periods import is_year
from grading.claims.reading.pieces import names_money
from grading.claims.reading.results import (
    AgencyMention,
    Basis,
    FigureKind,
    Period,
    PeriodKind,
    SentenceType,
    Span,
    Subject,
)
from grading.claims.reading.stages import find_basis, find_stage_cue, stage_cue, stage_in
from grading.claims.reading.stance import clause_type
from grading.claims.reading.subjects import find_subject, joined, term_for, without_purpose
from grading.claims.reading.tokens import Sentence
from grading.claims.reading.units import Unit, after, first, values
from ledgers.vocabulary import Stage


@dataclass(eq=False, slots=True)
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


def _whole_of(clause: Clause) -> list[Unit]:
    """ "Its budget" in "spent 40% of its budget on police"."""
    whole: list[Unit] = []
    for unit in clause.trailing:
        is_spending_verb = (
            unit.has("acts")
            and first(whole, "agency", "pronoun")
            and not first(whole, "acts", "basis")
            and not stage_cue(whole)
        )
        ends_it = unit.has("acts", "auxiliary") and not is_spending_verb
        ends_it |= (
            unit.text in ("on", "for", "to", "toward", "from", "in")
            and bool(first(clause.leading, "acts"))
            and not first(clause.head, *CONTENT)
        )
        # In "of the money it budgeted for parks", the parks are the whole's.
        if ends_it and not (unit.text == "for" and whole and whole[-1].has("stage.verb.authorized")):
            break
        whole.append(unit)
    return whole


def own_parts(sentence: Sentence, clause: Clause, previous: Statement | None) -> Statement:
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
        statement.stage = parties.stage if parties.stage and cue.has("acts") else stage_in(clause, cue)
        statement.stage_words = sentence.span(cue.start, cue.end)
    statement.whole = _whole_of(clause) if movement.role is Role.SHARE else []
    statement.basis = find_basis([*clause.units, *clause.narrowing, *clause.around])
    statement.periods = _periods(clause)
    _read_subject(sentence, statement)
    # Whoever "gets" money, in the present, may have it in a budget or a contract.
    if _is_allowance(statement) or (statement.recipient and cue and cue.text in ("gets", "get", "getting")):
        statement.stage = None
    if parties.is_bystander:
        statement.kind = FigureKind.OTHER
    statement.about_money = _is_about_money(statement)
    return statement


def _is_about_money(statement: Statement) -> bool:
    """Anything can be "received", so that stage needs another sign."""
    clause, verb = statement.clause, statement.clause.verb
    own_words = [*clause.units, *clause.narrowing]
    if statement.stage and statement.stage is not Stage.RECEIVED:
        return True
    if first(clause.trailing[:2], "kind.harm"):
        return False
    costs_it = (
        verb and verb.text.startswith("cost") and after(clause.units, clause.units.index(verb)).has("agency")
    )
    is_against_spending = first(clause.against, "stage.verb.disbursed", "stage.verb.authorized", "stage.noun")
    return names_money(own_words) or bool(costs_it or is_against_spending)


def _is_allowance(statement: Statement) -> bool:
    """What a department "got" is its share of the budget, and not revenue."""
    clause, verb = statement.clause, statement.clause.verb
    is_given = any(one.text == "from" and other.has("agency") for one, other in pairwise(clause.trailing))
    is_revenue = statement.object.terms or clause.has("stage.noun.received", "money")
    return (
        statement.stage is Stage.RECEIVED
        and bool(verb and verb.text.startswith(("get", "got", "receiv")))
        and bool(statement.topic.terms)
        and not (statement.payer or statement.recipient)
        and (not is_revenue or (is_given and not first(clause.head, "agency")))
    )


def _is_bare(statement: Statement) -> bool:
    return not (statement.subject.terms or statement.recipient)


def _is_so_far(period: Period) -> bool:
    return period.kind is PeriodKind.AS_OF and period.span.text.lower().endswith(("far", "date"))


def _periods(clause: Clause) -> list[Period]:
    own = values(clause.units, Period)
    if len(own) == 2 and (year := next(filter(is_year, own), None)) and any(map(_is_so_far, own)):
        return [replace(year, partial=True)]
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
        if unit.has("kind.overrun") or (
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
    elif verb and verb.has("transfer.repaying") and (clause.has("kind.debt") or _is_bare(statement)):
        implied = "principal"
    if implied:
        kept = [term for term in statement.object.terms if term.text not in ("debt", "bonds", "bond")]
        statement.object = Subject((*kept, term_for(implied)), statement.object.phrases)
