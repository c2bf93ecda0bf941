"""Gathers one figure for every member of a group, from one year of one source."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from django.db.models import Count, Q, QuerySet, Sum
from django.db.models.functions import Abs

from grading.answers.composing.drafts import Stated, counted
from grading.answers.composing.lookups import on_basis, stage_for
from grading.answers.concepts import Group, Heads, Placed, Pool
from grading.answers.describing import lines_like
from grading.claims.ledger.books import Book, Government, Heading, Keeping, Line, Volume
from grading.claims.ledger.contents import Contents
from grading.claims.ledger.label_words import measure_names
from grading.claims.ledger.measuring import Measurement, Measurer
from grading.claims.ledger.shelf import document_of
from grading.claims.ledger.topics import Topic
from grading.claims.ledger.windows import Window
from grading.claims.reading.results import Basis, FigureKind
from ledgers.models import Agency, EntityYear, Filing, Label, Record
from ledgers.vocabulary import AgencyType, LabelKind, Measure, Stage

_BALANCES = {FigureKind.DEBT: Measure.LONG_DEBT_CLOSING, FigureKind.BALANCE: Measure.UNASSIGNED_BALANCE}
_ANYONE = Government("", "", AgencyType.OTHER, "")


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    state: str
    fiscal_year: int
    cents: int
    heads: int

    @property
    def value(self) -> Fraction:
        return Fraction(self.cents, self.heads)


@dataclass(frozen=True, slots=True)
class Gathered:
    pool: Pool
    filing: Filing
    # None for a balance.
    stage: Stage | None
    # The labels that were counted, in words. Empty for a government's whole figure.
    scope: str
    # The basis that the question narrowed it to: "without capital or debt".
    cut: str
    is_allocation: bool
    # Highest first.
    members: Sequence[Member]
    # Each reason, with the names of those that it left out.
    left_out: dict[str, list[str]] = field(default_factory=dict)

    def figure(self, place: int) -> Stated:
        member = self.members[place]
        seed = Placed(f"{member.name}, fiscal {member.fiscal_year}", self.pool, place, member.id)
        figure = Stated(Fraction(member.cents), seed, self.filing.citation)
        if not self.pool.per:
            return figure
        heads = replace(seed, title=f"{member.name}, {self.pool.per.one}s", heads=True)
        return figure.for_each(
            counted(member.heads, heads, figure.citation), f"{seed.title}, per {self.pool.per.one}"
        )


def agencies_of(group: Group) -> QuerySet[Agency]:
    kinds = Q()
    for kind, subtype in group.kinds:
        kinds |= Q(type=kind, subtype=subtype) if subtype else Q(type=kind)
    where: dict[str, object] = {"state": group.state, "county_fips": group.county_fips}
    where |= dict(zip(("population__gte", "population__lte"), group.residents, strict=True))
    if group.form:
        kinds &= Q(name__istartswith=f"{group.form} of ") | Q(name__iendswith=f" {group.form}")
    return Agency.objects.filter(kinds, **{name: value for name, value in where.items() if value})


def editions(group: Group) -> list[tuple[Filing, int]]:
    """Each filing and source year that covers the group: the fullest source first, newest year first."""
    filings = Filing.objects.published().filter(uploaded=False).defer("mapping", "skipped", "totals")
    graded = {filing.pk: filing for filing in filings if filing.measures or filing.only}
    years = EntityYear.objects.filter(entity__agency__in=agencies_of(group).values("pk"))
    counts = years.values_list("filing", "source_year").annotate(Count("pk"), Count("entity", distinct=True))
    # A file of one stream of money serves if it has several governments, and no snapshots to add by mistake.
    rows = [
        (filing, year, count)
        for filing, year, count, entities in counts
        if filing in graded and (graded[filing].measures or 1 < entities == count)
    ]
    reach: dict[str, int] = defaultdict(int)
    for filing, _, count in rows:
        reach[graded[filing].source_id] = max(count, reach[graded[filing].source_id])
    # A year in which a source has only a few of its governments is no picture of the group.
    rows.sort(
        key=lambda row: (
            not graded[row[0]].measures,
            -reach[graded[row[0]].source_id],
            4 * row[2] < reach[graded[row[0]].source_id],
            -row[1],
            -row[2],
        )
    )
    return [(graded[filing], year) for filing, year, _ in rows]


def gather(
    group: Group, filing: Filing, year: int, topic: Topic, kind: FigureKind, per: Heads | None
) -> Gathered | None:
    """None if this filing has no such figure."""
    labels = list(_labels(filing))
    if kind in _BALANCES:
        stage, scope, cut = None, "", ""
        lines = tuple(line for line in labels if _BALANCES[kind] in line.heading.measures)
    elif reading := _reading(filing, year, labels, topic):
        stage, scope = reading[1], reading[0].scope.text if reading[0].scope.labels else ""
        lines, cut = reading[0].sums[stage].lines, reading[0].cut if Basis.OPERATING in topic.basis else ""
    else:
        return None
    if not lines:
        return None
    pool = Pool(group, (filing.pk,), year, lines_like(lines, labels), per)
    members, left_out = _members(pool, [line.id for line in lines])
    return (
        Gathered(pool, filing, stage, scope, cut, lines[0].allocation, members, left_out) if members else None
    )


def _labels(filing: Filing) -> Iterator[Line]:
    """A line of one cent for each label, under the label's id, so that the checker's scopes can choose."""
    for label in Label.objects.filter(filing=filing).prefetch_related("measures"):
        measures = frozenset(Measure(counted.measure) for counted in label.measures.all())
        words = [getattr(label, kind) for kind in LabelKind]
        heading = Heading._make((*words, measure_names(measures), measures, label.memo))
        stage = Stage(label.stage) if label.stage else None
        yield Line(label.pk, 0, heading, stage, 1, 0, label.basis, allocation=label.allocation)


@dataclass(frozen=True, slots=True)
class _OneVolume:
    held: Contents

    def books(self, government: Government) -> tuple[Book, ...]:
        return ()

    def contents(self, volume: Volume) -> Contents:
        return self.held


def _reading(filing: Filing, year: int, labels: list[Line], topic: Topic) -> tuple[Measurement, Stage] | None:
    volumes = (Volume(0, document_of(filing), year),)
    book, window = Book("pool", _ANYONE, Keeping.YEARLY, volumes), Window(volumes, "", range(year, year + 1))
    for it in on_basis(Measurer(_OneVolume(Contents(labels))).within(book, topic, window), topic):
        if (stage := stage_for(it, topic)) and not (it.minor or it.doubt or it.is_unnamed_part):
            return it, stage
    return None


def _members(pool: Pool, labels: list[int]) -> tuple[list[Member], dict[str, list[str]]]:
    agencies = agencies_of(pool.group)
    years = EntityYear.objects.filter(entity__agency__in=agencies.values("pk"), source_year=pool.source_year)
    columns = ("pk", "entity__agency", "fiscal_year", "hold", "partial", "population", "enrolment", "filing")
    listed = [row for row in years.order_by("pk").values(*columns) if row["filing"] in pool.filings]
    records = Record.objects.filter(year__in=years.values("pk"), label__in=labels).values_list("year")
    totals = records.annotate(
        Sum("cents"), size=Sum(Abs("cents")), guessed=Sum(Abs("cents"), filter=Q(imputed=True))
    )
    sums = {year: (int(cents), int(size), int(guessed or 0)) for year, cents, size, guessed in totals}
    by_agency = defaultdict(list)
    for row in listed:
        by_agency[row["entity__agency"]].append(row)
    ranked, left_out = [], defaultdict(list)
    for agency, name, state in agencies.order_by("name", "pk").values_list("pk", "name", "state"):
        whole = [row for row in by_agency[agency] if not row["hold"] and not row["partial"]]
        rows = [row for row in whole if row["pk"] in sums]
        cents, size, guessed = (sum(sums[row["pk"]][part] for row in rows) for part in range(3))
        heads = max((row[pool.per] or 0 for row in rows), default=0) if pool.per else 1
        if not by_agency[agency]:
            left_out["not in this file for that year"].append(name)
        elif not whole:
            left_out["with figures that are held, or for part of a year"].append(name)
        elif cents <= 0:
            left_out["with nothing reported for this"].append(name)
        elif 2 * guessed > size:
            left_out["with a figure that is mostly the publisher's estimate"].append(name)
        elif pool.per and heads <= 0:
            left_out[f"with no count of {pool.per.one}s"].append(name)
        else:
            ranked.append((rows[0]["pk"], Member(agency, name, state, rows[0]["fiscal_year"], cents, heads)))
    ranked.sort(key=lambda it: (-it[1].cents / it[1].heads, it[0]))
    return [member for _, member in ranked], dict(left_out)
