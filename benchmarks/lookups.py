"""Search, check and ask, with twenty times the records."""

import json
from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.results import Line, p95

_PROBE = "from benchmarks.probes import lookups; lookups()"


def measure(bench: Bench) -> Iterator[Line]:
    sites = (bench.onefold, bench.twentyfold)
    few, many = (json.loads(built.site.python(_PROBE)) for built in sites)
    yield Line("Look-ups", " against ".join(f"{built.records:,} records" for built in reversed(sites)))
    for kind in few:
        small, large = p95(few[kind]) * 1000, p95(many[kind]) * 1000
        yield Line(
            f"{kind.capitalize()}: p95", f"{large:.1f} ms against {small:.1f} ms", large / small, at_most=2
        )
