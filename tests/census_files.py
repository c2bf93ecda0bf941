"""Small Census files in the Bureau's layout, about made-up governments."""

import zipfile
from dataclasses import dataclass, field


@dataclass
class Unit:
    """`id` is state (2), type (1), county (3) and unit (6). An amount is thousands, or (thousands, flag)."""

    id: str
    name: str
    amounts: dict = field(default_factory=dict)
    county: str = "Alder"
    place: str = ""
    population: int | str = ""
    function: str = ""
    year_end: str = "0630"


def directory_line(unit, year):
    return (
        f"{unit.id}{unit.name:<64}{unit.county:<35}{unit.place:<5}{unit.population:>9}{'':11}"
        f"{unit.function:<2}  {unit.year_end:<4}{year % 100:02d}"
    )


def amount_lines(unit, year):
    for code, amount in unit.amounts.items():
        thousands, flag = amount if isinstance(amount, tuple) else (amount, "R")
        yield f"{unit.id}{code}{thousands:>12}{year}{flag}"


def write_zip(path, amounts, directory, year=2023):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo(f"{year}FinEstDAT_pu.txt"), amounts)
        archive.writestr(zipfile.ZipInfo(f"Fin_PID_{year}.txt"), directory)
    return path


def write_census(path, units, year=2023):
    amounts = "".join(f"{line}\r\n" for unit in units for line in amount_lines(unit, year))
    return write_zip(path, amounts, "".join(f"{directory_line(unit, year)}\r\n" for unit in units), year)
