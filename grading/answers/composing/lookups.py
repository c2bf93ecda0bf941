"""Finds the one figure that best answers a question, among the readings that the checker would try."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from itertools import groupby

from grading.answers.composing.drafts import Stated, the
from grading.answers.describing import line_sum
from grading.answers.results import Refused, Suggestion
from grading.claims.ledger.books import Government, Keeping
from grading.claims.ledger.matching import Fit
from grading.claims.ledger.measuring import Measurement, Measurer
from grading.claims.ledger.sums import OPERATING_CUTS
from grading.claims.ledger.topics import Topic
from grading.claims.ledger.windows import is_dated
from grading.claims.reading.lexicon import tags_of
from grading.claims.reading.results import (
    Assertion,
    AssertionKind,
    Basis,
    FigureKind,
    Period,
    PeriodKind,
    Span,
)
from grading.claims.rules.facts import STAGE_WORDS
from grading.claims.weighing.balances import BALANCES, balance_limits, balances_of
from grading.claims.weighing.trials import Case
from ledgers.models import EntityYear
from ledgers.vocabulary import Stage

_NO_WORDS = Span(0, 0, "")
_LIKELIEST_STAGES = (Stage.DISBURSED, Stage.RECEIVED, Stage.AUTHORIZED, Stage.OBLIGATED)
_OPERATING = (*OPERATING_CUTS, "without capital")
ASKING = {
    Stage.DISBURSED: "spend",
    Stage.RECEIVED: "take in",
    Stage.AUTHORIZED: "budget",
    Stage.OBLIGATED: "commit",
}


@dataclass(frozen=True, slots=True)
class Found:
    measurement: Measurement
    # None for a balance.
    stage: Stage | None
    topic: Topic
    figure: Stated
    note: str = ""

    @property
    def government(self) -> Government:
        return self.measurement.book.government

    @property
    def year(self) -> int:
        return self.measurement.window.years[-1]

    @property
    def series(self) -> tuple[object, ...]:
        """Equal for figures that count the same money in the same way."""
        own = self.measurement
        return own.book.key, self.stage, own.cut, own.budget

    @property
    def is_whole_period(self) -> bool:
        return self.measurement.window.is_whole


def fiscal(year: int) -> Period:
    return Period(PeriodKind.FISCAL_YEAR, _NO_WORDS, year)


class Lookup:
    def __init__(self, measurer: Measurer, today: date) -> None:
        self.measurer, self.library, self.today = measurer, measurer.library, today

    def best(
        self, government: Government, topic: Topic, period: Period | None, kind: FigureKind = FigureKind.LEVEL
    ) -> Found:
        found = next(self.each(government, topic, period, kind), None)
        if found is None:
            raise self.refusal(government, topic, period, kind)
        return found

    def each(
        self, government: Government, topic: Topic, period: Period | None, kind: FigureKind = FigureKind.LEVEL
    ) -> Iterator[Found]:
        """Best first. With no period: a running total, then whole years from the newest, then part years."""
        if is_dated(period, self.today):
            yield from self._in_period(government, topic, period, kind) or self._surveyed(
                government, topic, period, kind
            )
            return
        undated = [] if kind in BALANCES else self._in_period(government, topic, None, kind)
        later = []
        for found in undated:
            own = found.measurement
            is_own_money = own.book.keeping is Keeping.RUNNING or "recipient" in own.scope.columns
            if is_own_money and (not own.is_unnamed_part or "recipient" in own.scope.columns):
                yield found
            else:
                later.append(found)
        for year in self.years(government)[::-1]:
            for found in self._in_period(government, topic, fiscal(year), kind):
                if found.is_whole_period and not found.measurement.is_unnamed_part:
                    yield found
                else:
                    later.append(found)
        yield from later

    def _surveyed(
        self, government: Government, topic: Topic, period: Period | None, kind: FigureKind
    ) -> list[Found]:
        """The survey of 2023 holds fiscal 2022 for a government whose year ends in December."""
        if period is None or period.kind is not PeriodKind.YEAR or period.last_year or not period.year:
            return []
        named = set(
            EntityYear.objects.of(government.id).filter(source_year=period.year).values_list("pk", flat=True)
        )
        earlier = self._in_period(government, topic, fiscal(period.year - 1), kind)
        note = (
            f"We hold no fiscal {period.year} for {the(government.name)}: the survey of {period.year} has "
            "the year before."
        )
        return [replace(it, note=note) for it in earlier if it.measurement.window.volumes[0].id in named]

    def years(self, government: Government) -> list[int]:
        books = (book for book in self.library.books(government) if book.keeping is not Keeping.RUNNING)
        return sorted({volume.fiscal_year for book in books for volume in book.volumes})

    def at(self, measurement: Measurement, stage: Stage | None, topic: Topic) -> Found:
        total = measurement.sums[stage]
        volume = next(it for it in measurement.window.volumes if it.id == total.lines[0].volume)
        concept = line_sum(self.library, measurement, stage)
        return Found(
            measurement, stage, topic, Stated(Fraction(total.cents), concept, volume.document.citation)
        )

    def _in_period(
        self, government: Government, topic: Topic, period: Period | None, kind: FigureKind
    ) -> list[Found]:
        usable = [
            (measurement, stage)
            for measurement, stage, flaw in self._readings(government, topic, period, kind)
            if not flaw
        ]
        # The plainest reading of each book's period: whole records first, and the year that was named.
        plainest: dict[tuple[object, str], tuple[Measurement, Stage | None]] = {}
        for measurement, stage in usable:
            plainest.setdefault((measurement.book, measurement.window.name), (measurement, stage))
        ranked = sorted(
            plainest.values(),
            key=lambda it: (it[0].is_unnamed_part, it[0].window.sense == 1, bool(it[0].window.short)),
        )
        return [self.at(measurement, stage, topic) for measurement, stage in ranked]

    def _readings(
        self, government: Government, topic: Topic, period: Period | None, kind: FigureKind
    ) -> Iterator[tuple[Measurement, Stage | None, str]]:
        """Each with the reason, if any, why it cannot be given as the answer."""
        if kind in BALANCES:
            asked = Assertion(AssertionKind.FIGURE, _NO_WORDS, subject=topic.subject)
            case = Case(asked, government, period, self.today, self.measurer)
            for held in balances_of(case, debt=kind is FigureKind.DEBT):
                if not held.minor:
                    yield held, None, balance_limits(case, held).doubt
            return
        for held in on_basis(self.measurer.measure(government, topic, period, self.today), topic):
            stage = stage_for(held, topic)
            if held.minor or stage is None or _is_payee_by_chance(held, topic):
                continue
            part = held.short if held.is_unnamed_part and not held.scope.labels else ""
            yield held, stage, self.measurer.unusable(held, topic, stage) or held.doubt or part

    def refusal(
        self, government: Government, topic: Topic, period: Period | None, kind: FigureKind
    ) -> Refused:
        """Says what is missing, and offers the nearest question that has an answer."""
        name, years = the(government.name), self.years(government)
        if not self.library.books(government):
            return Refused(f"We hold no financial records for {name}.")
        is_asked = is_dated(period, self.today)
        periods = [period] if is_asked else [None, *map(fiscal, years[::-1])]
        flaws = (flaw for it in periods for *_, flaw in self._readings(government, topic, it, kind))
        flaw = next(flaws, "")
        if is_asked and period and (other := next(self.each(government, topic, None, kind), None)):
            lack = flaw or f"We hold no such figure for {name} for “{period.span.text or period.year}”."
            held = f"The latest that we hold is for {other.measurement.window.name.removeprefix('as of ')}."
            return Refused(f"{lack} {held}", _asking(other, kind))
        about = f" on “{topic.text}”" if topic.text else ""
        if kind in BALANCES:
            what = "debt" if kind is FigureKind.DEBT else "reserves"
            return Refused(flaw or f"We hold no figure for the {what} of {name}{about}.")
        unstaged = replace(topic, stage=None)
        other = next(self.each(government, unstaged, None), None) if topic.is_whole or not flaw else None
        if topic.stage and other and other.stage is not topic.stage:
            return Refused(
                f"We hold no record of what {name} {STAGE_WORDS[topic.stage]}{about}. We hold what it "
                f"{STAGE_WORDS[other.stage]}, which is a different thing.",
                _asking(other, kind),
            )
        if flaw:
            return Refused(flaw)
        return Refused(
            f"The records that we hold for {name} have no line{about or ' for that'}. That does not "
            "mean it is zero.",
            Suggestion(f"What does {government.short_name} spend its money on?", government.id),
        )


def on_basis(readings: Sequence[Measurement], topic: Topic) -> Iterator[Measurement]:
    """The checker tries every basis and takes the kindest. A question about operating money has just one."""
    for _, group in groupby(readings, lambda it: (it.book, it.window)):
        alike = list(group)
        stage = stage_for(alike[0], topic)
        narrower = [
            it for it in alike if it.scope == alike[0].scope and stage in it.sums and it.cut in _OPERATING
        ]
        if Basis.OPERATING in topic.basis and narrower:
            chosen = min(narrower, key=lambda it: _OPERATING.index(it.cut))
            yield replace(chosen, minor=alike[0].minor)
        else:
            yield from alike


def _is_payee_by_chance(measurement: Measurement, topic: Topic) -> bool:
    """A question about interest is not about the Public Interest Law Center."""
    scope = measurement.scope
    is_ordinary = all(it.optional or tags_of(it.text) & {"topic", "money"} for it in topic.subject.terms)
    return scope.columns == {"recipient"} and scope.fit is Fit.PART and is_ordinary and not topic.recipient


def stage_for(measurement: Measurement, topic: Topic) -> Stage | None:
    sums = measurement.sums
    granted = sums.get(Stage.AUTHORIZED)
    if topic.stage in (Stage.RECEIVED, Stage.OBLIGATED) and topic.stage not in sums:
        # The answer then says "was allocated".
        return Stage.AUTHORIZED if granted and granted.lines[0].allocation else None
    return next(
        (stage for stage in _LIKELIEST_STAGES if stage in sums and topic.stage in (None, stage)), None
    )


def _asking(found: Found, kind: FigureKind) -> Suggestion:
    name, window = found.government.short_name, found.measurement.window.name
    when = f"in {window}" if window.startswith(("fiscal", "calendar")) else window
    if found.stage is None:
        held = "debt" if kind is FigureKind.DEBT else "in reserves"
        return Suggestion(f"How much {held} did {name} have {when}?", found.government.id)
    joint = "from" if found.stage is Stage.RECEIVED else "on"
    about = f" {joint} {found.topic.text}" if found.topic.text else ""
    return Suggestion(f"How much did {name} {ASKING[found.stage]}{about} {when}?", found.government.id)
