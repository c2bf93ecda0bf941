"""Ranking one cohort: clip, rank each pillar, weigh, rank the scores.

Values arrive with higher always better and NaN for unknown. A rank is kept doubled (2 × worse + tied), which
makes every score a ratio of integers that can be compared exactly.
"""

from dataclasses import dataclass
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grading.cohorts.engine.letters import Standing

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

CLIP_ONE_IN = 20


@dataclass(frozen=True, slots=True)
class Ranking:
    """A row an agency. `worse`, `tied` and `others` have a column a pillar; no others means no rank."""

    worse: Integers
    tied: Integers
    others: Integers
    score: Floats
    score_worse: Integers
    score_tied: Integers
    peers: int

    def rows(self, wanted: list[int] | slice = slice(None)) -> list["Ranked"]:
        by_pillar = (self.worse, self.tied, self.others)
        overall = (self.score, self.score_worse, self.score_tied)
        return [
            Ranked(
                tuple([Standing(*place) if place[2] else None for place in zip(*pillars, strict=True)]),
                score,
                Standing(worse, tied, self.peers),
            )
            for *pillars, score, worse, tied in zip(
                *(column[wanted].tolist() for column in (*by_pillar, *overall)), strict=True
            )
        ]


@dataclass(frozen=True, slots=True)
class Ranked:
    pillars: tuple[Standing | None, ...]
    score: float
    standing: Standing


def clip(values: Floats) -> Floats:
    """Winsorized at the 5th and 95th percentiles."""
    ordered = np.sort(values)
    cut = len(values) // CLIP_ONE_IN
    return np.minimum(np.maximum(values, ordered[cut]), ordered[-1 - cut])


def place_among(ordered: NDArray[Any], values: NDArray[Any]) -> tuple[Integers, Integers]:
    """For each value, how many of `ordered` are below it and how many equal it."""
    below = ordered.searchsorted(values, "left")
    return below, ordered.searchsorted(values, "right") - below


def rank_cohort(values: Floats, weights: Integers) -> Ranking:
    """Rank every row against the rest. Each pillar is ranked among the rows that have it."""
    worse, tied, others = (np.zeros(values.shape, np.int64) for _ in range(3))
    known = ~np.isnan(values)
    for pillar in range(values.shape[1]):
        rows = np.flatnonzero(known[:, pillar])
        if len(rows) > 1:
            clipped = clip(values[rows, pillar])
            below, equal = place_among(np.sort(clipped), clipped)
            worse[rows, pillar], tied[rows, pillar], others[rows, pillar] = below, equal - 1, len(rows) - 1
    scores, denominator = _exact_scores(2 * worse + tied, others, weights * (others > 0))
    below, equal = place_among(np.sort(scores), scores)
    score = (50 * scores / denominator).astype(np.float64)
    return Ranking(worse, tied, others, score, below, equal - 1, len(values) - 1)


def _exact_scores(doubled: Integers, others: Integers, weights: Integers) -> tuple[NDArray[Any], int]:
    """Each row's weighted mean rank, as numerators over one denominator."""
    counts = np.maximum(others.max(axis=0), 1).tolist()
    totals = np.maximum(weights.sum(axis=1), 1)
    by_count, by_total = lcm(*counts), lcm(*set(totals.tolist()))
    # Where rows lack different metrics the denominator outgrows 64 bits, and Python's integers take over.
    kind = np.int64 if by_count * by_total < 2**46 else object
    per_count = np.array([by_count // count for count in counts], dtype=kind)
    sums = ((doubled * weights).astype(kind) * per_count).sum(axis=1)
    return sums * (by_total // totals.astype(kind)), by_count * by_total
