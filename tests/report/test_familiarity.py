import numpy as np
import pytest

from benchmarks.familiarity import marked_shares, new_group_share
from helpers.deployment.familiarity import Familiarity, aspect_names
from helpers.models.ledger.features import Units
from helpers.series import as_series


@pytest.mark.parametrize("name", ["GunPoint", "ItalyPowerDemand"])
def test_rescaled_series_and_noise_are_marked_and_ordinary_ones_are_not(name):
    shares = marked_shares(name)
    assert shares["ordinary"] <= 0.05
    assert min(shares["divided by 10"], shares["times 10"], shares["white noise"]) >= 0.95


@pytest.mark.parametrize(("groups", "size"), [(3, 20), (10, 10), (8, 1)])
def test_few_series_of_new_groups_are_marked(groups, size):
    assert new_group_share(groups, size, runs=40) <= 0.05


def test_the_odd_channel_or_length_is_named():
    generator = np.random.default_rng(0)
    series = as_series(np.sin(np.arange(60) / 5) + generator.normal(0, 0.1, (30, 3, 60)))
    units = Units.of(list(series))
    familiarity = Familiarity.of(series, units, np.arange(30) % 2, None)
    odd = [series[0] * [[1], [10], [1]], np.tile(series[0], 3), np.zeros((3, 60)), series[0]]
    found = familiarity.oddities(odd, units)
    assert [aspect_names("xyz")[at] for at in found[:2]] == ["amplitude of y", "length"]
    assert found[2] >= 0 > found[3]
