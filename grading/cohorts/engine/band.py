"""The 95% band of a percentile: the limit of the bootstrap (Efron 1979) when peers' scores are resampled.

Each resampled peer adds 2 (worse), 1 (tied) or 0 to a doubled rank, so that rank's distribution is one
three-term polynomial raised to the number of peers. A Fourier transform gives it without drawing a sample.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

import numpy as np

from grading.cohorts.engine.letters import Standing

_TAIL = 0.025
_Z = 1.959963984540054
# By Hoeffding's bound, under 1e-10 of the distribution lies further than this many √peers from its mean.
_REACH = 7
_BATCH_CELLS = 2**17


class Band(NamedTuple):
    low: float
    high: float


def bands(standings: Iterable[Standing]) -> dict[Standing, Band]:
    by_width = defaultdict(list)
    for standing in set(standings):
        by_width[1 << int(2 * _REACH * sqrt(standing.others)).bit_length()].append(standing)
    found: dict[Standing, Band] = {}
    for width, alike in by_width.items():
        step = max(1, _BATCH_CELLS // width)
        for start in range(0, len(alike), step):
            batch = alike[start : start + step]
            for standing, low, high in zip(batch, *_bootstrap(batch, width), strict=True):
                found[standing] = Band(low, high) if low < high else _wilson(standing)
    return found


def _bootstrap(standings: list[Standing], width: int) -> tuple[list[float], list[float]]:
    """Works on `width` doubled ranks around each observed one."""
    worse, tied, others = np.array(standings).T[:, :, None]
    turn = np.exp(-2j * np.pi * np.arange(width) / width)
    frequency = np.arange(width // 2 + 1)
    one_peer = (others - worse - tied + tied * turn[frequency] + worse * turn[frequency] ** 2) / others
    # Most frequencies vanish when raised to the power, and powers are the costly part.
    live = one_peer.real**2 + one_peer.imag**2 > 1e-30 ** (1 / others)
    row, column = np.nonzero(live)
    first = (2 * worse + tied - width // 2)[:, 0]
    peers = others[:, 0]
    spectrum = np.zeros_like(one_peer)
    spectrum[live] = one_peer[live] ** peers[row] * turn[-first[row] * column % width]
    at_most = np.fft.irfft(spectrum, width).cumsum(axis=1)
    low, high = (50 * (first + (at_most >= tail).argmax(axis=1)) / peers for tail in (_TAIL, 1 - _TAIL))
    return low.tolist(), high.tolist()


def _wilson(standing: Standing) -> Band:
    """Resampling cannot move an agency that is first, last or tied with all; Wilson's interval can."""
    share, peers = standing.percentile / 100, standing.others
    centre = share + _Z**2 / (2 * peers)
    spread = _Z * sqrt(share * (1 - share) / peers + _Z**2 / (4 * peers**2))
    low, high = (100 * (centre + side * spread) / (1 + _Z**2 / peers) for side in (-1, 1))
    return Band(0.0 if share == 0 else low, 100.0 if share == 1 else high)
