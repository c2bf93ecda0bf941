"""An assertion's finding on one reading, and the choice among readings that differ only in basis."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from grading.claims.ledger.books import Book, Government
from grading.claims.ledger.measuring import Measurement, Measurer
from grading.claims.ledger.topics import Topic
from grading.claims.reading.results import Assertion, Period
from grading.claims.rules.catalogue import CLOSE, LOOSE
from grading.claims.rules.facts import Entry, Figure, Finding, Footing
from grading.claims.weighing.misgivings import counted_in, misgiving, part_meant, passed_over
from ledgers.vocabulary import Stage


@dataclass(frozen=True)
class Case:
    """An assertion, with one government and one period in view."""

    assertion: Assertion
    government: Government
    period: Period | None
    today: date | None
    measurer: Measurer
    # The government that a comparison sets it against.
    rival: Government | None = None
    # A reader has set the reading right, so the words need no second look.
    is_corrected: bool = False

    @cached_property
    def topic(self) -> Topic:
        said = self.assertion
        recipient, payer = (span.text if span else "" for span in (said.recipient, said.payer))
        beside = () if self.is_corrected else passed_over(said)
        return Topic(said.subject, recipient, payer, said.basis, said.stage, said.quote.text, beside)

    @cached_property
    def misgiving(self) -> str:
        return "" if self.is_corrected else misgiving(self.assertion)

    @cached_property
    def extent(self) -> tuple[str, str]:
        """Why the words may mean more than the lines that they name, and why less."""
        return ("", "") if self.is_corrected else (counted_in(self.assertion), part_meant(self.assertion))

    def measurements(self, topic: Topic | None = None) -> list[Measurement]:
        return self.measurer.measure(self.government, topic or self.topic, self.period, self.today)


@dataclass(frozen=True, slots=True)
class Trial:
    finding: Finding
    # The claim's own records, and those that they were set against or divided by.
    measurement: Measurement | None = None
    other: Measurement | None = None
    figure: Figure | None = None
    entries: Mapping[Stage | None, Entry] = field(default_factory=dict)
    # Steps of the working that belong to no one stage.
    steps: tuple[str, ...] = ()

    @property
    def minor(self) -> bool:
        return any(side.minor for side in (self.measurement, self.other) if side)


def standing(trials: Sequence[Trial]) -> list[Trial]:
    """The readings that count, kindest first."""
    kept = [t for t in trials if not t.minor or (t.finding.grade.holds and _is_specific(t))]
    bearing = [trial for trial in kept if trial.finding.footing is not Footing.NONE]
    books = {trial.measurement.book for trial in bearing if trial.measurement}
    kept = bearing + [t for t in kept if _fits_distrusted_lines(t, books)] or kept
    firm = [t.measurement for t in kept if t.measurement and t.finding.footing is Footing.FIRM]
    whole = [measurement for measurement in firm if not measurement.is_unnamed_part]
    return sorted((trial for trial in kept if not _gives_way(trial, whole)), key=_harshness)


def _fits_distrusted_lines(trial: Trial, books: Collection[Book]) -> bool:
    """A source's other lines cannot convict a claim that quotes the ones we distrust."""
    figure, own = trial.figure, trial.measurement
    if trial.finding.footing is not Footing.NONE or not figure or not own or own.book not in books:
        return False
    entry = trial.entries.get(figure.stage)
    return entry is not None and figure.gap(entry.value) <= CLOSE


def _is_specific(trial: Trial) -> bool:
    """A far bound, a wide range or a bare direction is true of some small set of lines by chance."""
    figure, own = trial.figure, trial.measurement
    # Where a department is named, every line that shares a word with it is a far-fetched reading.
    limit = CLOSE if own and own.scope.minor and own.scope.is_union else LOOSE
    return trial.finding.distance <= limit and (figure is None or figure.top <= 2 * abs(figure.value))


def _gives_way(trial: Trial, whole: Sequence[Measurement]) -> bool:
    """Whether a better record of the same period stands in its place."""
    own = trial.measurement
    if own is None:
        return False
    rivals = [other for other in whole if other.window.years == own.window.years]
    if own.is_unnamed_part and not own.scope.labels:
        return bool(rivals)
    return trial.finding.footing is Footing.OTHER_STAGE and any(not other.book.is_survey for other in rivals)


def _harshness(trial: Trial) -> tuple[int, bool, bool, bool, bool]:
    finding = trial.finding
    is_far, is_loose = finding.distance > LOOSE, finding.distance > CLOSE
    return finding.grade.severity, is_far, is_loose, trial.minor, "R3" in finding.codes
