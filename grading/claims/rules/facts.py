"""What the rules are given, and what they find."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction

from grading.claims.reading.results import Hedge
from grading.claims.rules.catalogue import LOOSE, RULES, Grade, worst
from ledgers import money
from ledgers.vocabulary import Stage

# A reported zero is infinitely far from any other figure.
Distance = Fraction | float
INFINITE = float("inf")

STAGE_WORDS = {
    Stage.AUTHORIZED: "budgeted",
    Stage.OBLIGATED: "committed",
    Stage.DISBURSED: "spent",
    Stage.RECEIVED: "received",
    None: "on record",
}


def distance(claimed: Fraction, record: Fraction) -> Distance:
    if record == 0:
        return Fraction(0) if claimed == 0 else INFINITE
    return abs(claimed - record) / abs(record)


def percent(fraction: Distance) -> str:
    return f"{float(fraction) * 100:,.1f}%"


@dataclass(frozen=True, slots=True)
class Figure:
    """A claimed amount in cents, or a claimed share in points."""

    value: Fraction
    hedge: Hedge = Hedge.EXACT
    high: Fraction | None = None
    stage: Stage | None = None
    is_share: bool = False
    # Debt, a surplus and their like are what they are at no one stage.
    needs_stage: bool = True

    @property
    def top(self) -> Fraction:
        return self.value if self.high is None else self.high

    def gap(self, record: Fraction) -> Distance:
        """How far the figure stands from the record, hedges aside."""
        return distance(min(max(record, self.value), self.top), record)

    def bounds(self, record: Fraction) -> bool:
        """Whether it is a bound that the record keeps."""
        if self.hedge is Hedge.MORE_THAN:
            return record >= self.value
        return self.hedge is Hedge.LESS_THAN and record <= self.value

    def off(self, record: Fraction) -> Distance:
        """The gap, which a hedge closes when it is within 10%."""
        gap = self.gap(record)
        is_hedged = self.hedge is Hedge.ABOUT or self.bounds(record)
        # "2 percent" is a fair way to say 1.6.
        is_rounded = self.is_share and self.value.denominator == 1 and self.value > 0
        if is_rounded and gap > LOOSE and abs(self.value - record) <= Fraction(1, 2):
            return LOOSE
        return Fraction(0) if is_hedged and gap <= LOOSE else gap

    def show(self, value: Fraction) -> str:
        return f"{float(value):,.1f}%" if self.is_share else money.exact(round(value))


@dataclass(frozen=True, slots=True)
class Entry:
    """The record at one stage."""

    value: Fraction
    lines: int = 1
    # How it was worked out, where no line or plain sum states it.
    step: str = ""

    @property
    def is_one_line(self) -> bool:
        return self.lines == 1 and not self.step


@dataclass(frozen=True, slots=True)
class Limits:
    """What the records cannot show. Each reason is a sentence."""

    # They may hold less than the words mean, or more.
    short: str = ""
    over: str = ""
    # They may not be what the words mean: they can bear a claim out, and never count against it.
    doubt: str = ""
    # They support nothing, either way.
    unusable: str = ""
    survey: bool = False
    # What is authorized is another government's allocation to the agency.
    allocation: bool = False
    # The words narrow the scope, so money in and money out are different things.
    narrowed: bool = False


@dataclass(frozen=True, slots=True)
class Evidence:
    entries: Mapping[Stage | None, Entry]
    limits: Limits = field(default_factory=Limits)


class Footing(Enum):
    """How well placed a reading is to judge the claim."""

    FIRM = auto()
    # It holds other stages only.
    OTHER_STAGE = auto()
    # It has no bearing, and gives way to any reading that has.
    NONE = auto()


@dataclass(frozen=True, slots=True)
class Ruling:
    code: str
    grade: Grade
    explanation: str


@dataclass(frozen=True, slots=True)
class Finding:
    rulings: tuple[Ruling, ...]
    # The stages whose records it rests on. The first is the one that the claim was measured against.
    stages: tuple[Stage | None, ...] = ()
    distance: Distance = INFINITE
    footing: Footing = Footing.FIRM

    @property
    def grade(self) -> Grade:
        return worst(ruling.grade for ruling in self.rulings)

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(ruling.code for ruling in self.rulings)


def fired(code: str, explanation: str, *stages: Stage | None, distance: Distance = INFINITE) -> Finding:
    return Finding((Ruling(code, RULES[code].grades[0], explanation),), stages, distance)
