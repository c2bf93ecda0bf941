"""Cuts a sentence's units at its commas and joining words, into pieces that hold at most one quantity."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from grading.claims.reading.lexicon import tags_of
from grading.claims.reading.units import NOTHING, QUANTITY, Unit, after, at, before, first

_MONEY_WORDS = (
    "stage.noun",
    "money",
    "kind.debt",
    "kind.deficit",
    "kind.surplus",
    "kind.balance",
    "amount",
    "basis.general_fund",
)
_MONEY_VERBS = ("stage.verb.disbursed", "stage.verb.authorized")
_OPENERS = ("break", "contrast", "subordinator", "relative", "versus", "attribution.source", "condition")


def names_money(units: Sequence[Unit]) -> bool:
    """ "Liability payouts" is one topic, which ends in a word for money."""
    endings = (tags_of(unit.text.rpartition(" ")[2]) for unit in units if unit.has("topic"))
    return bool(first(units, *_MONEY_WORDS)) or any("stage.noun" in tags for tags in endings)


@dataclass(eq=False, slots=True)
class Piece:
    # The word that led into it, or else the punctuation.
    opener: Unit = field(default_factory=lambda: NOTHING)
    units: list[Unit] = field(default_factory=list)
    # It runs straight on from the quantity before: "to $5 million", "of its $9 million budget".
    linked: bool = False
    # It says who said so.
    is_attribution: bool = False
    # It gives the cause of the piece before it or, failing that, after it.
    is_cause: bool = False

    def has(self, *tags: str) -> bool:
        return first(self.units, *tags) is not None

    @property
    def speaks_of_money(self) -> bool:
        return self.has(*_MONEY_VERBS) or names_money(self.units)

    @property
    def is_scene(self) -> bool:
        """It is grammatically beside the main statement."""
        return (
            self.is_attribution or self.is_cause or self.opener.has("subordinator", "relative", "condition")
        )


def cut_pieces(units: list[Unit]) -> list[Piece]:
    pieces = _at_openers(units)
    for splitter in (_at_attribution, _at_causing_verb, _at_conjunctions, _between_quantities):
        pieces = [part for piece in pieces for part in splitter(piece)]
    for index, piece in enumerate(pieces):
        if index and piece.opener.has("cause.before") and not pieces[index - 1].has(*QUANTITY):
            pieces[index - 1].is_cause = True
    return [piece for piece in pieces if piece.units]


def _opens_cause(units: list[Unit], index: int) -> bool:
    unit = units[index]
    if not unit.has("cause.after") or before(units, index, "adverb", "filler").has("negation"):
        return False
    # "Damage caused by floods" describes the damage, and gives no cause for the money.
    describes = unit.text.endswith((" by", " from")) and at(units, index - 1).has("word", "topic", "name")
    return not describes


def _at_openers(units: list[Unit]) -> list[Piece]:
    pieces = [Piece()]
    for index, unit in enumerate(units):
        is_cause = _opens_cause(units, index)
        opens = unit.has(*_OPENERS) and not (
            unit.text in ("yet", "so", "like")
            and at(units, index - 1).has("auxiliary", "negation", "prediction")
        )
        opens |= unit.has("including") and (not pieces[-1].units or unit.text == "including")
        opens |= unit.has("cause.before") and not pieces[-1].units and not unit.has("direction.verb")
        if not (opens or is_cause):
            pieces[-1].units.append(unit)
        elif pieces[-1].units or not unit.has("break") or pieces[-1].opener is NOTHING:
            pieces.append(Piece(unit, is_attribution=unit.has("attribution.source"), is_cause=is_cause))
    return [piece for piece in pieces if piece.units]


def _at_attribution(piece: Piece) -> list[Piece]:
    """Parts "officials said" from what they said."""
    for index, unit in enumerate(piece.units):
        if unit.has(*QUANTITY):
            break
        if not unit.has("attribution.verb"):
            continue
        rest = piece.units[index + 1 :]
        rest = rest[1:] if rest and rest[0].has("that") else rest
        if not first(rest, *QUANTITY, "direction.verb", "direction.comparative", "stage.verb"):
            piece.is_attribution = True
            break
        # In "the budget shows $5 million for parks" nothing is left of a statement without the source.
        if first(rest[1:], "acts", "auxiliary"):
            source = Piece(piece.opener, piece.units[: index + 1], is_attribution=True)
            return [source, *_at_attribution(Piece(NOTHING, rest))]
    return [piece]


def _at_causing_verb(piece: Piece) -> list[Piece]:
    """Parts "the strike" from "drove spending up"."""
    verb = first(piece.units[1:], "cause.before")
    if not verb or before(piece.units, piece.units.index(verb)).has("determiner", "preposition", "negation"):
        return [piece]
    index = piece.units.index(verb)
    cause = Piece(piece.opener, piece.units[:index], is_cause=True)
    effect = Piece(verb, piece.units[index + (not verb.has("direction.verb")) :])
    names_a_cause = cause.has("word", "topic", "name", "stage.noun", "money", "direction.noun")
    if (
        effect.has(*QUANTITY, "direction.verb", "direction.noun", "stage.verb", "kind")
        and effect.speaks_of_money
        and names_a_cause
    ):
        return [cause, effect]
    return [piece]


def _starts_statement(units: list[Unit], index: int, start: int) -> bool:
    """Whether the "and" at `index` joins two statements, and not two nouns."""
    earlier = units[start:index]
    later = after(units, index, "filler", "adverb")
    if not first(earlier, *QUANTITY, "acts", "auxiliary"):
        return False
    if later.has(
        "acts", "auxiliary", "negation", "prediction", "pronoun", "amount", "proportion"
    ) or later.text in ("it", "they"):
        return True
    rest = units[index + 1 :]
    verb = first(rest, "acts", "auxiliary", "prediction", *QUANTITY)
    if not verb or not first(earlier, *QUANTITY):
        return False
    if verb.has("auxiliary", "acts") and not first(earlier, "acts", "auxiliary"):
        return False
    between = rest[: rest.index(verb)]
    return later.has("determiner", "agency") or not first(between, "conjunction", "that", "preposition")


def _at_conjunctions(piece: Piece) -> list[Piece]:
    parts: list[Piece] = []
    start, opener = 0, piece.opener
    for index, unit in enumerate(piece.units):
        if unit.has("conjunction") and (index == 0 or _starts_statement(piece.units, index, start)):
            if index:
                parts.append(
                    Piece(
                        opener,
                        piece.units[start:index],
                        False,
                        piece.is_attribution,
                        piece.is_cause and not parts,
                    )
                )
            opener, start = unit, index + 1
    is_first = not parts
    return [
        *parts,
        Piece(
            opener, piece.units[start:], False, piece.is_attribution and is_first, piece.is_cause and is_first
        ),
    ]


def _is_named_sum(units: list[Unit]) -> bool:
    return units[0].text in ("a", "an") and units[-1].has("stage.noun", "whole")


def _between_quantities(piece: Piece) -> list[Piece]:
    places = [index for index, unit in enumerate(piece.units) if unit.has(*QUANTITY)]
    cuts = [0]
    for earlier, later in pairwise(places):
        gap = range(earlier + 1, later)
        verbs = [
            index
            for index in gap
            if piece.units[index].has("that", "than") or piece.units[index].text.startswith("to ")
        ]
        verbs += [
            index
            for index in gap
            if piece.units[index].has("acts") and at(piece.units, index + 1).text not in ("for", "on")
        ]
        leads = [index for index in gap if piece.units[index].has("preposition", "conjunction")]
        # "Against a budget of $3 million" is one phrase.
        if len(leads) > 1 and (
            leads[-1] - leads[-2] == 1
            or (piece.units[leads[-1]].text == "of" and _is_named_sum(piece.units[leads[-2] + 1 : leads[-1]]))
        ):
            leads.pop()
        cuts.append(verbs[0] if verbs else leads[-1] if leads else earlier + 1 if len(gap) < 2 else later)
    if len(cuts) == 1:
        return [piece]
    return [
        Piece(
            NOTHING if start else piece.opener,
            piece.units[start:end],
            bool(start),
            False,
            piece.is_cause and not start,
        )
        for start, end in zip(cuts, [*cuts[1:], len(piece.units)], strict=True)
    ]
