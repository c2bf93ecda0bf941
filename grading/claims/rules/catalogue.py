"""The grades and the twelve rules, declared once. The checker, its pages and the method page read these."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

# Every limit is inclusive.
CLOSE = Fraction(3, 100)
LOOSE = Fraction(10, 100)
RATIO_LIMIT = Fraction(15, 100)
CHANGE_LIMIT = Fraction(1, 4)
CHANGE_POINTS = 2
# A later stage may be this many times an earlier one before the earlier one can convict it.
BELIEVABLE = Fraction(3, 2)
# A survey line this many times larger or smaller than its neighbour is not trusted.
SUSPECT = 10


class Grade(StrEnum):
    ACCURATE = "accurate"
    COMPRESSED = "compressed"
    UNSUPPORTED = "unsupported"
    MISLEADING = "misleading"
    AMBIGUOUS = "ambiguous"
    NOT_GRADED = "not_graded"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]

    @property
    def holds(self) -> bool:
        return self in (Grade.ACCURATE, Grade.COMPRESSED)

    @property
    def severity(self) -> int:
        return _SEVERITY.index(self)


_MEANINGS = {
    Grade.ACCURATE: "The words fit the record.",
    Grade.COMPRESSED: "The record bears it out, but the words leave something out or round it loosely.",
    Grade.UNSUPPORTED: "We lack the record to check this. That does not make it false.",
    Grade.MISLEADING: "The words do not fit the record.",
    Grade.AMBIGUOUS: "It can be read in several ways, and they get different grades. Choose one.",
    Grade.NOT_GRADED: "This is not a statement of fact that a ledger could bear out.",
}
# An unsettled part outranks all but a part that is wrong however the rest is settled.
_SEVERITY = (
    *(Grade.NOT_GRADED, Grade.ACCURATE, Grade.COMPRESSED),
    *(Grade.UNSUPPORTED, Grade.AMBIGUOUS, Grade.MISLEADING),
)


def worst(grades: Iterable[Grade]) -> Grade:
    return max(grades, key=_SEVERITY.index, default=Grade.NOT_GRADED)


@dataclass(frozen=True, slots=True)
class Rule:
    code: str
    name: str
    # R6 alone can give either of two.
    grades: tuple[Grade, ...]
    description: str


RULES = {
    rule.code: rule
    for rule in (
        Rule(
            "R1",
            "No record",
            (Grade.UNSUPPORTED,),
            "We know the agency, but hold nothing on this subject and period, or too little to judge by.",
        ),
        Rule(
            "R2",
            "Wrong stage",
            (Grade.MISLEADING,),
            "The amount is more than 10% from the record at the stage named, yet within 10% of another "
            "stage. Where we hold nothing at the stage named, it must be within 3% of the other.",
        ),
        Rule(
            "R3",
            "Wrong amount",
            (Grade.MISLEADING,),
            "The amount is more than 10% from the record at each stage that we hold.",
        ),
        Rule(
            "R4",
            "Wrong comparison",
            (Grade.MISLEADING,),
            "The change runs the other way; or a word like “doubled” is more than 15% from the true ratio; "
            "or a percent change is out by more than a quarter of the true change and by more than 2 points.",
        ),
        Rule(
            "R5",
            "Fits a total",
            (Grade.COMPRESSED,),
            "At the stage named, the amount is within 10% of a figure that we added up or worked out, "
            "which no single line of the record states.",
        ),
        Rule(
            "R6",
            "No stage named",
            (Grade.COMPRESSED, Grade.MISLEADING),
            "The words do not say whether the money was budgeted, promised, paid or received. Compressed "
            "if the amount is within 10% of some stage; otherwise Misleading, together with R3.",
        ),
        Rule(
            "R7",
            "Fits a line",
            (Grade.ACCURATE,),
            "At the stage named, the amount is within 3% of a single line of the record.",
        ),
        Rule("R8", "Comparison holds", (Grade.ACCURATE,), "R4 finds no fault with the comparison."),
        Rule(
            "R9",
            "Cannot compare",
            (Grade.UNSUPPORTED,),
            "A comparison needs two whole, dated figures, and we lack at least one.",
        ),
        Rule(
            "R10",
            "Cause not on record",
            (Grade.MISLEADING,),
            "The words give a cause, and no reviewed document records one for that agency, subject and "
            "period. The cause may be true; a ledger cannot show it.",
        ),
        Rule(
            "R11",
            "Outside the ledger",
            (Grade.UNSUPPORTED,),
            "We know no such agency, or can read no amount, or the claim is not about public money.",
        ),
        Rule(
            "R12",
            "Loose",
            (Grade.COMPRESSED,),
            "At the stage named, the amount is between 3% and 10% from a single line; or it is a bound, "
            "such as “more than”, that is true but far from the record.",
        ),
    )
}

# The cases in which R1 takes the place of a Misleading grade.
CANNOT_CONVICT = (
    "We hold only part of the period or of the money, and the claim is above our sum.",
    "We hold nothing at the stage named, no other stage is within 3%, and the claim is believable: up to "
    "1.5 times an earlier stage, or at least two thirds of a later one.",
    "The record is another government's allocation, and the claim says that the money arrived.",
    "The only record is a survey, which recodes the books, and the claim names another stage or none.",
    "The survey has no line for the subject, or its lines are mostly imputed, or they differ tenfold from "
    "its nearest other year or from the agency's own ledger. Such lines support nothing either.",
    "The words only brush the ledger's labels (a guessed abbreviation, or a word scattered through lines "
    "about other things), so the lines found may not be all that the ledger has on the subject.",
    "The claim gives no year and fits none on record: the year meant may be one that we lack.",
)
