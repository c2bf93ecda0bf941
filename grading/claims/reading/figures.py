"""Decides what a clause's quantity is: a level, a change, a share, a rate, a debt and so on."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile

from grading.claims.reading.clauses import CONTENT, Clause
from grading.claims.reading.proportions import Multiple
from grading.claims.reading.results import Amount, Direction, FigureKind
from grading.claims.reading.units import Unit, after, at, first, values
from grading.claims.reading.vocabulary import word_file

# No household's bill or one person's pay is larger.
_MOST_HOUSEHOLD_CENTS = 1_000_000_00
_MOVES = ("direction.verb", "direction.noun", "direction.comparative", "direction.superlative")
_PASSES = ("exceed", "surpass", "blew", "blow", "oversho")
_KINDS = ("overrun", "unspent", "deficit", "surplus", "savings", "debt", "balance")


class Role(Enum):
    LEVEL = auto()
    # The two ends of "from $4 million to $5 million".
    START = auto()
    END = auto()
    CHANGE = auto()
    SHARE = auto()
    # A percentage of something that is not said: "a 3% raise".
    OTHER = auto()


@dataclass(frozen=True, slots=True)
class Movement:
    role: Role
    direction: Direction | None = None


def direction_of(unit: Unit | None) -> Direction | None:
    name = unit and next(filter(None, map(unit.under, _MOVES)), "")
    return Direction(name) if name else None


def find_movement(clause: Clause, carried: Direction | None) -> Movement:
    """`carried` is the direction of the clause that this one runs on from."""
    anchor, lead, opener = clause.anchor, clause.lead, clause.piece.opener
    if not anchor.has("amount", "proportion"):
        if isinstance(anchor.value, Multiple):
            return Movement(Role.CHANGE, Direction.UP if anchor.value.ratio > 1 else Direction.DOWN)
        return Movement(Role.CHANGE, direction_of(anchor))
    following = after(clause.trailing, -1, "rate")
    mover = first(clause.leading[::-1], "acts", "direction.noun")
    direction = direction_of(mover) if mover else carried
    if anchor.has("proportion") and (
        anchor.has("as") or following.has("than") or "what" in [unit.text for unit in clause.against[:2]]
    ):
        return Movement(Role.CHANGE)
    if anchor.has("proportion") and _is_share(clause, following) and lead.text != "by":
        return Movement(Role.SHARE)
    if named := _change_named_after(clause):
        return Movement(Role.CHANGE, direction_of(named))
    level = Role.LEVEL if anchor.has("amount") else Role.OTHER
    if opener.has("versus") and not mover:
        moved = {"up from": Direction.UP, "down from": Direction.DOWN}.get(opener.text)
        return Movement(Role.START if anchor.has("amount") else Role.OTHER, moved)
    goes = bool(mover and mover.text.startswith(("go", "went")))
    is_of_total = _describes_a_total(clause)
    if lead.text in ("from", "to") and (direction or goes) and not is_of_total:
        return Movement(
            level if level is Role.OTHER else Role.START if lead.text == "from" else Role.END, direction
        )
    if (
        direction
        and direction is not Direction.FLAT
        and not is_of_total
        and _is_size_of_change(clause, mover)
    ):
        return Movement(Role.CHANGE, direction)
    if any(unit.text in ("additional", "extra") for unit in [*clause.leading[-2:], *clause.trailing[:2]]):
        return Movement(Role.CHANGE, Direction.UP)
    return Movement(level)


def _describes_a_total(clause: Clause) -> bool:
    """ "Its $3 million budget" gives the budget's size, whatever the verb does to it."""
    is_owned = any(
        unit.has("determiner") or unit.text in ("its", "their", "our") for unit in clause.leading[-2:]
    )
    return is_owned and bool(first(clause.noun_phrase, "stage.noun"))


def _is_share(clause: Clause, following: Unit) -> bool:
    if following.text in ("of", "out of") or following.has("determiner", "agency"):
        return True
    if clause.piece.opener.text.startswith("of ") and clause.has("stage.verb"):
        return True
    by_nature = "dollar" in clause.anchor.text or "every" in clause.anchor.text
    return by_nature or any(unit.text == "share" for unit in clause.units)


def _change_named_after(clause: Clause) -> Unit | None:
    """The last word of "$2 million more", "a 5% budget increase" or "$2 million in cuts"."""
    trailing = [unit for unit in clause.trailing if not unit.has("rate")]
    if trailing and trailing[0].has("direction.comparative"):
        return trailing[0]
    phrase = (
        trailing[1:4] if trailing and trailing[0].text in ("in", "of", "worth of") else clause.noun_phrase
    )
    for unit in phrase:
        if unit.has("direction.noun"):
            return unit
        if unit.has("preposition"):
            break
    verb = clause.verb
    return (
        verb
        if verb
        and verb in clause.trailing
        and verb.has("direction.verb")
        and first(clause.trailing, "auxiliary")
        else None
    )


def _is_size_of_change(clause: Clause, mover: Unit | None) -> bool:
    lead = clause.lead
    if lead.text == "by" or lead is mover:
        # "Climbed past $5 million" is a level.
        return not clause.anchor.text.startswith(("past", "above", "beyond", "below", "under"))
    if mover and mover.has("direction.noun"):
        return lead.text == "of" or lead.has("auxiliary")
    return mover is not None and not lead.has("preposition")


