"""A summary of how a cohort's values are spread, for strip plots and for the patterns to compare with."""

from typing import NamedTuple

import numpy as np

from grading.cohorts.engine.ranking import Floats, clip

MOST_DOTS = 100


class Spread(NamedTuple):
    """`mean` and `deviation` are of the clipped values, which run from `low` to `high`.

    `dots` are the values in order: all of them, or evenly spaced ones in a large cohort.
    """

    peers: int
    mean: float
    deviation: float
    median: float
    p90: float
    low: float
    high: float
    dots: list[float]


def spread_of(values: Floats) -> Spread | None:
    """Unknown values are left out. Sorting first makes the sums the same in any row order."""
    ordered = np.sort(values[~np.isnan(values)])
    if len(ordered) < 2:
        return None
    clipped = clip(ordered)
    median, p90 = np.percentile(ordered, [50, 90]).tolist()
    picks = np.linspace(0, len(ordered) - 1, min(len(ordered), MOST_DOTS)).round().astype(np.int64)
    return Spread(
        len(ordered),
        float(clipped.mean()),
        float(clipped.std(ddof=1)),
        median,
        p90,
        float(clipped[0]),
        float(clipped[-1]),
        ordered[picks].round(4).tolist(),
    )
