"""The one switch that makes staged filings public."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from ledgers import signals
from ledgers.intake.fiscal_years import recut
from ledgers.intake.staging import delete_contents
from ledgers.linking import link_agencies
from ledgers.models import Agency, Entity, Filing, Source
from ledgers.sources.catalogue import SOURCES
from ledgers.vocabulary import FilingStatus


def publish(filings: Sequence[Filing]) -> None:
    """Publish all or none. Each supersedes the filing with its source, data set and period."""
    if all(filing.uploaded for filing in filings):
        # An upload names an agency that is already known, so it changes no link.
        _switch(filings, drop_sample=False)
        return
    drop_sample = any(not filing.fictional and not filing.uploaded for filing in filings) and showing_sample()
    link_agencies(filings, lambda: _switch(filings, drop_sample), without_sample=drop_sample)


@transaction.atomic
def _switch(filings: Sequence[Filing], drop_sample: bool) -> None:
    if drop_sample:
        _drop_sample(keep=filings)
    now = timezone.now()
    for filing in filings:
        slot = {"source": filing.source_id, "dataset": filing.dataset, "period": filing.period}
        Filing.objects.published().filter(**slot).update(status=FilingStatus.SUPERSEDED)
        switched = Filing.objects.filter(pk=filing.pk, status=FilingStatus.STAGED).update(
            status=FilingStatus.PUBLISHED, published_at=now
        )
        if not switched:
            raise ValueError(f"{filing} is no longer staged")
        filing.status, filing.published_at = FilingStatus.PUBLISHED, now
        # A ledger of a known agency changes no link, so nothing else would fit it to the agency's years.
        if filing.mapping:
            recut(filing)
    renew([filing.source_id for filing in filings])


def renew(source_keys: Sequence[str]) -> None:
    """Record that these sources' newest files are in."""
    Source.objects.filter(key__in=source_keys).update(last_success_at=timezone.now(), last_error="")


def showing_sample() -> bool:
    return Filing.objects.published().filter(fictional=True).exists()


def _drop_sample(keep: Sequence[Filing]) -> None:
    """Until real data arrives every agency is made up, so whatever was uploaded for one goes too."""
    signals.dropping_sample.send(sender=Filing)
    sample = Filing.objects.exclude(pk__in=[filing.pk for filing in keep])
    delete_contents(sample)
    sample.delete()
    Entity.objects.filter(listings=None).delete()
    Agency.objects.filter(entities=None).delete()
    Source.objects.filter(filings=None).exclude(key__in=SOURCES).delete()
    Source.objects.update(last_success_at=None)
