"""Census files of any size, from the generator of the sample."""

from collections.abc import Mapping
from pathlib import Path

from ledgers.sample import world
from ledgers.sample.census_file import Return, write_census
from ledgers.sample.world import (
    COUNTY,
    FIRE,
    MUNICIPALITY,
    PARKS,
    SCHOOL_DISTRICT,
    SPECIAL_DISTRICT,
    TOWNSHIP,
)
from ledgers.states import BY_FIPS, FICTIONAL

STATES = sorted(BY_FIPS.keys() - {FICTIONAL.fips})[:50]
# A state's governments in a sample year, and in a year that counts them all.
SAMPLE_YEAR = {
    (COUNTY, ""): 35,
    (MUNICIPALITY, ""): 80,
    (TOWNSHIP, ""): 35,
    (SPECIAL_DISTRICT, PARKS): 35,
    (SPECIAL_DISTRICT, FIRE): 45,
    (SCHOOL_DISTRICT, ""): 268,
}
FULL_COUNT = {
    (COUNTY, ""): 60,
    (MUNICIPALITY, ""): 390,
    (TOWNSHIP, ""): 325,
    (SPECIAL_DISTRICT, PARKS): 275,
    (SPECIAL_DISTRICT, FIRE): 500,
    (SCHOOL_DISTRICT, ""): 250,
}
# The sample's governments report fewer lines than real ones. These further revenues make up the number.
_SMALL_REVENUES = ("C21", "B21", "D21", "C30", "D89", "T19", "T29", "U30", "U40", "U50")
# One government in this many has an imputed line, which leaves it outside the pool, or with no letter.
_IMPUTED = {5: ("I",), 7: ("E",)}


def census_file(
    folder: Path, year: int, mix: Mapping[tuple[str, str], int], times: int, extra_lines: int
) -> Path:
    folder.mkdir(exist_ok=True)
    made = world.governments({kind: count * times for kind, count in mix.items()}, STATES)
    padding = dict.fromkeys(_SMALL_REVENUES[:extra_lines], 1)
    returns = (
        Return(
            government,
            world.finances(government, year) | padding,
            next((codes for every, codes in _IMPUTED.items() if number % every == 0), ()),
        )
        for number, government in enumerate(made)
    )
    return write_census(folder, year, returns)


def like_a_sample_year(folder: Path, year: int, times: int = 1) -> Path:
    return census_file(folder, year, SAMPLE_YEAR, times, extra_lines=7)


def like_a_full_count(folder: Path, year: int) -> Path:
    return census_file(folder, year, FULL_COUNT, 1, extra_lines=0)