def _near(clause: Clause) -> list[Unit]:
    """The words that say what the amount is, as against what it was for."""
    near = list(clause.leading)
    for unit in clause.trailing:
        if unit.text in ("on", "for", "to", "toward", "from", "at") or unit.text.startswith("to "):
            break
        near.append(unit)
    return near


def find_kind(clause: Clause) -> FigureKind | None:
    """The kind that the clause's own words name."""
    near = _near(clause)
    amounts = values([clause.anchor], Amount)
    is_small = not amounts or (amounts[0].cents or 0) < _MOST_HOUSEHOLD_CENTS
    units = [*clause.units, *clause.around]
    if first(units, "rate.household") or (
        is_small and (first(near, "kind.household") or _is_one_earner(clause))
    ):
        return FigureKind.HOUSEHOLD
    if amounts and (gap := _gap_to_budget(clause)):
        return gap
    if amounts and clause.lead.text == "leaving" and not (clause.head or clause.has("kind")):
        return FigureKind.UNSPENT
    if first(clause.noun_phrase, "stage.noun.authorized") and _describes_a_total(clause):
        units = near = clause.noun_phrase
    rates = [
        FigureKind(name)
        for name in ("per_resident", "per_pupil", "other_rate")
        if first(units, f"rate.{name}")
    ]
    if _is_other_rate(clause):
        rates.append(FigureKind.OTHER_RATE)
    verb = clause.verb
    moves_money = bool(verb and verb.has("stage.verb") and not verb.has("kind", "stage.verb.approved"))
    for name in _KINDS:
        applies = name in ("overrun", "unspent", "savings") or not moves_money
        if name == "debt" and any(
            unit.text.startswith(("interest", "principal", "payment")) for unit in clause.units
        ):
            continue
        if applies and first(units if name in ("overrun", "unspent") else near, f"kind.{name}"):
            # Debt per resident is neither the debt nor spending per resident.
            return FigureKind.OTHER_RATE if rates else FigureKind(name)
    if rates:
        return rates[0]
    if amounts and amounts[0].cents == 0:
        return FigureKind.ZERO
    # What spending differs "by" is never the spending itself.
    if (
        amounts
        and clause.lead.text == "by"
        and moves_money
        and first(clause.leading, "stage.noun.authorized")
    ):
        return FigureKind.OVERRUN if verb and verb.text.endswith("through") else FigureKind.OTHER
    if amounts and (first(near, "kind.other") or _has_strange_verb(clause)):
        return FigureKind.OTHER
    return FigureKind.PER_YEAR if first(units, "rate.per_year") else None


def _gap_to_budget(clause: Clause) -> FigureKind | None:
    """ "Went $5 over its overtime budget", "exceeded the budget by $5", "blew through its budget by $5"."""
    side = after(clause.trailing, -1).text
    # What a department "gets under the budget" is its share of it.
    is_share = side == "under" and bool(clause.verb and clause.verb.has("transfer", "stage.verb.authorized"))
    if side in ("over", "above", "beyond", "under", "below") and not is_share:
        phrase = takewhile(lambda unit: not unit.has("preposition", "acts"), clause.trailing[1:])
        if first(list(phrase), "stage.noun.authorized"):
            return FigureKind.UNSPENT if side in ("under", "below") else FigureKind.OVERRUN
    verb = clause.verb
    is_passed = bool(verb and (verb.text.endswith("through") or verb.text.startswith(_PASSES)))
    has_budget = first([*clause.leading, *clause.against], "stage.noun.authorized")
    is_spending = not first(clause.head, "stage.noun.authorized", "stage.noun.received")
    return (
        FigureKind.OVERRUN if clause.lead.text == "by" and is_passed and has_budget and is_spending else None
    )


def _is_one_earner(clause: Clause) -> bool:
    earners = word_file("figures")["earners"]
    is_paid = bool(clause.verb and clause.verb.has("transfer.getting", "transfer.giving"))
    is_earner = any(unit.text.rpartition(" ")[2] in earners for unit in clause.head[-1:])
    return is_paid and is_earner and (clause.has("auxiliary") or clause.has("transfer.getting"))


def _has_strange_verb(clause: Clause) -> bool:
    """What was "forfeited" or "questioned" is not what was spent, and no list can hold every such verb."""
    lead = clause.lead
    return lead.has("acts") and (lead.has("word") or lead.text in ("took", "taken", "takes"))


def _is_other_rate(clause: Clause) -> bool:
    following = after(clause.trailing, -1)
    # "Each branch spent", "the average station spent"
    opening = [unit for unit in clause.head if unit.text != "the"]
    if at(opening, 0).text in ("each", "every", "average", "typical") and first(opening, *CONTENT):
        return not first(opening, "stage.noun")
    if following.text in ("per", "each") or (
        following.text == "for" and after(clause.trailing, 0).text in ("each", "every")
    ):
        return True
    is_slashed = following.start == clause.anchor.end + 1 and following.text in (
        "month",
        "day",
        "week",
        "hour",
        "mo",
        "hr",
    )
    return is_slashed
