"""What the readers return. Nothing here knows a ledger: these are words, sorted into their parts."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum

from ledgers.vocabulary import AgencyType, Stage


@dataclass(frozen=True, slots=True)
class Span:
    """Exact words: `text == source[start:end]`."""

    start: int
    end: int
    text: str

    def is_within(self, other: "Span") -> bool:
        return other.start <= self.start and self.end <= other.end


class Hedge(StrEnum):
    EXACT = "exact"
    # "about", "nearly", "some"
    ABOUT = "about"
    # "more than", "at least", "topped"
    MORE_THAN = "more_than"
    # "under", "up to", "not to exceed"
    LESS_THAN = "less_than"
    # "$3 to $4 million", "millions of dollars"
    RANGE = "range"


@dataclass(frozen=True, slots=True)
class Amount:
    """A sum of money. Its span takes in the hedge. A change keeps its sign in the assertion's direction."""

    span: Span
    # The low end of a range. None when unread.
    cents: int | None
    hedge: Hedge = Hedge.EXACT
    high_cents: int | None = None
    # Why it could not be read, as a sentence for the reader of the result.
    unread: str = ""


@dataclass(frozen=True, slots=True)
class Proportion:
    """A percentage or a fraction, in points: "three-quarters" is 75."""

    span: Span
    percent: Decimal
    hedge: Hedge = Hedge.EXACT
    high_percent: Decimal | None = None


class PeriodKind(StrEnum):
    # "FY18", "fiscal 2018", "2017-18": `year` is the one in which it ends.
    FISCAL_YEAR = "fiscal_year"
    # "in 2018", or "last year" with a date: a fiscal year that ends or starts in `year`.
    YEAR = "year"
    CALENDAR_YEAR = "calendar_year"
    # "the year that ended June 30, 2015": `last_day`, and `year` is that day's.
    YEAR_ENDED = "year_ended"
    # A day, a month, a quarter or a run of them: `first_day` to `last_day`.
    DATES = "dates"
    # "as of Sept. 30, 2022", "through September": `last_day`. For "so far" it is the claim's date, or None.
    AS_OF = "as_of"
    # "last fiscal year": `offset` years from the fiscal year that holds the claim's date.
    RELATIVE_FISCAL_YEAR = "relative_fiscal_year"
    # "last year" when no date was given: `offset` years from an unknown one.
    RELATIVE_YEAR = "relative_year"
    # "that year", "the year before", with no year in the sentence: `offset` from the last one mentioned.
    MENTIONED_YEAR = "mentioned_year"


@dataclass(frozen=True, slots=True)
class Period:
    kind: PeriodKind
    span: Span
    year: int | None = None
    # Set for a run of years, which starts at `year`.
    last_year: int | None = None
    first_day: date | None = None
    last_day: date | None = None
    offset: int = 0
    # The length of a relative run that ends at `offset`: "the last three fiscal years".
    years: int = 1
    # "since 2015": from this period up to the claim's date.
    since: bool = False
    # Only some months of the year named: "the first half of fiscal 2019".
    partial: bool = False


class MentionKind(StrEnum):
    NAMED = "named"
    # "the city", "the district", "City Hall", "trustees"
    GENERIC = "generic"
    # "it", "they", "we"
    PRONOUN = "pronoun"


@dataclass(frozen=True, slots=True)
class AgencyMention:
    kind: MentionKind
    span: Span
    # As a search would take it: "Los Angeles", "Cook County", "Naperville Park District", "LAPD".
    name: str = ""
    # The place alone: "Cook", "Naperville".
    place: str = ""
    # In lower case: "city", "county", "park district". Empty for a bare place name.
    type_words: str = ""
    # What the type words allow. Empty when they say nothing ("it", a bare name).
    types: tuple[AgencyType, ...] = ()
    # A postal code, from the words beside the name or from a dateline.
    state: str = ""


# Says whether some agency answers to a candidate. Longer candidates are offered first.
Gazetteer = Callable[[AgencyMention], bool]


@dataclass(frozen=True, slots=True)
class Term:
    """One word or fixed phrase of a subject, which a label must match in one of its spellings."""

    # In lower case, as written: "cops".
    text: str
    # Other names that ledgers use for the same thing, nearest first: ("police", "law enforcement").
    alternatives: tuple[str, ...] = ()
    # "department", "program", "services": use it to choose among labels, but do not require it.
    optional: bool = False
    # "resolve" in "to resolve claims": it says what was done to the subject, which a label seldom does.
    is_action: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class Subject:
    """What the money was for or from, with filler removed. No terms means the whole agency."""

    terms: tuple[Term, ...] = ()
    # The runs of words that the terms came from: "in ARPA money on public safety reforms" gives two.
    phrases: tuple[Span, ...] = ()
    # "Police and fire overtime" may be one label, or the sum of these: police overtime, fire overtime.
    parts: tuple["Subject", ...] = ()
    # "on it", "the project": it was named somewhere else, and is not the whole agency.
    refers_back: bool = False

    @property
    def text(self) -> str:
        return " ".join(term.text for term in self.terms)


