"""How many of each source's governments linked, and by what."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from ledgers.linking.matching.profiles import LinkedBy
from ledgers.models import DoubtfulPair, Entity, Filing, Listing, Source


@dataclass(frozen=True, slots=True)
class SourceLinks:
    source: Source
    # The source's governments. The five counts that follow add up to this.
    entities: int
    by_identifier: int
    by_place_code: int
    by_name: int
    by_reviewer: int
    # They give their agency its id: no source ahead of this one is known to list them.
    leading: int
    # Of the leading ones, those that may be another agency, and wait for a reviewer.
    doubtful: int

    @property
    def linked(self) -> int:
        return self.entities - self.leading


def link_report() -> list[SourceLinks]:
    """One row for each source with a published filing. It reads every entity, so cache it."""
    filings: dict[str, list[int]] = defaultdict(list)
    for pk, source in Filing.objects.published().filter(uploaded=False).values_list("pk", "source"):
        filings[source].append(pk)
    doubtful = set(DoubtfulPair.objects.values_list("entity", flat=True))
    sources = Source.objects.in_bulk(list(filings))
    return [_count(sources[key], filings[key], doubtful) for key in sorted(filings)]


def _count(source: Source, filings: list[int], doubtful: set[str]) -> SourceLinks:
    listings = Listing.objects.filter(filing__in=filings)
    described_elsewhere = Listing.objects.filter(entity=OuterRef("pk"), borrowed=False).exclude(
        filing__in=filings
    )
    entities = Entity.objects.filter(pk__in=listings.values("entity")).annotate(
        shared=Exists(described_elsewhere)
    )
    borrowed = set(listings.filter(borrowed=True).values_list("entity", flat=True))
    counts: Counter[str] = Counter()
    for pk, key, how, shared in entities.values_list("pk", "key", "linked_by", "shared").iterator(10_000):
        # Using another source's key is a link by identifier, though it makes no second entity.
        how = LinkedBy.IDENTIFIER if shared and pk in borrowed else how
        counts[how] += 1
        counts["doubtful"] += not how and key in doubtful
    waiting = counts.pop("doubtful", 0)
    identifier, place_code, name, reviewer = (counts[how] for how in LinkedBy)
    return SourceLinks(source, counts.total(), identifier, place_code, name, reviewer, counts[""], waiting)
