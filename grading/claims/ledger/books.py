"""One government's records, as plain values."""

from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from grading.claims.results import NamedAgency
from ledgers.names import bare_name
from ledgers.periods import fiscal_year_of, year_ending
from ledgers.states import FICTIONAL, state_name
from ledgers.vocabulary import AgencyType, FilingKind, Layout, Measure, Stage


@dataclass(frozen=True, slots=True)
class Government:
    id: str
    name: str
    type: AgencyType
    state: str
    subtype: str = ""
    county: str = ""
    population: int | None = None
    # "06-30"; empty when no source gives it.
    year_end: str = ""

    @property
    def short_name(self) -> str:
        return bare_name(self.name)

    @property
    def named(self) -> NamedAgency:
        county = self.county if self.type not in (AgencyType.COUNTY, AgencyType.STATE) else ""
        if county and not county.endswith(("County", "Parish", "City", "Borough", "Area")):
            county += " Parish" if self.state == "LA" else " County"
        where = ", ".join(filter(None, (self.type.replace("_", " "), county, state_name(self.state))))
        return NamedAgency(
            self.id, self.name, self.state, f"{self.name} ({where})", self.state == FICTIONAL.code
        )

    def days_of(self, fiscal_year: int) -> tuple[date, date]:
        month, day = map(int, (self.year_end or "12-31").split("-"))
        return year_ending(fiscal_year, month, day)

    def fiscal_year_of(self, day: date) -> int:
        return fiscal_year_of(day, self.year_end or "12-31")


class Heading(NamedTuple):
    """What a line is about: its labels, and the measures that its source counts it toward."""

    department: str = ""
    fund: str = ""
    program: str = ""
    category: str = ""
    account: str = ""
    recipient: str = ""
    payer: str = ""
    description: str = ""
    # The measures' everyday names, so that words can find them as they find any label.
    measure: str = ""
    measures: frozenset[Measure] = frozenset()
    memo: bool = False

    @property
    def labels(self) -> tuple[str, ...]:
        """In the order of `COLUMNS`."""
        return self[:9]

    @property
    def text(self) -> str:
        return " · ".join(dict.fromkeys(filter(None, self.labels[:-1])))


COLUMNS = Heading._fields[: Heading._fields.index("measures")]


class Line(NamedTuple):
    """One record."""

    id: int
    # The `Volume.id` that it stands in.
    volume: int
    heading: Heading
    stage: Stage | None
    cents: int
    position: int
    basis: str = ""
    imputed: bool = False
    day: date | None = None
    open_balance: bool = False
    allocation: bool = False


@dataclass(frozen=True, slots=True)
class Document:
    """A published filing."""

    id: int
    source: str
    title: str
    publisher: str
    kind: FilingKind
    layout: Layout
    citation: str
    # Changes whenever its records could.
    edition: str
    has_measures: bool = False
    only: tuple[str, ...] = ()
    aliases: tuple[tuple[str, tuple[str, ...]], ...] = field(default=(), compare=False)
    covers: tuple[date, date] | None = None


@dataclass(frozen=True, slots=True)
class Volume:
    """One government's period in one filing."""

    id: int
    document: Document
    fiscal_year: int
    starts: date | None = None
    ends: date | None = None
    as_of: date | None = None
    partial: bool = False
    hold: str = ""
    population: int | None = None
    enrolment: int | None = None


class Keeping(StrEnum):
    YEARLY = "yearly"
    # Each line has its day of payment.
    DATED = "dated"
    # Snapshots of running totals.
    RUNNING = "running"


@dataclass(frozen=True, slots=True)
class Book:
    """Volumes that keep the same money in the same way, so that one year can be set against another.

    All of an agency's own whole ledgers make one book, whatever files they came in. Any other source is
    a book of its own.
    """

    key: str
    government: Government
    keeping: Keeping
    # Oldest first.
    volumes: tuple[Volume, ...] = field(compare=False)

    @property
    def kind(self) -> FilingKind:
        return self.volumes[0].document.kind

    @property
    def only(self) -> tuple[str, ...]:
        return self.volumes[0].document.only

    @property
    def is_survey(self) -> bool:
        return self.kind is FilingKind.SURVEY

    @property
    def is_whole_ledger(self) -> bool:
        return self.kind is FilingKind.LEDGER and not self.only
