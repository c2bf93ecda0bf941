"""Small districts, whose funds statement often doubles as the statement of activities."""

import pytest

from tests.ledgers.statements.reports import (
    PLAIN,
    dollars,
    read,
    rows,
    with_adjustments,
    with_last_year,
)

GENERAL_FUND_ALONE = {
    "total_revenue": 5_158_800,
    "property_tax": 4_100_250,
    "charges": 950_300,
    "total_expenditure": 4_655_500,
    "capital_outlay": 55_000,
    "principal": 0,
    "interest": 0,
    "general_fund_expenditure": 4_655_500,
}
BY_PROGRAM = """
Expenditures/expenses:
 Public safety | 4600500
 Capital outlay | 55000
  Total expenditures/expenses | 4655500
Program revenues:
 Charges for services | 950300
  Net program expense | 3705200
General revenues:
 Property taxes | 4100250
 Other | 108250
  Total general revenues | 4208500
Excess of revenues over expenditures | 503300
"""


@pytest.mark.parametrize(
    "page",
    [
        PLAIN.columns(0),
        with_last_year(PLAIN.columns(0), "General"),
        with_adjustments(PLAIN.columns(0)),
        with_last_year(PLAIN.columns(0), "").but(headings=("General Fund", "2023")),
        with_adjustments(PLAIN.columns(0)).but(
            headings=("General Fund", "GASB 34 Conversion", "Government- Wide")
        ),
    ],
    ids=["alone", "with last year", "with adjustments", "only last year named", "with a conversion"],
)
def test_a_government_with_one_fund_needs_no_total_column(tmp_path, page):
    extraction = read(tmp_path, page)
    assert (dollars(extraction), extraction.problems) == (GENERAL_FUND_ALONE, ())


def by_program(tmp_path, text):
    return read(tmp_path, with_adjustments(PLAIN.columns(0).but(rows=rows(text))))


def test_program_and_general_revenues_add_to_the_total(tmp_path):
    extraction = by_program(tmp_path, BY_PROGRAM)
    assert dollars(extraction) == {key: amount for key, amount in GENERAL_FUND_ALONE.items() if amount}
    assert extraction.figures["total_revenue"].quote == "950,300 + 4,208,500"
    assert extraction.problems == ()


def test_revenues_that_the_printed_excess_does_not_bear_out(tmp_path):
    extraction = by_program(tmp_path, BY_PROGRAM.replace("Program revenues:", "Fees:"))
    assert not extraction.reconciled


def test_a_total_printed_below_the_net_program_expense(tmp_path):
    extraction = by_program(tmp_path, BY_PROGRAM.replace("Excess", "  Total revenues | 5158800\nExcess"))
    assert (extraction.figures["total_revenue"].quote, extraction.problems) == ("5,158,800", ())
