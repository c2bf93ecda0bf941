"""Ten times the governments in one file, and the whole country for ten years."""

from collections.abc import Iterator

import psycopg

from benchmarks import generated
from benchmarks.bench import STEPS, Bench, build
from benchmarks.results import Line
from benchmarks.running import prepared_site
from tests.services import private_postgres

MOST_MEGABYTES = 2000
NATIONAL_YEARS = range(2015, 2025)


def measure(bench: Bench) -> Iterator[Line]:
    small, large = bench.onefold, bench.tenfold
    yield Line("Generated files", f"{small.records:,} and {large.records:,} records")
    for step in STEPS:
        once, tenfold = small.costs[step].seconds, large.costs[step].seconds
        measured = f"{tenfold:.1f} s against {once:.1f} s (real file: {bench.real.costs[step].seconds:.1f} s)"
        yield Line(f"Ten times the data: {step}", measured, tenfold / once, at_most=12)
    peaks = {step: cost.peak_megabytes for step, cost in large.costs.items()}
    measured = ", ".join(f"{step} {peak:,.0f} MB" for step, peak in peaks.items())
    yield Line("Ten times the data: memory", measured, max(peaks.values()), " MB", at_most=MOST_MEGABYTES)


def measure_national(bench: Bench) -> Iterator[Line]:
    files = [generated.like_a_full_count(bench.folder / "national-files", year) for year in NATIONAL_YEARS]
    with private_postgres(durable=True) as server:
        built = build(prepared_site(bench.folder / "national", server.url), *files)
        with psycopg.connect(server.url) as connection:
            [(size, agencies)] = connection.execute(
                "SELECT pg_database_size(current_database()), (SELECT count(*) FROM ledgers_agency)"
            )
        held = f"{agencies:,} agencies, {built.records:,} records, {size / 1e9:.1f} GB on disk"
    yield Line("Ten years on PostgreSQL", held)
    for step, cost in built.costs.items():
        yield Line(
            f"Ten years on PostgreSQL: {step}", f"{cost.seconds:,.0f} s, {cost.peak_megabytes:,.0f} MB"
        )
