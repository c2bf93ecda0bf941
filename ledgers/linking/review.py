"""The pairs that linking left for a reviewer, and the reviewer's decision."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q, QuerySet

from ledgers.errors import BadInput
from ledgers.models import Agency, DoubtfulPair, Entity, LinkDecision


@dataclass(frozen=True, slots=True)
class PairToReview:
    # The two entities' keys, which `decide` takes.
    entity: str
    other: str
    agency: Agency
    other_agency: Agency
    reason: str


def doubtful_pairs(agency: Agency | None = None) -> QuerySet[DoubtfulPair]:
    """The open pairs in a steady order, for paging: all of them, or those that touch one agency."""
    pairs = DoubtfulPair.objects.order_by("entity", "other")
    if agency is None:
        return pairs
    keys = agency.entities.values("key")
    return pairs.filter(Q(entity__in=keys) | Q(other__in=keys))


def with_agencies(pairs: Iterable[DoubtfulPair]) -> list[PairToReview]:
    """One page of pairs, each with its two agencies."""
    pairs = list(pairs)
    entities = Entity.objects.filter(key__in={key for pair in pairs for key in (pair.entity, pair.other)})
    agencies = {entity.key: entity.agency for entity in entities.select_related("agency") if entity.agency}
    return [
        PairToReview(pair.entity, pair.other, agencies[pair.entity], agencies[pair.other], pair.reason)
        for pair in pairs
        if pair.entity in agencies and pair.other in agencies
    ]


@transaction.atomic
def decide(entity: str, other: str, *, same: bool, reviewer: str) -> LinkDecision:
    """Record that two entities are one government, or are not. It also undoes a wrong link or decision.

    The agencies change at the next `link_agencies()`, which takes seconds and so belongs in a job.
    """
    if entity == other:
        raise BadInput("a decision needs two different governments")
    for key in (entity, other):
        if "\0" in key or not Entity.objects.filter(key=key, agency__isnull=False).exists():
            raise BadInput(f"no government has the id {key[:60]!r}")
    DoubtfulPair.objects.filter(Q(entity=entity, other=other) | Q(entity=other, other=entity)).delete()
    return LinkDecision.objects.create(entity=entity, other=other, same=same, reviewer=reviewer)
