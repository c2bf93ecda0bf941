"""The verbatim check, and what a person's correction does to the verdict."""

from dataclasses import replace

import pytest

from ledgers.errors import BadInput
from ledgers.statements import (
    Part,
    add_line,
    correct_figure,
    correct_line,
    extract,
    find_amount,
    find_quotation,
)
from ledgers.vocabulary import Measure
from tests.ledgers.statements.reports import DOLLARS, dollars, print_report


@pytest.fixture(scope="module")
def extraction(audit):
    return extract(audit)


def test_each_figure_is_printed_where_it_says(audit, extraction):
    for figure in extraction.figures.values():
        for line in figure.lines:
            assert find_amount(audit, line.page, line.amount_cents).quote == line.quote
    total = extraction.figures[Measure.TOTAL_REVENUE].lines[0]
    assert find_amount(audit, 2, total.amount_cents).box == total.box


@pytest.mark.parametrize(
    ("page", "cents"), [(1, 6_032_030_00), (2, 32_030_00), (2, 258_050_00), (2, 2024_00)]
)
def test_another_page_a_fragment_a_lost_sign_and_a_year_are_not_the_amount(audit, page, cents):
    assert find_amount(audit, page, cents) is None


def test_an_amount_that_is_not_printed_is_refused(audit, extraction):
    with pytest.raises(BadInput, match=r"\$9,000,000 is not printed on page 2"):
        correct_figure(audit, extraction, Measure.TOTAL_REVENUE, 9_000_000_00, 2)


@pytest.mark.parametrize(
    ("measure", "cents", "page"),
    [
        (Measure.TOTAL_REVENUE, 5_158_800_00, 2),
        (Measure.CAPITAL_OUTLAY, 410_250_00, 2),
        (Measure.INTEREST, 480_000_00, 2),
        (Measure.UNASSIGNED_BALANCE, 1_312_250_00, 1),
    ],
)
def test_a_printed_amount_from_the_wrong_place_no_longer_reconciles(audit, extraction, measure, cents, page):
    corrected = correct_figure(audit, extraction, measure, cents, page)
    assert corrected.figures[measure].amount_cents == cents
    assert not corrected.reconciled
    restored = correct_figure(audit, corrected, measure, DOLLARS[measure] * 100, page)
    assert (dollars(restored), restored.problems) == (DOLLARS, ())


def test_a_measure_moves_to_the_line_that_a_person_names(audit, extraction):
    cleared = correct_figure(audit, extraction, Measure.CHARGES, None, None)
    assert Measure.CHARGES not in cleared.figures
    moved = correct_figure(audit, cleared, Measure.CHARGES, 88_100_00, 2)
    [line] = moved.figures[Measure.CHARGES].lines
    assert (line.label, line.corrected, moved.reconciled) == ("Replacement taxes", True, True)


def test_a_misread_line_and_a_missed_line_can_be_mended(audit, extraction):
    first, _, *rest = extraction.lines
    misread = replace(extraction, lines=(replace(first, amount_cents=1), *rest))
    mended = correct_line(audit, misread, 0, first.amount_cents, 2)
    assert mended.lines[0].box == first.box
    assert not mended.reconciled
    assert add_line(audit, mended, Part.REVENUE, "Replacement taxes", 88_100_00, 2).reconciled


def test_a_quotation_is_found_across_lines_but_never_in_part(tmp_path):
    minutes = (
        "The mayor’s office "
        + "and the trustees " * 9
        + "fully “financed” the $1.5 million, 15,000-foot main."
    )
    path = print_report(tmp_path / "minutes.pdf", "Agenda", minutes)
    found = find_quotation(path, minutes.upper().replace("’", "'"))
    assert (found.page, found.quote) == (2, minutes)
    for absent in ("$15 million", "5,000-foot main", "the mayor resigned", " "):
        assert find_quotation(path, absent) is None
    assert find_quotation(path, "the trustees", page=1) is None
