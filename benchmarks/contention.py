"""What readers and a writer meet on SQLite while the real Census file loads."""

import sqlite3
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks import generated
from benchmarks.bench import Bench, build
from benchmarks.results import Line
from benchmarks.running import prepared_site, web_server
from tests.sites import answers

_A_CARD = "from ledgers.models import Agency; print(Agency.objects.first().get_absolute_url())"


def measure(bench: Bench) -> Iterator[Line]:
    earlier = generated.like_a_sample_year(bench.folder / "contention-files", 2022)
    site = build(prepared_site(bench.folder / "contention"), earlier).site
    paths = ("/", "/search/?q=heddle", site.python(_A_CARD).strip())
    reads: list[bool] = []
    with (
        web_server(site) as url,
        site.start("load", bench.census, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as load,
    ):

        def read() -> None:
            while load.poll() is None:
                reads.append(answers(url + paths[len(reads) % len(paths)]))
                time.sleep(0.02)

        reader = threading.Thread(target=read)
        reader.start()
        waits = list(_write_while(load, site.home / "publicweave.sqlite3"))
        reader.join()
    assert load.returncode == 0
    yield Line("During a load: failed reads", f"of {len(reads):,}", reads.count(False), "", at_most=0)
    yield Line(
        "During a load: a writer's longest wait",
        f"of {len(waits):,} writes",
        max(waits) * 1000,
        " ms",
        at_most=250,
    )


def _write_while(load: subprocess.Popen[str], database: Path) -> Iterator[float]:
    with closing(sqlite3.connect(database, timeout=60, isolation_level=None)) as connection:
        while load.poll() is None:
            asked = time.perf_counter()
            connection.execute("BEGIN IMMEDIATE")
            yield time.perf_counter() - asked
            connection.execute("UPDATE ledgers_source SET last_error = '' WHERE key = 'upload'")
            connection.execute("COMMIT")
            time.sleep(0.02)
