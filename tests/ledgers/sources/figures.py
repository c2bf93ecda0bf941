from collections import Counter

from ledgers.sources.catalogue import importer_for


def read(path):
    return importer_for(path).read(path)


def dollars(filing, key):
    """An entity's measures. One with no record is unknown, and left out."""
    sums, records = Counter(), filing.records
    for year, label, cents in zip(records.year, records.label, records.cents, strict=True):
        if filing.years[year].entity == key:
            sums.update(dict.fromkeys(filing.labels[label].measures, int(cents) // 100))
    return {str(measure): amount for measure, amount in sums.items()}


def metrics(filing, key):
    return {metric.name: metric.value for metric in filing.metrics if filing.years[metric.year].entity == key}
