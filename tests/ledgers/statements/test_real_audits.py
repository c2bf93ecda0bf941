"""Real reports against the values printed in them."""

import csv

import pypdfium2 as pdfium
import pytest

from ledgers.statements import Origin, extract, name_fits
from ledgers.vocabulary import Measure
from tests.ledgers.statements.reports import dollars


def test_every_report_gives_its_printed_values(real_data):
    with (real_data / "audits/expected.csv").open() as file:
        reports = list(csv.DictReader(file))
    assert reports
    for expected in reports:
        name = expected.pop("file")
        extraction = extract(real_data / "audits" / name)
        found = dollars(extraction) | {
            "fiscal_year_end": extraction.fiscal_year_end,
            "page": extraction.figures[Measure.TOTAL_REVENUE].page,
        }
        assert {key: str(found.get(key, "")) for key in expected} == expected, name
        assert (extraction.problems, extraction.origin) == ((), Origin.TEXT), name
        assert extraction.names
        assert not name_fits("Village of Quillhaven", extraction)


def test_inline_xbrl(real_data):
    extraction = extract(real_data / "audits/pine_river_MI_FY2023.xhtml")
    found = dollars(extraction)
    assert [found[key] for key in ("total_revenue", "total_expenditure", "unassigned_balance")] == [
        845_585,
        690_552,
        1_179_296,
    ]
    assert extraction.reconciled


def test_a_working_budget_gives_no_figures(real_data):
    extraction = extract(real_data / "audits/warrenville_library_IL_FY2019_budget.pdf")
    assert (extraction.figures, extraction.reconciled) == ({}, False)


@pytest.mark.usefixtures("_tesseract")
def test_a_scan_of_facing_pages(real_data, tmp_path):
    whole = real_data / "audits/warrenville_library_IL_FY2009_scan.pdf"
    with pdfium.PdfDocument(whole) as scan, pdfium.PdfDocument.new() as part:
        part.import_pages(scan, [25, 26, 27, 28])
        part.save(tmp_path / "scan.pdf")
    extraction = extract(tmp_path / "scan.pdf")
    found = dollars(extraction)
    assert (found["total_revenue"], found["total_expenditure"]) == (2_393_419, 2_655_249)
    assert extraction.needs_confirmation
