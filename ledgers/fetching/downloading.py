"""One HTTP download, whole or not at all."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import urllib3
from urllib3.exceptions import HTTPError, MaxRetryError

from ledgers.errors import BadInput

LARGEST_BYTES = 2 * 1024**3
LONGEST_SECONDS = 3600
TIMEOUT = urllib3.Timeout(connect=15, read=60)
RETRIES = urllib3.Retry(
    total=8,
    connect=2,
    read=2,
    status=2,
    redirect=5,
    status_forcelist=(500, 502, 503, 504),
    backoff_factor=1,
    # A quota can take an hour to renew; the next run comes back for it.
    respect_retry_after_header=False,
    raise_on_status=False,
    remove_headers_on_redirect=("Authorization", "Cookie", "X-Api-Key"),
)
_HEADERS = {"User-Agent": "PublicWeave (public finance research)", "Accept-Encoding": "gzip"}
_CHUNK_BYTES = 1024**2


class DownloadFailed(BadInput):
    pass


@dataclass(frozen=True, slots=True)
class Validators:
    """What the server said identifies this version of the file."""

    etag: str = ""
    last_modified: str = ""

    def as_headers(self) -> dict[str, str]:
        headers = {"If-None-Match": self.etag, "If-Modified-Since": self.last_modified}
        return {name: value for name, value in headers.items() if value}


def download(url: str, target: Path, headers: Mapping[str, str] | None = None) -> Validators | None:
    """Save the address's content to `target`. None means that the server says it has not changed."""
    shown = url.partition("?")[0]
    try:
        with urllib3.PoolManager(timeout=TIMEOUT) as pool:
            sent = {**_HEADERS, **(headers or {})}
            with pool.request("GET", url, headers=sent, retries=RETRIES, preload_content=False) as response:
                if response.status == 304:
                    return None
                _refuse_failure(response, shown)
                _save(response, target, shown)
                return Validators(response.headers.get("ETag", ""), response.headers.get("Last-Modified", ""))
    except MaxRetryError as error:
        raise DownloadFailed(f"no answer after several tries ({error.reason})", file=shown) from error
    except HTTPError as error:
        raise DownloadFailed(f"the download was cut off ({error.args[0]})", file=shown) from error


def _refuse_failure(response: urllib3.BaseHTTPResponse, shown: str) -> None:
    if response.status == 429:
        raise DownloadFailed("the publisher's quota is used up (HTTP 429); the next run goes on", file=shown)
    if response.status != 200:
        raise DownloadFailed(f"the publisher answered HTTP {response.status}", file=shown)
    if (response.length_remaining or 0) > LARGEST_BYTES:
        raise _too_large(shown)


def _save(response: urllib3.BaseHTTPResponse, target: Path, shown: str) -> None:
    deadline, size = time.monotonic() + LONGEST_SECONDS, 0
    with target.open("wb") as handle:
        while chunk := response.read1(_CHUNK_BYTES):
            size += handle.write(chunk)
            if size > LARGEST_BYTES:
                raise _too_large(shown)
            if time.monotonic() > deadline:
                raise DownloadFailed(f"the download took over {LONGEST_SECONDS // 60} minutes", file=shown)
    if response.length_remaining:
        raise DownloadFailed(f"the download was cut off after {size:,} bytes", file=shown)
    with target.open("rb") as handle:
        head = handle.read(512).removeprefix(b"\xef\xbb\xbf").lstrip().lower()
    if head.startswith((b"<!doctype html", b"<html", b"<head", b"<body", b"<!--")):
        raise DownloadFailed("the publisher sent a web page in place of the file", file=shown)


def _too_large(shown: str) -> DownloadFailed:
    return DownloadFailed(f"the file is larger than the limit of {LARGEST_BYTES:,} bytes", file=shown)
