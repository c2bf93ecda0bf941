from datetime import date
from decimal import Decimal

import pytest

from ledgers import money
from ledgers.inflation import in_dollars_of
from ledgers.periods import fiscal_year_of, year_ending


@pytest.mark.parametrize(
    ("cents", "rounded", "exact", "plain"),
    [
        (0, "$0", "$0", "0.00"),
        (-150, "−$1.50", "−$1.50", "-1.50"),
        (43_259_267, "$432,593", "$432,592.67", "432592.67"),
        (1_750_000_000, "$17.5 million", "$17,500,000", "17500000.00"),
        (10_000_000_000, "$100 million", "$100,000,000", "100000000.00"),
        (99_960_000_000, "$1 billion", "$999,600,000", "999600000.00"),
    ],
)
def test_money_in_words(cents, rounded, exact, plain):
    assert (money.rounded(cents), money.exact(cents), money.plain(cents)) == (rounded, exact, plain)


def test_unknown_is_empty_and_half_a_cent_rounds_up():
    assert money.plain(None) == ""
    assert [money.to_cents(Decimal(text)) for text in ("0.005", "0.025", "-0.005")] == [1, 3, -1]


def test_a_february_year_end_follows_leap_years():
    assert year_ending(2024, 2, 28) == (date(2023, 3, 1), date(2024, 2, 29))
    assert year_ending(2025, 2, 28) == (date(2024, 3, 1), date(2025, 2, 28))


@pytest.mark.parametrize(("year_end", "year"), [("04-30", 2024), ("06-30", 2023), ("12-31", 2023)])
def test_a_day_falls_in_the_fiscal_year_named_by_its_end(year_end, year):
    assert fiscal_year_of(date(2023, 6, 30), year_end) == year


def test_inflation_is_unknown_for_a_year_with_no_index():
    assert in_dollars_of(17_220, 2000, 2023) == 30_470
    assert in_dollars_of(100, 2099) is None