class Basis(StrEnum):
    ADOPTED = "adopted"
    AMENDED = "amended"
    GENERAL_FUND = "general_fund"
    ALL_FUNDS = "all_funds"
    OPERATING = "operating"
    CAPITAL = "capital"
    AFTER_INFLATION = "after_inflation"


class FigureKind(StrEnum):
    LEVEL = "level"
    # "cut $2 million": see the assertion's direction and `baseline`.
    CHANGE = "change"
    # See the assertion's `share` and `whole`.
    SHARE = "share"
    PER_RESIDENT = "per_resident"
    PER_PUPIL = "per_pupil"
    # "a year", "annually", "an average of"
    PER_YEAR = "per_year"
    # Per day, per mile, per inmate and the like.
    OTHER_RATE = "other_rate"
    SURPLUS = "surplus"
    DEFICIT = "deficit"
    # Spent beyond the budget.
    OVERRUN = "overrun"
    # Budgeted and not spent.
    UNSPENT = "unspent"
    DEBT = "debt"
    # Reserves, cash on hand, a fund balance.
    BALANCE = "balance"
    # "not a dime": the amount is 0.
    ZERO = "zero"
    SAVINGS = "savings"
    # A household's bill, a fee or a price, one person's pay.
    HOUSEHOLD = "household"
    # Any other sum that is no line of a ledger: a loss, a fine, a gap to a forecast.
    OTHER = "other"


class Direction(StrEnum):
    UP = "up"
    DOWN = "down"
    FLAT = "flat"


@dataclass(frozen=True, slots=True)
class Side:
    """What an assertion is set against. A part left empty is the same as the assertion's own."""

    period: Period | None = None
    agency: AgencyMention | None = None
    subject: Subject | None = None
    # "spent more than it budgeted"
    stage: Stage | None = None


@dataclass(frozen=True, slots=True)
class Comparison:
    """The assertion's own figure over its baseline's. With no ratio or percent, it claims a direction."""

    span: Span
    # "doubled" is 2, "halved" 0.5, "three times as much" 3.
    ratio: Decimal | None = None
    # Signed: "fell 12%" is -12.
    percent: Decimal | None = None
    # About the size of the change: "more than halved" and "fell more than 10%" are both MORE_THAN.
    hedge: Hedge = Hedge.EXACT
    # The far end of "10 to 15 percent", signed likewise.
    high_percent: Decimal | None = None
    # "the most", "a record": set against every other agency or year, which the words do not list.
    superlative: bool = False


class AssertionKind(StrEnum):
    FIGURE = "figure"
    COMPARISON = "comparison"
    CAUSE = "cause"


class SentenceType(StrEnum):
    FACTUAL = "factual"
    # Also proposals, requests and conditionals.
    PREDICTION = "prediction"
    OPINION = "opinion"
    ANECDOTE = "anecdote"
    DENIAL = "denial"
    QUESTION = "question"


@dataclass(frozen=True, slots=True)
class Assertion:
    """One thing that a record could bear out.

    "Fell from $126 million in 2006 to $11 million in 2016" gives two figures and a comparison. A cause comes
    after the figure or comparison that it explains, and repeats that one's agency, subject and period.
    """

    kind: AssertionKind
    quote: Span
    # Its own type: in "spent $5 million and will spend $6 million" only the first figure is factual.
    type: SentenceType = SentenceType.FACTUAL
    agency: AgencyMention | None = None
    subject: Subject = Subject()
    # A named payee. When the payee "received" the agency's money, the stage is DISBURSED.
    recipient: Span | None = None
    # Who gave the agency the money: "the Treasury".
    payer: Span | None = None
    # For a change or a comparison, the later period.
    period: Period | None = None
    stage: Stage | None = None
    # The words that name the stage: "shelled out", "awarded".
    stage_words: Span | None = None
    basis: frozenset[Basis] = frozenset()
    figure: FigureKind = FigureKind.LEVEL
    amount: Amount | None = None
    share: Proportion | None = None
    # What a share is of. No terms means the agency's total. If it is at another stage ("spent 90% of its
    # budget"), the baseline has that stage.
    whole: Subject | None = None
    # The words single out one line: "a contract", "a payment", "a check".
    single: bool = False
    direction: Direction | None = None
    # For a change or a comparison. With no period, agency, subject or stage, it is the year before.
    baseline: Side | None = None
    comparison: Comparison | None = None
    cause: Span | None = None
    # False when nothing says that this is a government's money ("burglaries fell 18 percent").
    about_money: bool = True
    # The words of its sentence that no assertion accounts for.
    leftovers: tuple[Span, ...] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    """A claim's text, sorted into assertions. Every span counts from the start of `text`."""

    text: str
    # Factual when any assertion is.
    type: SentenceType
    assertions: tuple[Assertion, ...] = ()
    # Every mention, in order, whether or not an assertion took it.
    agencies: tuple[AgencyMention, ...] = ()
    periods: tuple[Period, ...] = ()
    dateline: AgencyMention | None = None
    # "officials said", "according to the controller"
    attribution: Span | None = None
    english: bool = True
