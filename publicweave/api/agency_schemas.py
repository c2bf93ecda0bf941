"""The shapes of the agencies API. Money is whole cents, and whatever is unknown is null."""

from datetime import date
from typing import Any, Self

from django.conf import settings
from pydantic import BaseModel, Field

from grading.cohorts.reading import BenchmarkView, FindingView, GradeView, InputView, PillarView
from ledgers.models import Agency
from publicweave.reports.card import Report
from publicweave.reports.card.periods import Period
from publicweave.reports.search import Match


def _four_places(number: float | None) -> float | None:
    return None if number is None else round(number, 4)


class View(BaseModel):
    @classmethod
    def copied(cls, view: object, /, **given: Any) -> Self:
        """Each field that is not given comes from the view's attribute of the same name."""
        return cls(**given, **{name: getattr(view, name) for name in cls.model_fields if name not in given})


class NotFound(BaseModel):
    detail: str


class AgencyName(BaseModel):
    id: str
    name: str
    type: str
    subtype: str | None
    state: str | None
    county: str | None
    url: str

    @staticmethod
    def naming(agency: Agency) -> dict[str, Any]:
        named = {name: getattr(agency, name) or None for name in AgencyName.model_fields if name != "url"}
        return named | {"name": agency.name, "url": settings.SITE_URL + agency.get_absolute_url()}


class AgencyMatch(AgencyName):
    letter: str | None
    fiscal_year: int | None
    provisional: bool | None
    stale: bool | None = Field(description="Its source is past its freshness limit, so the letter is history")

    @classmethod
    def of(cls, match: Match) -> Self:
        lead = match.grade
        return cls(
            **cls.naming(match.agency),
            letter=lead.letter or None if lead else None,
            fiscal_year=lead.fiscal_year if lead else None,
            provisional=lead.provisional if lead else None,
            stale=lead.stale if lead else None,
        )


class Figure(BaseModel):
    amount_cents: int | None
    imputed_cents: int = Field(description="How much of it the publisher estimated")
    hold: str | None = Field(description="Why it is left out of the grade")
    url: str = Field(description="The page of the records that add up to it")

    @classmethod
    def of(cls, figure: InputView) -> Self:
        url = f"{settings.SITE_URL}/figures/{figure.year_id}/{figure.key}/"
        return cls(
            amount_cents=figure.cents, imputed_cents=figure.imputed_cents, hold=figure.hold or None, url=url
        )


class Pillar(View):
    key: str
    name: str
    dimension: str | None
    points: float
    higher_is_better: bool
    formula: str
    value: float | None
    percentile: float | None
    sentence: str | None
    gap: str | None = Field(description="Why it has no value")

    @classmethod
    def of(cls, pillar: PillarView) -> Self:
        blanks = {name: getattr(pillar, name) or None for name in ("dimension", "sentence", "gap")}
        return cls.copied(pillar, percentile=_four_places(pillar.percentile), **blanks)


class Benchmark(View):
    key: str
    name: str
    value: float
    standard: str | None
    meets: bool | None

    @classmethod
    def of(cls, it: BenchmarkView) -> Self:
        return cls.copied(it, standard=it.standard or None)


class Grade(View):
    """Its fields are named as the columns of the grades CSV."""

    source: str
    source_year: int
    fiscal_year: int
    fiscal_year_end: date | None
    letter: str | None
    percentile: float | None
    band_low: float | None
    band_high: float | None
    score: float | None
    coverage: float = Field(description="How many of the 100 points could be worked out")
    provisional: bool
    stale: bool = Field(description="Its source is past its freshness limit, so this is no current grade")
    tier: str
    peers: int | None
    cohort: str | None
    refusal: str | None
    sentence: str
    gaps: list[str]
    citation: str
    pillars: list[Pillar]
    benchmarks: list[Benchmark]

    @classmethod
    def of(cls, grade: GradeView) -> Self:
        ranks = ("percentile", "band_low", "band_high", "score")
        return cls.copied(
            grade,
            **{name: _four_places(getattr(grade, name)) for name in ranks},
            source=grade.source_key,
            letter=grade.letter or None,
            coverage=grade.points,
            cohort=grade.cohort_name or None,
            refusal=grade.refusal_text or None,
            pillars=[Pillar.of(pillar) for pillar in grade.pillars],
            benchmarks=[Benchmark.of(benchmark) for benchmark in grade.benchmarks],
        )


class Year(BaseModel):
    fiscal_year: int
    fiscal_year_end: date | None
    partial: bool
    source: str
    citation: str
    letter: str | None
    provisional: bool | None
    measures_year: int = Field(description="A school's report card gives the money of the year before")
    measures: dict[str, Figure] = Field(description="A measure that the source does not give is absent")

    @classmethod
    def of(cls, period: Period) -> Self:
        own_year = period.books.fiscal_year == period.fiscal_year
        return cls(
            fiscal_year=period.fiscal_year,
            fiscal_year_end=period.books.ends if own_year else None,
            partial=period.books.partial,
            source=period.filing.source_id,
            citation=period.filing.citation,
            letter=period.letter or None,
            provisional=period.grade.provisional if period.grade else None,
            measures_year=period.books.fiscal_year,
            measures={
                name: Figure.of(period.inputs[name]) for name in sorted(period.inputs.measures.figures)
            },
        )


class Finding(View):
    key: str
    pattern: str
    severity: str
    fiscal_year: int
    about_records: bool = Field(description="It describes the records that we hold, not the agency's conduct")
    sentence: str
    cautions: list[str]
    rule: str
    citation: str

    @classmethod
    def of(cls, it: FindingView) -> Self:
        return cls.copied(it, pattern=it.pattern.key, about_records=it.pattern.about_records)


class Note(View):
    fiscal_year: int
    about: str
    topic: str
    category: str
    body: str
    byline: str
    approved_on: date


class AgencyCard(AgencyName):
    identifiers: list[str]
    fictional: bool
    grade: Grade | None = Field(description="The year asked for, or else the newest with a letter")
    refusal: str | None = Field(description="Why there is no letter")
    years: list[Year] = Field(description="Newest first")
    findings: list[Finding]
    not_tested: list[str] = Field(description="The patterns that lack their inputs for this year")
    notes: list[Note]

    @classmethod
    def of(cls, report: Report) -> Self:
        agency = report.agency
        keys = agency.entities.values_list("key").union(agency.identifiers.values_list("key"))
        return cls(
            **cls.naming(agency),
            identifiers=sorted(key for (key,) in keys),
            fictional=report.holdings.fictional,
            grade=Grade.of(report.grade) if report.grade else None,
            refusal=report.no_grade_reason or None,
            years=[Year.of(period) for period in report.periods],
            findings=[Finding.of(finding) for finding in report.findings.every],
            not_tested=[pattern.key for pattern in report.findings.not_tested],
            notes=[Note.copied(note) for note in report.notes],
        )
