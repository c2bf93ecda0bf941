"""The sites that the benchmarks share, each built when first asked for."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks import generated
from benchmarks.running import Cost, prepared_site, run
from tests.sites import Site

STEPS = ("load", "grade", "discover")


@dataclass(frozen=True, slots=True)
class Built:
    site: Site
    costs: dict[str, Cost]

    @property
    def records(self) -> int:
        return int(self.site.python("from ledgers.models import Record; print(Record.objects.count())"))


def build(site: Site, *files: Path) -> Built:
    return Built(site, {step: run(site, step, *(files if step == "load" else ())) for step in STEPS})


@dataclass
class Bench:
    census: Path
    folder: Path

    @cached_property
    def real(self) -> Built:
        return build(prepared_site(self.folder / "real"), self.census)

    @cached_property
    def onefold(self) -> Built:
        file = generated.like_a_sample_year(self.folder / "onefold-files", 2023)
        return build(prepared_site(self.folder / "onefold"), file)

    @cached_property
    def tenfold(self) -> Built:
        file = generated.like_a_sample_year(self.folder / "tenfold-files", 2023, times=10)
        return build(prepared_site(self.folder / "tenfold"), file)

    @cached_property
    def twentyfold(self) -> Built:
        """The tenfold site, with a second year."""
        return build(
            self.tenfold.site, generated.like_a_sample_year(self.folder / "tenfold-files", 2022, times=10)
        )
