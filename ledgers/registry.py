"""Keeps the registry's rows in step with the sources that the code and the mapping files declare."""

from dataclasses import asdict

from ledgers.models import Source
from ledgers.parsed import SourceSpec
from ledgers.sources.catalogue import SOURCES

# Once a source has a row, these are the operator's to set.
_SETTINGS = ("refresh_hours", "freshness_days")


def register(spec: SourceSpec) -> Source:
    declared = asdict(SOURCES.get(spec.key, spec))
    key = declared.pop("key")
    described = {name: value for name, value in declared.items() if name not in _SETTINGS}
    return Source.objects.update_or_create(key=key, defaults=described, create_defaults=declared)[0]


def register_publishers() -> None:
    for spec in SOURCES.values():
        register(spec)
