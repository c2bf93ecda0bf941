"""Ranking many agencies against one cohort, each as if it alone had joined, without ranking the cohort anew.

A newcomer can change the peers' order among themselves only by pushing a clipping limit out one place, so a
pillar has three cases: it lands in the low tail, the high tail, or between. Newcomers with the same cases
share one sorted list of peers' scores. A newcomer then lifts a peer's rank by at most one place a pillar, so
only the few peers whose scores are that near its own need a second look.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from grading.cohorts.engine.ranking import CLIP_ONE_IN, Floats, Integers, Ranking, place_among

_LOW_TAIL, _BETWEEN, _HIGH_TAIL = range(3)


class _Case(NamedTuple):
    """One pillar's peers under one pair of clipping limits."""

    clipped: Floats
    doubled: Integers


def rank_outsiders(peers: Floats, newcomers: Floats, weights: Integers) -> Ranking:
    """Peers are scored on the pillars that a newcomer has, and every peer must have those."""
    count, pillars = newcomers.shape
    worse, tied = np.zeros((2, count, pillars), np.int64)
    known = ~np.isnan(newcomers)
    clipped = np.zeros_like(newcomers)
    case_of = np.full((count, pillars), -1)
    cases: dict[tuple[int, int], _Case] = {}
    cut = (len(peers) + 1) // CLIP_ONE_IN
    for pillar in np.flatnonzero(known.any(axis=0)).tolist():
        ordered, own = np.sort(peers[:, pillar]), newcomers[:, pillar]
        landing = _BETWEEN - (own < ordered[cut]) + (own > ordered[-1 - cut])
        case_of[:, pillar] = np.where(known[:, pillar], landing, -1)
        for case in set(case_of[:, pillar].tolist()) - {-1}:
            rows = case_of[:, pillar] == case
            low, high = ordered[cut - (case == _LOW_TAIL)], ordered[-1 - cut + (case == _HIGH_TAIL)]
            # In a tail a newcomer is clipped to the limit or becomes it: either way it ties with the tail.
            clipped[rows, pillar] = own[rows] if case == _BETWEEN else low if case == _LOW_TAIL else high
            limited, values = (np.minimum(np.maximum(it, low), high) for it in (ordered, peers[:, pillar]))
            below, equal = place_among(limited, values)
            cases[pillar, case] = _Case(values, 2 * below + equal - 1)
            worse[rows, pillar], tied[rows, pillar] = place_among(limited, clipped[rows, pillar])

    scores = (2 * worse + tied) @ weights
    score_worse, score_tied = np.zeros((2, count), np.int64)
    alike = defaultdict(list)
    for row, signature in enumerate(map(tuple, case_of.tolist())):
        alike[signature].append(row)
    for signature, group in alike.items():
        held = [pillar for pillar, case in enumerate(signature) if case >= 0]
        score_worse[group], score_tied[group] = _place_scores(
            [cases[pillar, signature[pillar]] for pillar in held],
            weights[held],
            clipped[group][:, held],
            scores[group],
        )
    score = 50 * scores / (len(peers) * (known @ weights))
    return Ranking(worse, tied, known * len(peers), score, score_worse, score_tied, len(peers))


def _place_scores(
    cases: list[_Case], weights: Integers, clipped: Floats, scores: Integers
) -> tuple[Integers, Integers]:
    """How many peers score below each newcomer, and how many the same."""
    values = np.array([case.clipped for case in cases])
    base = weights @ np.array([case.doubled for case in cases])
    if len(scores) == 1:
        final = base + weights @ (np.sign(values - clipped.T).astype(np.int64) + 1)
        return (final < scores).sum(keepdims=True), (final == scores).sum(keepdims=True)

    # Identical peers are looked at once: half a cohort can tie at no debt and no capital.
    order = np.lexsort((*values, base))
    values, base = values[:, order], base[order]
    starts = np.flatnonzero(np.concatenate(([True], (values[:, 1:] != values[:, :-1]).any(axis=0), [True])))
    values, base, copies = values[:, starts[:-1]], base[starts[:-1]], np.diff(starts)

    first = base.searchsorted(scores - 2 * weights.sum(), "left")
    near = base.searchsorted(scores, "right") - first
    newcomer = np.repeat(np.arange(len(scores)), near)
    peer = np.arange(near.sum()) + np.repeat(first - (near.cumsum() - near), near)
    lift = weights @ (np.sign(values[:, peer] - clipped[newcomer].T).astype(np.int64) + 1)
    lead = scores[newcomer] - base[peer] - lift
    below, equal = (
        np.bincount(newcomer, copies[peer] * side, len(scores)).astype(np.int64)
        for side in (lead > 0, lead == 0)
    )
    return starts[first] + below, equal
