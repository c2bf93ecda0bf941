from datetime import date

import pytest

from ledgers.errors import BadInput
from ledgers.sources.catalogue import importer_for
from tests.ledgers.sources.figures import dollars, metrics, read
from tests.publisher_files import library, table_text, without, write_archive, write_table

KEY = "imls-ZZ0001"


def test_the_systems_file_is_found_among_the_others_in_the_zip(tmp_path):
    members = {
        "PLS/README.txt": "Read me.",
        "PLS/pls_fy21_outlet.csv": "STABR,FSCSKEY,LIBNAME\r\nZZ,ZZ0001,A BRANCH\r\n",
        "PLS/PLS_FY21_AE.csv": table_text([library(name="BIBLIOTECA DE CAÑADA")]).encode("cp1252"),
    }
    filing = read(write_archive(tmp_path / "download", members))
    assert (filing.member, filing.period) == ("PLS/PLS_FY21_AE.csv", "2021")
    assert filing.entities[0].name.endswith("Cañada")
    assert (filing.years[0].starts, filing.years[0].ends) == (date(2020, 7, 1), date(2021, 6, 30))
    assert dollars(filing, KEY) == {
        "operating_revenue": 500_000,
        "total_revenue": 520_000,
        "operating_expenditure": 450_000,
        "total_expenditure": 450_000,
        "capital_outlay": 0,
    }


def test_a_code_enters_no_sum_and_leaves_its_total_unknown(tmp_path):
    rows = [library(CAP_REV=-1, CAPITAL=-9, POPU_LSA=-3, VISITS=-1)]
    filing = read(write_table(tmp_path / "ae.csv", rows))
    assert dollars(filing, KEY) == {"operating_revenue": 500_000, "operating_expenditure": 450_000}
    assert all(filing.labels[label].memo for label in filing.records.label)
    assert filing.years[0].population is None
    assert metrics(filing, KEY) == {"visits": None}


def test_imputations_part_years_and_closed_libraries_are_marked(tmp_path):
    closed = dict.fromkeys(["STARTDAT", "ENDDATE", "TOTINCM", "TOTOPEXP", "CAP_REV", "CAPITAL"], -3)
    rows = [library(F_TOTOPX="IT21", STARTDAT="01/01/2021"), library("ZZ0002", **closed)]
    filing = read(write_table(tmp_path / "ae.csv", rows))
    assert [filing.labels[n].code for n in filing.records.label[filing.records.imputed]] == ["TOTOPEXP"]
    assert [(year.fiscal_year, year.partial) for year in filing.years] == [(2021, True), (2021, False)]
    assert dollars(filing, "imls-ZZ0002") == {}


def test_later_years_give_the_county_and_place_in_other_columns(tmp_path):
    later = {"CENTRACT": "98003000100", "LSAGEOID": "9802000", "LSAGEOTYPE": "PLACE", "F_TOTINC": "R_23"}
    filing = read(write_table(tmp_path / "ae.csv", [without(library(**later), "INCITSCO", "GNISPLAC")]))
    assert (filing.period, filing.entities[0].county_fips, filing.entities[0].place_fips) == (
        "2023",
        "003",
        "02000",
    )


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([library(TOTINCM="12x")], 'line 2: TOTINCM: "12x" is not a number'),
        ([library(), library(TOTINCM=1)], "line 3: ZZ0001 is given again"),
        ([library(CAP_REV="2.000")], "may use a point to mark thousands"),
        ([library("17")], "line 2: FSCSKEY"),
        ([without(library(), "TOTOPEXP")], 'no column "TOTOPEXP"'),
    ],
)
def test_bad_input_is_named(tmp_path, rows, message):
    with pytest.raises(BadInput, match=message):
        read(write_table(tmp_path / "ae.csv", rows))


def test_a_file_cut_off_in_a_number_is_refused(tmp_path):
    text = table_text([library(f"ZZ{number:04d}") for number in range(20)])
    (tmp_path / "ae.csv").write_text(text[: text.rindex("450000") + 2])
    with pytest.raises(BadInput, match="line 21: the last row stops short"):
        read(tmp_path / "ae.csv")


def test_the_outlets_file_alone_is_not_taken_for_it(tmp_path):
    assert importer_for(write_table(tmp_path / "outlets.csv", [without(library(), "POPU_LSA")])) is None
