"""Every publisher's format that `load` knows."""

from pathlib import Path

from ledgers.parsed import SourceSpec
from ledgers.sources import census
from ledgers.sources.importer import Importer, Probe

IMPORTERS: tuple[Importer, ...] = (census.IMPORTER,)

UPLOADS = SourceSpec(
    key="upload",
    title="Documents sent in by agencies and approved by a reviewer",
    publisher="Each agency",
    chip="audited",
)

SOURCES: dict[str, SourceSpec] = {
    source.key: source for source in (*(importer.source for importer in IMPORTERS), UPLOADS)
}


def importer_for(path: Path) -> Importer | None:
    probe = Probe.of(path)
    return next((importer for importer in IMPORTERS if importer.recognises(probe)), None)
