"""Loading the real Census file, against sqlite-utils."""

import csv
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psycopg

from benchmarks.bench import Bench
from benchmarks.results import Line
from benchmarks.running import cost_of, database_bytes, prepared_site, run
from tests.services import private_postgres

REPEATS = 3


def measure(bench: Bench) -> Iterator[Line]:
    table = bench.folder / "amounts.csv"
    records = _write_as_csv(bench.census, table)
    ours, theirs, postgres = [], [], []
    with private_postgres(durable=True) as server, psycopg.connect(server.url, autocommit=True) as admin:
        # In turns, so that a busy minute slows all three alike.
        for repeat in range(REPEATS):
            site = prepared_site(bench.folder / f"load-{repeat}")
            ours.append(run(site, "load", bench.census).seconds)
            theirs.append(_sqlite_utils(table, bench.folder / f"peer-{repeat}.db"))
            admin.execute(f"CREATE DATABASE load{repeat}")
            url = f"{server.url.rpartition('/')[0]}/load{repeat}"
            postgres.append(
                run(prepared_site(bench.folder / f"pg-{repeat}", url), "load", bench.census).seconds
            )
    own, peer, on_postgres = median(ours), median(theirs), median(postgres)
    yield Line("Load, against sqlite-utils", f"{own:.1f} s against {peer:.1f} s", peer / own, at_least=3)
    yield Line("Load on PostgreSQL, against SQLite", f"{on_postgres:.1f} s", on_postgres / own, at_most=2)
    size = database_bytes(site)
    yield Line(
        "Database after the load",
        f"{size / 1e6:.0f} MB, {records:,} records",
        size / records,
        " bytes a record",
        at_most=150,
    )


def _write_as_csv(census: Path, target: Path) -> int:
    """The peer reads no fixed-width text, so it is handed the amounts ready split, outside its time."""
    with zipfile.ZipFile(census) as archive:
        [member] = (name for name in archive.namelist() if "FinEstDAT" in name)
        lines = archive.read(member).decode().splitlines()
    with target.open("w", newline="") as handle:
        writer = csv.writer(handle)
        writer.writerow(("government", "item", "amount", "year", "flag", "line"))
        writer.writerows(
            (line[:12], line[12:15], line[15:27].strip(), line[27:31], line[31], number)
            for number, line in enumerate(lines, 1)
        )
    return len(lines)


def _sqlite_utils(table: Path, database: Path) -> float:
    """Our records have one index, by government and year."""
    tool = [sys.executable, "-m", "sqlite_utils"]
    insert = cost_of([*tool, "insert", database, "records", table, "--csv", "--no-detect-types", "--silent"])
    index = cost_of([*tool, "create-index", database, "records", "government", "year"])
    return insert.seconds + index.seconds
