"""Reads a government's books from the database. Lines are read a volume at a time, when first needed."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Sequence
from functools import cache

from django.db.models import OuterRef, Subquery

from grading.claims.ledger.books import Book, Document, Government, Heading, Keeping, Line, Volume
from grading.claims.ledger.contents import Contents
from grading.claims.ledger.label_words import measure_names
from ledgers.attributions import Attribution
from ledgers.models import EntityYear, Filing, LabelMeasure, Record
from ledgers.vocabulary import FilingKind, FilingStatus, LabelKind, Layout, Measure, Stage

_MONEY_KINDS = (
    *(FilingKind.LEDGER, FilingKind.AUDIT, FilingKind.BUDGET_BOOK),
    *(FilingKind.STATE_FILING, FilingKind.SURVEY),
)
_VOLUME = ("fiscal_year", "starts", "ends", "as_of", "partial", "hold", "population", "enrolment")
_LINE = (
    *("id", "label", "cents", "position", "imputed", "day"),
    *(f"label__{name}" for name in ("stage", "basis", "open_balance", "allocation", "memo", *LabelKind)),
)
_STAGES: dict[str, Stage | None] = {"": None} | {stage.value: stage for stage in Stage}
# About 100 MB.
_LINES_KEPT = 400_000


class _Recent:
    """The volumes that this process read last. A published volume never changes, so none goes stale."""

    def __init__(self) -> None:
        self._contents: OrderedDict[Volume, Contents] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def get(self, volume: Volume) -> Contents | None:
        with self._lock:
            if volume in self._contents:
                self._contents.move_to_end(volume)
            return self._contents.get(volume)

    def keep(self, volume: Volume, contents: Contents) -> Contents:
        with self._lock:
            if volume not in self._contents:
                self._contents[volume] = contents
                self._size += contents.size
            while self._size > _LINES_KEPT and len(self._contents) > 1:
                self._size -= self._contents.popitem(last=False)[1].size
        return contents


_recent = _Recent()


class Shelf:
    """It sees the ledger as it stood when it first looked, so make a new one for each request."""

    def __init__(self) -> None:
        self._books: dict[str, tuple[Book, ...]] = {}
        self._filings: dict[int, Filing] = {}
        self._attributions: dict[str, list[tuple[Volume, Attribution]]] = defaultdict(list)

    def books(self, government: Government) -> tuple[Book, ...]:
        """The agency's own ledgers first, surveys last."""
        if government.id not in self._books:
            self._books[government.id] = self._read_books(government)
        return self._books[government.id]

    def attributions(self, government: Government) -> list[tuple[Volume, Attribution]]:
        self.books(government)
        return self._attributions[government.id]

    def contents(self, volume: Volume) -> Contents:
        return _recent.get(volume) or _recent.keep(
            volume, Contents(_read_lines(volume), volume.document.aliases)
        )

    def _read_books(self, government: Government) -> tuple[Book, ...]:
        first_day = Subquery(Record.objects.filter(year=OuterRef("pk")).values("day")[:1])
        # Filings are sifted here: a join lets a planner start from them, and read every agency's years.
        years = EntityYear.objects.of(government.id).annotate(first_day=first_day)
        rows = list(years.values_list("pk", "filing", "first_day", *_VOLUME))
        if unseen := {row[1] for row in rows} - self._filings.keys():
            self._filings |= Filing.objects.defer("mapping", "skipped").in_bulk(unseen)
        shelved: dict[tuple[int, str, Keeping], list[Volume]] = defaultdict(list)
        for pk, filing_id, day, *described in rows:
            filing = self._filings.get(filing_id)
            if filing is None or filing.status != FilingStatus.PUBLISHED:
                continue
            volume = Volume(pk, document_of(filing), *described)
            if filing.kind == FilingKind.ATTRIBUTION:
                self._attributions[government.id].append((volume, Attribution.stored_in(filing.totals)))
            elif filing.kind in _MONEY_KINDS:
                keeping = Keeping.RUNNING if volume.as_of else Keeping.DATED if day else Keeping.YEARLY
                rank = _MONEY_KINDS.index(volume.document.kind)
                shelved[rank, _series(volume.document), keeping].append(volume)
        return tuple(
            Book(f"{series} {keeping}", government, keeping, _oldest_first(volumes))
            for (_, series, keeping), volumes in sorted(shelved.items())
        )


def _series(document: Document) -> str:
    if document.kind is FilingKind.LEDGER:
        return " ".join(("ledger", *document.only[:1])).casefold()
    return f"{document.source} {document.kind}"


def _oldest_first(volumes: Sequence[Volume]) -> tuple[Volume, ...]:
    return tuple(sorted(volumes, key=lambda v: (v.fiscal_year, str(v.as_of), v.document.source, v.id)))


def document_of(filing: Filing) -> Document:
    return Document(
        filing.pk,
        filing.source_id,
        filing.title,
        filing.publisher,
        FilingKind(filing.kind),
        Layout(filing.layout),
        filing.citation,
        f"{filing.fingerprint} {filing.published_at}",
        bool(filing.measures),
        tuple(filing.only),
        tuple((label, tuple(others)) for label, others in filing.aliases.items()),
        (filing.covers_from, filing.covers_to) if filing.covers_from and filing.covers_to else None,
    )


def _read_lines(volume: Volume) -> list[Line]:
    records = Record.objects.filter(year=volume.id)
    measures: dict[int, frozenset[Measure]] = {}
    if volume.document.has_measures:
        counted = LabelMeasure.objects.filter(label__in=records.values("label"))
        for label, measure in counted.values_list("label", "measure"):
            measures[label] = measures.get(label, frozenset()) | {Measure(measure)}

    @cache
    def heading(labels: tuple, counted: frozenset[Measure]) -> Heading:
        memo, *words = labels
        return Heading._make((*words, measure_names(counted), counted, memo))

    none: frozenset[Measure] = frozenset()
    return [
        Line(
            row[0],
            volume.id,
            heading(row[10:], measures.get(row[1], none)),
            _STAGES[row[6]],
            row[2],
            row[3],
            row[7],
            row[4],
            row[5],
            row[8],
            row[9],
        )
        for row in records.values_list(*_LINE)
    ]
