import gzip
import threading

import pytest
import urllib3

from ledgers.fetching import downloading, socrata
from ledgers.fetching.downloading import DownloadFailed, download
from tests.publishers import Reply


@pytest.fixture
def target(tmp_path):
    return tmp_path / "file"


def test_an_unchanged_file_is_not_sent_again(publishers, target):
    publishers.routes["/f"] = b"figures"
    validators = download(f"{publishers.url}/f", target)
    assert target.read_bytes() == b"figures"
    assert download(f"{publishers.url}/f", target, validators.as_headers()) is None


def test_a_passing_failure_is_tried_again_and_a_lasting_one_is_not_tried_for_ever(publishers, target):
    replies = iter([Reply(status=503), b"figures"])
    publishers.routes |= {"/passing": lambda request: next(replies), "/lasting": Reply(status=503)}
    assert download(f"{publishers.url}/passing", target)
    publishers.requests.clear()
    with pytest.raises(DownloadFailed, match="HTTP 503"):
        download(f"{publishers.url}/lasting", target)
    assert len(publishers.requests) == 3


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(b"\n<!DOCTYPE html><title>Down for maintenance</title>"), "a web page"),
        (Reply(b"half", headers={"Content-Length": 100}), "cut off"),
        (
            Reply(b"5\r\nwhole\r\n9\r\nha", headers={"Content-Length": None, "Transfer-Encoding": "chunked"}),
            "cut off",
        ),
        (Reply(status=404), "HTTP 404"),
        (Reply(status=429), "quota"),
        (Reply(status=302, headers={"Location": "/f"}), "several tries|HTTP 302"),
        (Reply(b"x" * 1001), "limit of 1,000 bytes"),
        (Reply(b"x" * 1001, headers={"Content-Length": None}), "limit of 1,000 bytes"),
        (Reply(gzip.compress(b"x" * 100_000), headers={"Content-Encoding": "gzip"}), "limit of 1,000 bytes"),
    ],
)
def test_a_failure_names_its_cause(publishers, target, monkeypatch, reply, cause):
    monkeypatch.setattr(downloading, "LARGEST_BYTES", 1000)
    publishers.routes["/f"] = reply
    with pytest.raises(DownloadFailed, match=cause):
        download(f"{publishers.url}/f", target)


def test_a_silent_server_is_given_up_on(publishers, target, monkeypatch):
    monkeypatch.setattr(downloading, "TIMEOUT", urllib3.Timeout(connect=5, read=0.05))
    released = threading.Event()
    publishers.routes["/f"] = lambda request: released.wait() and b"late"
    try:
        with pytest.raises(DownloadFailed, match="no answer after several tries"):
            download(f"{publishers.url}/f", target)
    finally:
        released.set()


def test_pages_are_joined_under_one_header(publishers, target, monkeypatch):
    monkeypatch.setattr(socrata, "PAGE_ROWS", 2)
    rows = [f'{number},"two\nlines"' for number in range(4)]

    def page(request):
        start = int(request.query["$offset"])
        return "\n".join(["n,words", *rows[start : start + int(request.query["$limit"])]]).encode()

    publishers.routes["/set.csv"] = page
    validators = socrata.download_pages(f"{publishers.url}/set.csv", target, {})
    assert target.read_text().strip() == "\n".join(["n,words", *rows])
    assert {request.query["$order"] for request in publishers.requests} == {":id"}
    assert socrata.download_pages(f"{publishers.url}/set.csv", target, validators.as_headers()) is None


def test_a_page_that_is_an_error_message_fails_the_whole(publishers, target, monkeypatch):
    monkeypatch.setattr(socrata, "PAGE_ROWS", 1)
    publishers.routes["/set.csv"] = lambda request: (
        b"a,b\n1,2" if request.query["$offset"] == "0" else b"busy"
    )
    with pytest.raises(DownloadFailed, match="does not fit the first page"):
        socrata.download_pages(f"{publishers.url}/set.csv", target, {})
