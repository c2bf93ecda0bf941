"""What a government's books hold on a topic in a period: one measurement for each reading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Protocol

from grading.claims.ledger.books import Book, Government, Keeping, Volume
from grading.claims.ledger.contents import Contents
from grading.claims.ledger.label_words import words
from grading.claims.ledger.matching import DEPARTMENT, Fit, Wording
from grading.claims.ledger.scopes import Scope
from grading.claims.ledger.sums import Sums, by_stage, cuts, lines_under
from grading.claims.ledger.topics import Topic, holds_all_of, scopes_in
from grading.claims.ledger.windows import Window, windows
from grading.claims.reading.results import Period
from grading.claims.reading.vocabulary import word_file, word_set
from grading.claims.rules.catalogue import SUSPECT
from ledgers.vocabulary import Stage

# Past this many labels, words that are a small part of each have not found the ledger's own name for a thing.
_SCATTERED = 3


class Library(Protocol):
    def books(self, government: Government) -> tuple[Book, ...]: ...

    def contents(self, volume: Volume) -> Contents: ...


@dataclass(frozen=True, slots=True)
class Measurement:
    book: Book
    window: Window
    scope: Scope
    # "general fund, without capital"
    cut: str
    # "adopted"
    budget: str
    sums: Sums
    # It counts only where it bears the claim out.
    minor: bool = False
    # Why the lines may hold less than the words mean, and why more.
    short: str = ""
    over: str = ""
    # It is one part of the agency's money, which the words do not name.
    is_unnamed_part: bool = False
    # Why the labels found may not be all that the ledger has on the subject.
    doubt: str = ""

    @property
    def size(self) -> int:
        return max(abs(total.cents) for total in self.sums.values())

    @property
    def basis(self) -> str:
        documents = dict.fromkeys(volume.document for volume in self.window.volumes)
        sources = dict.fromkeys(": ".join(filter(None, (d.publisher, d.title))) for d in documents)
        only = f"{self.book.only[0]} only" if self.book.only else ""
        budget = f"{self.budget} budget" if self.budget and Stage.AUTHORIZED in self.sums else self.budget
        return "; ".join(filter(None, (*sources, only, self.cut, budget)))


class Measurer:
    def __init__(self, library: Library) -> None:
        self.library = library
        self._known: dict[tuple[Book, Topic, Window], list[Measurement]] = {}

    def measure(
        self, government: Government, topic: Topic, period: Period | None, today: date | None = None
    ) -> list[Measurement]:
        """Within a book and a window, the likeliest reading comes first."""
        return [
            measurement
            for book in self.library.books(government)
            for window in windows(book, period, today, topic.stage)
            for measurement in self.within(book, topic, window)
        ]

    def within(self, book: Book, topic: Topic, window: Window) -> list[Measurement]:
        topic = replace(topic, stage=None, quote=topic.quote if book.only else "")
        if (book, topic, window) not in self._known:
            self._known[book, topic, window] = [
                measurement
                for part in self.apart(book, window)
                for measurement in self._read(book, topic, part)
            ]
        return self._known[book, topic, window]

    def has_labels(self, government: Government, topic: Topic) -> bool:
        """Whether the words fit a label in any period."""
        return any(
            scopes_in(book, topic, [self.library.contents(volume)])
            for book in self.library.books(government)
            for volume in reversed(book.volumes)
        )

    def unusable(self, measurement: Measurement, topic: Topic, stage: Stage | None) -> str:
        """Why its sum at a stage can neither bear a claim out nor count against it."""
        if hold := next((volume.hold for volume in measurement.window.volumes if volume.hold), ""):
            return f"We are holding these figures back: {hold.rstrip('.')}."
        total = measurement.sums.get(stage)
        if total is None or not measurement.book.is_survey:
            return ""
        if total.is_imputed:
            return "The survey's figure is its own estimate, and not one that the agency reported."
        for name, other in self._neighbours(measurement, topic):
            theirs = abs(other.sums[stage].cents) if stage in other.sums else 0
            smaller, larger = sorted((abs(total.cents), theirs * len(measurement.window.years)))
            if smaller and larger >= SUSPECT * smaller:
                return f"The survey's figure differs tenfold from {name}, so we do not trust it."
        return ""

    def _neighbours(self, measurement: Measurement, topic: Topic) -> Iterator[tuple[str, Measurement]]:
        book, years = measurement.book, measurement.window.years
        others = [volume for volume in book.volumes if volume.fiscal_year not in years]
        if nearest := min(others, key=lambda volume: abs(volume.fiscal_year - years[0]), default=None):
            same = (measurement.scope.key, measurement.cut)
            for other in self.within(book, topic, _year_of(book, nearest.fiscal_year)):
                if (other.scope.key, other.cut) == same:
                    yield f"its own for fiscal {nearest.fiscal_year}", other
        for ledger in self.library.books(book.government):
            if ledger.is_whole_ledger and ledger.keeping is Keeping.YEARLY:
                found = self.within(ledger, topic, _year_of(ledger, years[0]))
                alike = [m for m in found[:1] if m.scope.organises and not m.window.volumes[0].partial]
                yield from (("the agency's own ledger", other) for other in alike)

    def apart(self, book: Book, window: Window) -> Iterator[Window]:
        """Files of one period join when each holds other stages. Two of the same money are never added."""
        if len({volume.document for volume in window.volumes}) <= 1:
            yield from [window] if window.volumes else []
            return
        yielded = []
        for lead in window.volumes:
            kept = [lead]
            for volume in window.volumes:
                if volume is not lead and not any(self._overlap(book, volume, other) for other in kept):
                    kept.append(volume)
            if (volumes := tuple(v for v in window.volumes if v in kept)) not in yielded:
                yielded.append(volumes)
                yield replace(window, volumes=volumes)

    def _overlap(self, book: Book, one: Volume, other: Volume) -> bool:
        if one.fiscal_year != other.fiscal_year or one.document == other.document:
            return False
        ours, theirs = one.document.covers, other.document.covers
        if book.keeping is Keeping.DATED and ours and theirs and (ours[1] < theirs[0] or theirs[1] < ours[0]):
            return False
        return bool(self.library.contents(one).stages & self.library.contents(other).stages)

    def _read(self, book: Book, topic: Topic, window: Window) -> list[Measurement]:
        volumes = [self.library.contents(volume) for volume in window.volumes]
        open_balances = any(contents.has_open_balances for contents in volumes)
        found = []
        added: dict[tuple[frozenset, bool], list[tuple[str, Sums]]] = {}
        for scope in scopes_in(book, topic, volumes):
            is_part = not holds_all_of(book, topic, scope)
            part = f"We hold only its {book.only[0]}." if is_part else ""
            doubt = _doubt(scope, topic, volumes)
            short, over = window.short or part, window.over
            with_memos = scope.columns == {"measure"}
            for cut in cuts(scope.headings, volumes, topic.basis):
                if (cut.headings, with_memos) not in added:
                    lines = lines_under(cut.headings, volumes, window.days)
                    sums = by_stage(lines, topic.basis, open_balances=open_balances, with_memos=with_memos)
                    added[cut.headings, with_memos] = list(sums)
                found += [
                    Measurement(
                        book, window, scope, cut.name, budget, sums, False, short, over, is_part, doubt
                    )
                    for budget, sums in added[cut.headings, with_memos]
                ]
        return _ranked(found)


def nearest_count(library: Library, measurement: Measurement, heads: str) -> Volume | None:
    """The volume with a "population" or an "enrolment": the record's own, or else the nearest year's."""
    window = measurement.window
    books = library.books(measurement.book.government)
    counted = (it for book in books for it in book.volumes if getattr(it, heads) and not it.hold)
    return min(
        counted,
        key=lambda it: (it not in window.volumes, abs(it.fiscal_year - window.years[-1])),
        default=None,
    )


def _year_of(book: Book, year: int) -> Window:
    volumes = tuple(volume for volume in book.volumes if volume.fiscal_year == year)
    return Window(volumes, f"fiscal {year}", range(year, year + 1))


def _doubt(scope: Scope, topic: Topic, volumes: Sequence[Contents]) -> str:
    """Why the labels that the words found may not be all that the ledger has on the subject."""
    if scope.wording is Wording.GUESSED:
        return "We could only guess which of the ledger's labels the words mean."
    said = {term.text for term in topic.subject.terms}
    has_departments = any(DEPARTMENT in contents.columns for contents in volumes)
    is_found = scope.columns & {"department", "category"} or any(
        "department" in words(text) for _, text in scope.labels
    )
    if said & {"department", "dept"} and has_departments and not is_found:
        return "The ledger has no department of that name, only other lines that bear it."
    if scope.fit is not Fit.PART or scope.columns & {"department", "recipient"}:
        return ""
    is_account = bool(said & word_set(word_file("subjects")["money"]))
    if scope.wording is Wording.OTHER_NAME or (len(scope.labels) > _SCATTERED and not is_account):
        return "The ledger has no heading of that name, only lines that mention it."
    return ""


def _ranked(found: list[Measurement]) -> list[Measurement]:
    """The plainest reading first. One far smaller is minor: a true "less than" there proves nothing."""
    if not found:
        return []

    def plainness(measurement: Measurement) -> tuple[bool | int, ...]:
        scope = measurement.scope
        is_close = scope.fit < Fit.PART
        is_department = "department" in scope.columns
        by_kind = (scope.minor, scope.is_union, not is_close, not scope.organises)
        return (*by_kind, not is_close and not is_department, bool(measurement.cut), -measurement.size)

    plainest = min(found, key=plainness)
    # Lines that only mention a thing are no reading of it where the ledger has a heading for it.
    found = [other for other in found if plainest.doubt or not other.doubt or other.scope.is_union]
    return [
        replace(
            other,
            minor=other.scope.minor
            or other.window.minor
            or bool(other.doubt and not plainest.doubt)
            or 2 * other.size < plainest.size
            or (other.is_unnamed_part and not plainest.is_unnamed_part),
        )
        for other in (plainest, *(other for other in found if other is not plainest))
    ]
