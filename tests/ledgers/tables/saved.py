"""Tables and mappings about a made-up town, saved in each of the forms that are read."""

import struct

import openpyxl
import xlwt

from ledgers.tables.mapped import read_mapped
from ledgers.tables.mapping_file import parse_mapping

TOWN_ID = "census-982001000001"
SPENT = '[[amounts]]\ncolumn = "Amount"\nstage = "disbursed"\n'
PAYMENTS = f'agency = "{TOWN_ID}"\ndate_column = "Date"\n[labels]\nrecipient = "Vendor"\n{SPENT}'
BUDGET = f'agency = "{TOWN_ID}"\nyear = 2024\n[labels]\ndepartment = "Dept"\naccount = "Line"\n{SPENT}'


def read(folder, table, mapping):
    path = folder / "table.csv"
    path.write_bytes(table.encode() if isinstance(table, str) else table)
    return read_mapped(path, parse_mapping(f'file = "table.csv"\n{mapping}'))


def write_ledger(folder, name, table, mapping):
    (folder / f"{name}.csv").write_text(table, "utf-8")
    (folder / f"{name}.toml").write_text(f'file = "{name}.csv"\n{mapping}', "utf-8")
    return folder / f"{name}.toml"


def write_xlsx(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def write_xls(path, rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            sheet.write(number, column, value)
    book.save(path)
    return path


_PAGE = 4096
_TEXT, _CURRENCY, _LONG, _OBJECT = 0x0A, 0x05, 0x04, 0x0B


def write_access(path, **tables):
    """The least of a Jet 4 database that mdbtools reads: a catalogue, and one page of rows a table."""
    catalogue = [("Id", "Name", "Type", "Flags", "LvProp")]
    catalogue += [(5 + 3 * at, name, 1, 0, None) for at, name in enumerate(tables)]
    first = b"\0\1\0\0Standard Jet DB\0\1\0\0\0" + _header_mask()
    pages = [first, b"", *_table_pages(2, catalogue, [_LONG, _TEXT, _LONG, _LONG, _OBJECT])]
    for rows in tables.values():
        types = [
            _CURRENCY if any(isinstance(v, int) for v in column) else _TEXT
            for column in zip(*rows, strict=True)
        ]
        types = [_LONG if name in ("FY", "C4", "Pop") else t for name, t in zip(rows[0], types, strict=True)]
        pages += _table_pages(len(pages), rows, types)
    path.write_bytes(b"".join(page.ljust(_PAGE, b"\0") for page in pages))
    return path


def _header_mask():
    """Access hides its header under RC4 with a fixed key, so a header of zeros is the key stream."""
    box, key, j = list(range(256)), b"\xc7\xda\x39\x6b", 0
    for i in range(256):
        j = (j + box[i] + key[i % 4]) % 256
        box[i], box[j] = box[j], box[i]
    stream, j = bytearray(), 0
    for i in range(1, 129):
        j = (j + box[i]) % 256
        box[i], box[j] = box[j], box[i]
        stream.append(box[(box[i] + box[j]) % 256])
    return bytes(stream)


def _table_pages(number, rows, types):
    """A table's definition, its map of pages, and its rows."""
    names, *body = rows
    page_map = (number + 1) << 8
    definition = struct.pack("<B15xI23xHH8xII", 2, len(body), len(names), len(names), page_map, page_map)
    definition += b"".join(struct.pack("<B4xHHH12xH", t, at, at, at, 510) for at, t in enumerate(types))
    definition += b"".join(struct.pack("<H", 2 * len(name)) + name.encode("utf-16-le") for name in names)
    used = struct.pack("<BIB", 0, number + 2, 1)
    return [definition, _row_page(0, [used]), _row_page(number, [_row(row, types) for row in body])]


def _row_page(table, rows):
    ends = [_PAGE - sum(map(len, rows[: at + 1])) for at in range(len(rows))]
    head = struct.pack(f"<BB2xI4xH{len(rows)}H", 1, 1, table, len(rows), *ends)
    return head.ljust(ends[-1], b"\0") + b"".join(reversed(rows))


def _row(values, types):
    packers = {
        _TEXT: lambda value: value.encode("utf-16-le"),
        _CURRENCY: lambda value: struct.pack("<q", value * 10_000),
        _LONG: lambda value: struct.pack("<i", value),
    }
    cells = [b"" if value is None else packers[t](value) for value, t in zip(values, types, strict=True)]
    starts = [2 + sum(map(len, cells[:at])) for at in range(len(cells) + 1)]
    present = sum(1 << at for at, value in enumerate(values) if value is not None)
    tail = struct.pack(f"<{len(starts) + 1}H", *reversed(starts), len(cells))
    return (
        struct.pack("<H", len(cells))
        + b"".join(cells)
        + tail
        + present.to_bytes((len(cells) + 7) // 8, "little")
    )
