import re
from pathlib import Path

import pytest

from ledgers.errors import BadInput
from ledgers.intake.loading import load
from ledgers.models import Agency, Metric
from tests.ledgers.sources.figures import dollars, metrics, read
from tests.publisher_files import write_table, write_workbook

KEY = "isbe-01001999026"
FIRST = {
    "General": {
        "Student Enrollment - Total": 900,
        "Teacher Attendace Rate": 80.5,
        "9th Grade on Track": "*",
        "Pupil Teacher Ratio - High School": 0,
    },
    "ELA and Math": {
        "ELA Proficiency Total %": 41.5,
        "ELA Proficiency Low Income %": 20,
        "ELA Growth All %": 51,
    },
    "Financial": {
        "Total Revenue Source 2016-17": 1000,
        "Total Expenditures 2016-17": 950,
        "Instruction 2016-17 - Dollars": 570,
        "Instruction 2016-17 - Dollars %": 60,
        "Operating Expenditures 2016-17": 11,
    },
}
LATER = {
    "General": {
        "# Student Enrollment": 900,
        "Teacher Attendance Rate": "80.5%",
        "% 9th Grade on Track": "<10",
        "Pupil Teacher Ratio - High School": None,
    },
    "Finance": {
        "$ Total Revenue Source": 1000,
        "$ Total Expenditures": 950,
        "$ Instruction": 570,
        "% Instruction": 60,
    },
    "ELAMathScience": {
        "# ELA Proficiency": 7,
        "% ELA Proficiency": 41.5,
        "% ELA Proficiency - Low Income": 20,
    },
    "IAR (2)": {"% ELA Proficiency": 99, "ELA Growth Percentile - Total": 51},
}


def workbook(path, figures, level="Type", code="010019990260000", notes=None):
    described = {"District": "Alder CUSD 999", "County": "Dupage", "District Type": "UNIT"}
    rows = [("650000000800000", "Statewide"), (code, "District"), (code[:-1] + "1", "School")]
    sheets = {
        name: [{"RCDTS": rcdts, level: kind, **described, **columns} for rcdts, kind in rows]
        for name, columns in figures.items()
    }
    return write_workbook(path, (notes or {}) | sheets)


@pytest.mark.parametrize(
    ("name", "layout", "year"),
    [
        ("download", {"figures": FIRST}, 2018),
        (
            "24-RC-Pub-Data-Set.xlsx",
            {"figures": LATER, "level": "Level", "code": "01-001-9990-26-0000"},
            2024,
        ),
        ("a.xlsx", {"figures": LATER, "notes": {"Notes": [["The 2023 Illinois Report Card"]]}}, 2023),
        ("b.xlsx", {"figures": LATER, "notes": {"Revisions": [["2023-02-01"], ["2022-10-27"]]}}, 2022),
    ],
)
def test_each_years_names_give_the_same_figures(tmp_path, name, layout, year):
    filing = read(workbook(tmp_path / name, **layout))
    assert [(entity.key, entity.county, entity.subtype) for entity in filing.entities] == [
        (KEY, "DuPage", "unit")
    ]
    assert [(y.source_year, y.fiscal_year, y.enrolment) for y in filing.years] == [
        (year, year, 900),
        (year, year - 1, None),
    ]
    assert set(filing.records.year) == {1}
    assert dollars(filing, KEY) == {"total_revenue": 1000, "total_expenditure": 950, "instruction": 570}
    assert metrics(filing, KEY) == {
        "teacher_attendance": 80.5,
        "ninth_grade_on_track": None,
        "pupils_per_teacher_high_school": None,
        "ela_proficiency": 41.5,
        "ela_proficiency_low_income": 20,
        "ela_growth": 51,
        "instruction_share": 60,
    }


def test_a_year_without_tests_loads_and_says_what_it_lacks(tmp_path):
    filing = read(workbook(tmp_path / "2020-Report-Card.xlsx", {"General": LATER["General"]}))
    assert "ela_proficiency" not in metrics(filing, KEY)
    assert "ELA Proficiency" in filing.totals["warnings"][0]


def test_the_year_is_never_guessed(tmp_path):
    with pytest.raises(BadInput, match="does not say its year"):
        read(workbook(tmp_path / "download.xlsx", LATER))


def test_a_bad_cell_is_named_with_its_sheet(tmp_path):
    with pytest.raises(
        BadInput, match=r'line 3: sheet "General", # Student Enrollment: "many" is not a number'
    ):
        read(workbook(tmp_path / "23-RC.xlsx", {"General": {"# Student Enrollment": "many"}}))


def test_the_directory_gives_federal_ids_though_a_spreadsheet_mangled_its_codes(tmp_path):
    row = {"RecType": "Dist", "Region-2\nCounty-3\nDistrict-4": 10019990, "Type": 26, "RCDTS": "1.002E+13"}
    rows = [row | {"NCES ID": 1799990}, row | {"RecType": "Sch", "NCES ID": 179999000001}]
    (entity,) = read(write_table(tmp_path / "codes.csv", rows)).entities
    assert (entity.key, entity.identifiers) == (KEY, ("nces-1799990",))


@pytest.mark.django_db
def test_the_documented_mapping_puts_the_financial_profile_on_the_report_cards_district(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "data.md").read_text("utf-8")
    (tmp_path / "profile.toml").write_text(re.search(r"```toml\n(.+?)```", manual, re.DOTALL)[1])
    write_workbook(tmp_path / "profile.xlsx", {"Scores": [{"RCDT": "01-001-9990-26", "Total Score": 3.65}]})
    workbook(tmp_path / "report-card.xlsx", FIRST)
    load([tmp_path])
    score = Metric.objects.get(name="financial_profile")
    assert (score.value, score.year.entity.key, score.year.source_year) == (3.65, KEY, 2018)
    assert Agency.objects.get().name == "Alder CUSD 999"
