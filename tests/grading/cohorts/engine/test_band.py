import numpy as np
import pytest
from scipy import stats

from grading.cohorts.engine.band import bands
from grading.cohorts.engine.letters import Standing


def band(*standing):
    return bands([Standing(*standing)])[standing]


@pytest.mark.parametrize(("worse", "tied", "others"), [(18, 1, 77), (80, 0, 95), (3, 20, 30), (1, 0, 40)])
def test_the_band_is_where_scipys_bootstrap_settles(worse, tied, others):
    peers = np.array([100] * worse + [50] * tied + [0] * (others - worse - tied))
    drawn = stats.bootstrap((peers,), np.mean, n_resamples=20_000, method="percentile", rng=1)
    assert band(worse, tied, others) == pytest.approx(drawn.confidence_interval, abs=100 / others + 1e-9)


@pytest.mark.parametrize("others", [30, 77, 1000, 60_000])
def test_without_ties_the_band_is_the_binomials_exactly(others):
    for worse in (1, 2, others // 10, others // 2, others - 1):
        expected = stats.binom.ppf([0.025, 0.975], others, worse / others) * 100 / others
        assert band(worse, 0, others) == pytest.approx(expected)


@pytest.mark.parametrize(("worse", "tied"), [(0, 0), (40, 0), (0, 40)])
def test_the_band_is_never_zero_wide(worse, tied):
    wilson = stats.binomtest(worse + tied // 2, 40).proportion_ci(method="wilson")
    assert band(worse, tied, 40) == pytest.approx((100 * wilson.low, 100 * wilson.high))
