"""A Socrata data set, downloaded page by page into one CSV file."""

import csv
from itertools import count
from pathlib import Path
from urllib.parse import urlencode

from ledgers.fetching import downloading
from ledgers.fetching.downloading import DownloadFailed, Validators

PAGE_ROWS = 50_000


def download_pages(url: str, target: Path, headers: dict[str, str]) -> Validators | None:
    """As `download`. The first page's validators stand for the data set's."""
    page_path = target.with_name(f"{target.name}.page")
    first, header = None, []
    with target.open("w", encoding="utf-8", newline="") as whole:
        writer = csv.writer(whole)
        for offset in count(0, PAGE_ROWS):
            query = urlencode({"$order": ":id", "$limit": PAGE_ROWS, "$offset": offset})
            validators = downloading.download(f"{url}?{query}", page_path, None if offset else headers)
            if validators is None:
                return None
            page_header, *rows = _rows(page_path, url)
            if not offset:
                first, header = validators, page_header
                writer.writerow(header)
            if page_header != header or any(len(row) != len(header) for row in rows):
                raise DownloadFailed(f"the page from row {offset:,} does not fit the first page", file=url)
            writer.writerows(rows)
            if whole.tell() > downloading.LARGEST_BYTES:
                raise DownloadFailed("the pages add up to more than the size limit", file=url)
            if len(rows) < PAGE_ROWS:
                break
    return first


def _rows(path: Path, url: str) -> list[list[str]]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as page:
            return [row for row in csv.reader(page, strict=True) if row] or [[]]
    except (csv.Error, UnicodeDecodeError) as error:
        raise DownloadFailed(f"a page is not CSV ({error})", file=url) from error
