from datetime import date

import pytest

from ledgers.tables.cells import Unreadable, read_cents
from ledgers.tables.dates import read_date, read_fiscal_year


@pytest.mark.parametrize(
    ("text", "cents"),
    [
        ("1234.5", 123450),
        (" $1,234.50 ", 123450),
        ("($1,234.50)", -123450),
        ("$ (1,234.50)", -123450),
        ("−1 234.50", -123450),
        ("1,234.50-", -123450),
        ("1,234.50 CR", -123450),
        ('="12"', 1200),
        ("1.2E+6", 120_000_000),
        ("0.005", 1),
        ("-0.005", -1),
        ("0", 0),
    ],
)
def test_money_is_read_as_people_print_it(text, cents):
    assert read_cents(text) == cents


@pytest.mark.parametrize("text", ["", " ", "-", "‐", "$ -", "n/a", "NULL", "*", "#N/A", "NaN"])
def test_a_placeholder_is_unknown_and_never_zero(text):
    assert read_cents(text) is None


@pytest.mark.parametrize(
    "text", ["0.00548726.77", "1,23", "12%", "728 mil", "#REF!", "inf", "1e99", "€5", "--5"]
)
def test_anything_else_is_refused_and_quoted(text):
    with pytest.raises(Unreadable) as refusal:
        read_cents(text)
    assert text in str(refusal.value)


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-14", "3/14/2024 0:00", "03/14/24", "14-Mar-24", "March 14th, 2024", "20240314", "45365"),
        *("2024-03-14T00:00:00.000", "03/14/2024 12:00:00 AM", "Thu, 14 Mar 2024"),
    ],
)
def test_a_day_is_read_in_any_spelling(text):
    assert read_date(text) == date(2024, 3, 14)


@pytest.mark.parametrize("text", ["2/30/2024", "soon", "1/1/1900", "1" + ":" * 90])
def test_what_is_no_day_is_refused(text):
    with pytest.raises(Unreadable):
        read_date(text)


@pytest.mark.parametrize(
    "text", ["2024", "FY24", "FY 2024", "2023-24", "2023/2024", "FY23-24", "2024.0", "2,024", "June 30, 2024"]
)
def test_a_fiscal_year_is_named_by_its_end(text):
    assert read_fiscal_year(text) == 2024


@pytest.mark.parametrize("text", ["2021-24", "3/14/2024", "Q3"])
def test_what_names_no_one_year_is_refused(text):
    with pytest.raises(Unreadable):
        read_fiscal_year(text)
