"""The card page, against Datasette's row page on the same database, each under one gunicorn worker."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.results import Line
from benchmarks.running import gunicorn, web_server

SECONDS = 8
_PROBE = "from benchmarks.probes import cards; cards()"


def measure(bench: Bench) -> Iterator[Line]:
    if not shutil.which("wrk"):
        raise SystemExit("The card benchmark sends its requests with wrk: install it, or name other parts.")
    site = bench.real.site
    cards = json.loads(site.python(_PROBE))
    with web_server(site) as url:
        cached = _requests_a_second(url, cards["paths"][:20], bench.folder)
        # Far more cards than the cache holds, in rotation, so that each is made anew.
        uncached = _requests_a_second(url, cards["paths"], bench.folder)
    application = f"benchmarks.datasette_peer:application({str(site.home / 'publicweave.sqlite3')!r})"
    arguments = ["--worker-class", "uvicorn_worker.UvicornWorker", application]
    with gunicorn(arguments, "/-/versions.json", site.environment) as url:
        rows = [f"/publicweave/ledgers_record/{number}" for number in range(1, 500_000, 100)]
        peer = _requests_a_second(url, rows, bench.folder)
    yield Line(
        "Card, cached", f"{cached:,.0f} against {peer:,.0f} requests a second", cached / peer, at_least=3
    )
    yield Line("Card, uncached", f"{uncached:,.0f} requests a second", uncached / peer, at_least=0.5)
    yield Line("Card, uncached: queries", "the most for any of 200 cards", cards["queries"], "", at_most=8)


def _requests_a_second(url: str, paths: list[str], folder: Path) -> float:
    script = folder / "rotation.lua"

    def wrk(seconds: int, rotation: list[str]) -> str:
        script.write_text(
            f"paths = {{{', '.join(map(json.dumps, rotation))}}}\nturn = 0\n"
            "request = function() turn = turn % #paths + 1; return wrk.format(nil, paths[turn]) end\n"
        )
        command = [
            "wrk",
            "--threads",
            "1",
            "--connections",
            "4",
            "--duration",
            f"{seconds}s",
            "--script",
            script,
        ]
        return subprocess.run([*map(str, command), url], check=True, capture_output=True, text=True).stdout

    wrk(2, paths[-20:])
    report = wrk(SECONDS, paths)
    rate = re.search(r"Requests/sec:\s+([\d.]+)", report)
    if rate is None or "Non-2xx" in report:
        raise RuntimeError(f"some requests failed:\n{report}")
    return float(rate[1])
