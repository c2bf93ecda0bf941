"""The Illinois Report Card's columns, under each name that they have gone by."""

import re

from ledgers.parsed import ParsedLabel
from ledgers.tables.header import Header
from ledgers.vocabulary import Measure, Stage

# "Total Expenditures 2016-17"
YEAR_TAG = re.compile(r"\b(?:FY ?)?(20\d\d) ?[-–/] ?(?:20)?\d\d\b")

CODE = ("RCDTS", "RCDT")
LEVEL = ("Type", "Level")
NAME = ("District", "District Name")
ENROLMENT = "enrolment"


def _percent(*names: str) -> tuple[str, ...]:
    """The sign has stood before the name, after it, and nowhere."""
    return tuple(spelling for name in names for spelling in (f"% {name}", f"{name} %", name))


def _tests(subject: str) -> dict[str, tuple[str, ...]]:
    key = subject.lower()
    return {
        f"{key}_proficiency": (f"{subject} Proficiency Total %", f"% {subject} Proficiency"),
        f"{key}_proficiency_low_income": _percent(f"{subject} Proficiency - Low Income")[:2],
        f"{key}_growth": (
            f"{subject} Growth All %",
            f"{subject} Growth Percentile - Total",
            f"{subject} Growth Percentile",
        ),
    }


# Rates out of 100.
PERCENTS: dict[str, tuple[str, ...]] = {
    **_tests("ELA"),
    **_tests("Math"),
    "graduation_rate": _percent(
        "High School 4-Year Graduation Rate - Total", "High School 4-Year Graduation Rate"
    ),
    "ninth_grade_on_track": _percent("9th Grade on Track"),
    "chronic_absence": _percent("Chronic Absenteeism"),
    "chronic_absence_low_income": _percent("Chronic Absenteeism - Low Income"),
    "chronic_truancy": _percent("Student Chronic Truancy Rate", "Chronic Truancy Rate"),
    "mobility": _percent("Student Mobility Rate"),
    "teacher_retention": _percent("Teacher Retention Rate"),
    "teacher_attendance": _percent("Teacher Attendace Rate", "Teacher Attendance Rate"),
    "low_income_share": _percent("Student Enrollment - Low Income")[:2],
    "funding_adequacy": _percent("EBF Capacity to Meet Expectations"),
    "instruction_share": ("Instruction - Dollars %", "% Instruction - Dollars", *_percent("Instruction")[:2]),
    "debt_service_share": (
        *("Debt Service - Dollars %", "% Debt Service - Dollars"),
        *_percent("Debt Service")[:2],
    ),
}
# No school runs with none of these, so a zero means that nothing was reported.
COUNTS: dict[str, tuple[str, ...]] = {
    ENROLMENT: ("Student Enrollment - Total", "# Student Enrollment", "# Student Enrollment - Total"),
    "pupils_per_teacher_elementary": ("Pupil Teacher Ratio - Elementary",),
    "pupils_per_teacher_high_school": ("Pupil Teacher Ratio - High School",),
    "principal_turnover": ("Principal Turnover within 6 Years", "# Principal Turnover within 6 Years"),
}
# These describe the year before, as the dollars do.
FINANCIAL_RATES = ("instruction_share", "debt_service_share")

# A dollar sign before a name is ignored in matching.
DOLLARS: dict[str, tuple[Stage, Measure, bool]] = {
    "Total Revenue Source": (Stage.RECEIVED, Measure.TOTAL_REVENUE, False),
    "Local Property Taxes": (Stage.RECEIVED, Measure.PROPERTY_TAX, True),
    "Total Expenditures": (Stage.DISBURSED, Measure.TOTAL_EXPENDITURE, False),
    "Instruction": (Stage.DISBURSED, Measure.INSTRUCTION, True),
    "Debt Service": (Stage.DISBURSED, Measure.DEBT_SERVICE, True),
}
_ACCOUNTS = {
    "Total Revenue Source": "Total revenue",
    "Local Property Taxes": "Property tax",
    "Total Expenditures": "Total spending",
    "Debt Service": "Debt service",
}
FIGURES: dict[str, tuple[str, ...]] = (
    PERCENTS | COUNTS | {name: (f"{name} - Dollars", f"$ {name}") for name in DOLLARS}
)


def without_years(header: Header) -> Header:
    return Header(header.number, tuple(" ".join(YEAR_TAG.sub("", name).split()) for name in header.names))


def label_for(name: str, sheet: str, column: str, index: int) -> ParsedLabel:
    stage, measure, memo = DOLLARS[name]
    account = _ACCOUNTS.get(name, name)
    return ParsedLabel(
        stage, (measure,), account=account, memo=memo, sheet=sheet, column=column, column_number=index + 1
    )
