"""Turns the paths that an operator names into the files to load, each with its reader."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ledgers.errors import BadInput
from ledgers.parsed import ParsedFiling
from ledgers.sources.catalogue import importer_for

UNRECOGNISED = (
    "this is no publisher's file that PublicWeave knows. For a table of your own, "
    "`publicweave map` proposes a mapping file to load in its place"
)


@dataclass(frozen=True, slots=True)
class Found:
    # What was named: the publisher's file, or the mapping file.
    path: Path
    # The file that holds the figures.
    data: Path
    # None for a file in a folder that is no data of ours.
    read: Callable[[], ParsedFiling] | None
    mapping: str = ""


def find(paths: Sequence[Path]) -> list[Found]:
    """The files to load, sorted by name so that the order in which they were named decides nothing."""
    named = dict(sorted(_walk(paths), key=lambda pair: (pair[0].name, *pair)))
    found = [_publishers_file(path) for path in named]
    for file in found:
        if file.read is None and named[file.path]:
            raise BadInput(UNRECOGNISED, file=file.path.name)
    if not any(file.read for file in found):
        raise BadInput("no publisher's file or mapping file is there", file=", ".join(map(str, paths)))
    return found


def _walk(paths: Sequence[Path]) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it was named itself."""
    for path in paths:
        if path.is_dir():
            for file in path.rglob("*"):
                hidden = any(
                    part.startswith((".", "~$", "__MACOSX")) for part in file.relative_to(path).parts
                )
                if file.is_file() and not hidden:
                    yield file.absolute(), False
        elif path.is_file():
            yield path.absolute(), True
        else:
            raise BadInput("there is no such file or folder", file=str(path))


def _publishers_file(path: Path) -> Found:
    importer = importer_for(path)
    return Found(path, path, partial(importer.read, path) if importer else None)
