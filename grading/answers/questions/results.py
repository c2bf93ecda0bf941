"""A question, sorted into its parts."""

from dataclasses import dataclass, field
from datetime import date

from grading.answers.concepts import Heads
from grading.claims.ledger.topics import Topic
from grading.claims.reading.results import AgencyMention, Amount, FigureKind, Period, Subject
from ledgers.vocabulary import AgencyType, Stage


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of government: "park districts"."""

    name: str
    # Each type with its subtype, which may be empty.
    types: tuple[tuple[AgencyType, str], ...]
    # "village": any municipality is loosely a city, but this is said only of those that are one.
    form: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    text: str
    today: date
    # The names of the lists in cues.toml that its words are in, and the cues that its grammar gives.
    cues: frozenset[str]
    named: tuple[AgencyMention, ...]
    # "the city", "the library"
    unnamed: tuple[AgencyMention, ...]
    periods: tuple[Period, ...]
    topic: Topic
    figure: FigureKind = FigureKind.LEVEL
    per: Heads | None = None
    # What a share is of. No terms means the total.
    whole: Subject = field(default_factory=Subject)
    # A second subject, in "more on police than on fire".
    rival: Subject | None = None
    # Two or more that are set side by side, in "more than it takes in". Otherwise none.
    stages: tuple[Stage, ...] = ()
    # For a group.
    kind: Kind | None = None
    state: str = ""
    # The fewest and the most that its members may have.
    residents: tuple[int | None, int | None] = (None, None)
    # The 5 of "top 5".
    count: int | None = None
    # "more than $100 million"
    amount: Amount | None = None
    letters: tuple[str, ...] = ()
    # Capitalised words that name no government we know.
    strange_names: tuple[str, ...] = ()
    # Why no sum of money can answer it.
    obstacle: str = ""

    def has(self, *cues: str) -> bool:
        return not self.cues.isdisjoint(cues)
