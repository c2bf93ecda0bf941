"""Tells a statement of fact from a forecast, a denial, an opinion, an anecdote or a question."""

from collections.abc import Sequence

from grading.claims.reading.clauses import Clause
from grading.claims.reading.parties import mention_of
from grading.claims.reading.pieces import Piece
from grading.claims.reading.results import Amount, MentionKind, Period, SentenceType
from grading.claims.reading.units import Unit, first, values

# A person's own money is seldom more.
_MOST_PERSONAL_CENTS = 100_000_00


def _governing(clause: Clause) -> list[Unit]:
    """The words up to the quantity, its nouns and its verb. What comes later cannot unsay it."""
    verb = clause.verb
    end = clause.position + len(clause.noun_phrase)
    if verb and verb in clause.trailing and not first(clause.leading, "acts"):
        end = max(end, clause.units.index(verb))
    elif not verb and not first(clause.leading, "auxiliary"):
        end = len(clause.units)
    return [clause.piece.opener, *clause.units[: end + 1]]


def clause_type(clause: Clause, earlier: SentenceType | None) -> SentenceType:
    """`earlier` is the type of the clause before, which one with no tense of its own shares."""
    words, verb = _governing(clause), clause.verb
    amounts = values([clause.anchor], Amount)
    is_zero = bool(amounts) and amounts[0].cents == 0
    is_done = bool(verb and verb.is_past and verb.has("stage.verb", "direction.verb"))
    if _is_anecdote(clause, amounts):
        return SentenceType.ANECDOTE
    if (
        first(clause.source, "denial")
        or first(words, "denial")
        or clause.piece.opener.text in ("instead of", "rather than")
    ):
        return SentenceType.DENIAL
    if first(words, "negation") and not is_zero:
        return SentenceType.DENIAL
    if (
        not is_done
        and any(_is_ahead(period) for period in values(clause.units, Period))
        and clause.has("stage.verb.disbursed", "stage.verb.received")
    ):
        return SentenceType.PREDICTION
    if any(unit.text in ("should", "ought to", "must") for unit in words):
        return SentenceType.OPINION
    if first(words, "prediction", "condition") or (first(clause.around, "prediction") and not is_done):
        return SentenceType.PREDICTION
    if (
        first([*clause.units, *clause.around], "opinion")
        and not is_done
        and not (verb and verb.has("stage.verb") and verb in clause.leading)
    ):
        return SentenceType.OPINION
    has_tense = bool(first(clause.units, "auxiliary")) or bool(
        verb and (verb.is_past or verb.text.split()[0].endswith("s"))
    )
    is_own_statement = has_tense or (
        earlier is SentenceType.DENIAL
        and not clause.piece.linked
        and not clause.piece.opener.has("conjunction")
    )
    return (
        earlier
        if earlier and (not is_own_statement or (clause.piece.linked and not is_done))
        else SentenceType.FACTUAL
    )


def _is_ahead(period: Period) -> bool:
    return not {"next", "coming"}.isdisjoint(period.span.text.lower().split())


def _is_anecdote(clause: Clause, amounts: Sequence[Amount]) -> bool:
    if not amounts or (amounts[0].cents or 0) > _MOST_PERSONAL_CENTS:
        return False
    mentions = [mention_of(unit) for unit in clause.head if unit.has("agency")]
    if any(mention.kind is not MentionKind.PRONOUN for mention in mentions) and not first(
        clause.units, "anecdote", "pronoun.person"
    ):
        return False
    return bool(
        first([*clause.units, *clause.around, *clause.source], "anecdote")
        or first(clause.head, "pronoun.person")
    )


def sentence_type(pieces: Sequence[Piece]) -> SentenceType:
    """The type of a sentence that holds no figure."""
    units = [unit for piece in pieces for unit in (piece.opener, *piece.units)]
    for tag, kind in (
        ("opinion", SentenceType.OPINION),
        ("anecdote", SentenceType.ANECDOTE),
        ("prediction", SentenceType.PREDICTION),
        ("condition", SentenceType.PREDICTION),
        ("denial", SentenceType.DENIAL),
    ):
        if first(units, tag):
            return kind
    return SentenceType.FACTUAL
