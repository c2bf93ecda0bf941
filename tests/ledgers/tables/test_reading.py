import io
import zipfile
from datetime import date

import pytest

from ledgers.errors import BadInput
from ledgers.tables import workbook_limits
from tests.ledgers.tables.saved import PAYMENTS, read, write_xls, write_xlsx

CLEAN = 'Date,Vendor,Amount\n1/13/2024,Café Birch,"1,200.50"\n2/1/2024,"Elm, Inc.",-30\n'
EXPECTED = [("Café Birch", date(2024, 1, 13), 120050), ("Elm, Inc.", date(2024, 2, 1), -3000)]
ROWS = [("Date", "Vendor", "Amount"), ("1/13/2024", "Café Birch", 1200.5), ("2/1/2024", "Elm, Inc.", -30)]


def payments(filing):
    records = filing.records
    names = [filing.labels[label].recipient for label in records.label]
    return list(zip(names, records.day, records.cents.tolist(), strict=True))


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


SAVED = {
    "clean": CLEAN,
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "tabs": "Date\tVendor\tAmount\n2024-01-13\tCafé Birch\t$1,200.50\n2024-02-01\tElm, Inc.\t(30)",
    "trailing pipes": "date|VENDOR | amount|\n1/13/24|Café Birch  |1200.5|\n2/1/24|Elm, Inc.|-30|\n",
    "european": "Date;Vendor;Amount\n13.01.2024;Café Birch;1.200,50\n01.02.2024;Elm, Inc.;-30\n",
    "declared separator": "sep=,\n" + CLEAN,
    "titles and notes": f"Town of Alder Falls,,\nChecks, 2024\n\n{CLEAN}\n,,\nSource: the clerk\n",
    "header again": CLEAN.replace("\n2/1", "\nDate,Vendor,Amount\n2/1"),
    "total": CLEAN + 'Total,,"1,170.50"\n',
    "zipped": zipped(**{"checks.csv": CLEAN}),
}


@pytest.mark.parametrize("form", SAVED)
def test_however_it_was_saved_the_records_are_the_same(tmp_path, form):
    assert payments(read(tmp_path, SAVED[form], PAYMENTS)) == EXPECTED


def test_workbooks_are_known_by_content_and_the_sheet_by_its_columns(tmp_path):
    dated = [ROWS[0], *((day, name, cents / 100) for name, day, cents in EXPECTED)]
    xlsx = write_xlsx(tmp_path / "a", Notes=[("Read me",)], Checks=[("Checks",), (), *dated])
    filing = read(tmp_path, xlsx.read_bytes(), PAYMENTS)
    assert payments(filing) == EXPECTED
    assert (filing.labels[0].sheet, filing.records.position.tolist()) == ("Checks", [4, 5])
    assert payments(read(tmp_path, write_xls(tmp_path / "b", ROWS).read_bytes(), PAYMENTS)) == EXPECTED


def test_a_stray_quotation_mark_swallows_no_row(tmp_path):
    filing = read(
        tmp_path, 'Date,Vendor,Amount\n1/13/2024,"A,1\n1/14/2024,B,2\n1/15/2024,C 6" pipe,3\n', PAYMENTS
    )
    assert filing.records.cents.tolist() == [100, 200, 300]


REFUSED = {
    "the table is empty": "\n\n",
    "no row gives an amount": "Date,Vendor,Amount\n",
    'no column "Vendor". The nearest: "Vendors"': CLEAN.replace("Vendor", "Vendors"),
    'both called "Amount"': "Date,Vendor,Amount,Amount\n1/13/2024,A,1,2\n",
    "a web page": "<!DOCTYPE html><html>Not found</html>",
    "a PDF": "%PDF-1.7",
    "cut short": CLEAN + '2/2/2024,"Oak',
    "decimal point or a thousands mark": "Date;Vendor;Amount\n1/13/2024;A;1.234\n",
    "its day or its month first": "Date,Vendor,Amount\n01.02.2024,A,1\n",
    "is not money": "Date,Vendor,Amount\n" + "1/13/2024,A,ten\n" * 3,
    "line 4: the line is longer than the limit": CLEAN + "x" * 1_000_001,
    "limit of 16,384 cells": CLEAN + "," * 20_000 + "x\n",
    "holds 2 text tables": zipped(**{"a.csv": CLEAN, "b.csv": CLEAN}),
    "missing from its middle": SAVED["zipped"][:50] + SAVED["zipped"][55:],
    "workbook is damaged": b"\xd0\xcf\x11\xe0" + bytes(600),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, cause):
    with pytest.raises(BadInput, match=cause) as refusal:
        read(tmp_path, REFUSED[cause], PAYMENTS)
    assert refusal.value.file == "table.csv"


@pytest.mark.parametrize(
    ("cell", "copies", "cause"),
    [
        ('<row r="900000"><c r="ZZ900000"><v>1</v></c></row>', 1, "past the limit of 50,000,000 cells"),
        ("x", 3_000_000, "a cell is longer than the limit"),
        ('<row><c t="s"><v>0</v></c></row>', 40_000, "more than the limit of 1 GB"),
    ],
)
def test_a_small_workbook_that_would_fill_the_memory_is_refused_unopened(tmp_path, cell, copies, cause):
    parts = {
        "xl/workbook.xml": "<workbook/>",
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 30_000}</t></si></sst>",
        "xl/worksheets/sheet1.xml": f"<worksheet>{cell * copies}</worksheet>",
    }
    with pytest.raises(BadInput, match=cause):
        read(tmp_path, zipped(**parts), PAYMENTS)


def test_a_workbook_past_the_unpacked_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(workbook_limits, "MOST_BYTES", 1000)
    with pytest.raises(BadInput, match="unpacks to more than the limit"):
        read(tmp_path, write_xlsx(tmp_path / "a", Checks=ROWS).read_bytes(), PAYMENTS)
