"""One quantity and the words that belong with it."""

from dataclasses import dataclass, field

from grading.claims.reading.pieces import Piece
from grading.claims.reading.units import Unit, before, first

CONTENT = ("word", "topic", "name", "optional", "money")


@dataclass(eq=False, slots=True)
class Clause:
    piece: Piece
    # The quantity, or the word of direction when there is none.
    anchor: Unit
    # The statement in order, with its grammatical subject if a comma had parted them.
    units: list[Unit]
    # What follows "than" or "compared with".
    against: list[Unit] = field(default_factory=list)
    # Phrases set off by commas that narrow the subject: "On police, …".
    narrowing: list[Unit] = field(default_factory=list)
    # Other pieces, which may give a period, an agency or a basis.
    around: list[Unit] = field(default_factory=list)
    # Who is said to have said it.
    source: list[Unit] = field(default_factory=list)

    @property
    def position(self) -> int:
        return self.units.index(self.anchor)

    @property
    def leading(self) -> list[Unit]:
        return self.units[: self.position]

    @property
    def trailing(self) -> list[Unit]:
        return self.units[self.position + 1 :]

    @property
    def verb(self) -> Unit | None:
        """The verb that governs the quantity: the nearest before it, or else the first after it."""
        if self.anchor.has("acts"):
            return self.anchor
        # In "the $5 million it spent" and "has $5 million budgeted", the later verb is the amount's own.
        later = first(self.trailing, "acts")
        earlier = first(self.leading[::-1], "acts")
        if earlier and later and later.has("stage.verb") and not earlier.has("stage.verb", "direction.verb"):
            return later if later.is_past else earlier
        return earlier or later

    @property
    def head(self) -> list[Unit]:
        """The grammatical subject."""
        verb = first(self.units, "acts", "auxiliary", "multiple")
        return self.units[: self.units.index(verb)] if verb else self.leading if not self.piece.linked else []

    @property
    def lead(self) -> Unit:
        """The word that brings the quantity in: "from", "to", "by", a verb."""
        return before(self.units, self.position, "filler", "whole", "determiner", "rate")

    @property
    def noun_phrase(self) -> list[Unit]:
        """The nouns that the quantity describes: "police budget" in "a $5 million police budget"."""
        phrase = []
        for unit in self.trailing:
            if unit.has(
                "preposition", "acts", "auxiliary", "that", "conjunction", "than", "pronoun", "determiner"
            ):
                break
            phrase.append(unit)
        return phrase

    def has(self, *tags: str) -> bool:
        return first(self.units, *tags) is not None
