"""The benchmark's baselines solve the same problems as bdlib. Nothing here is timed."""

import dataclasses

import pytest

from benchmarks.ratios import against_numpy


def test_each_baseline_agrees_with_bdlib_and_a_wrong_one_would_not():
    races = list(against_numpy(scale=0.2))
    assert len(races) == 9
    for race in races:
        race.check()
        with pytest.raises(AssertionError, match="bdlib gives"):
            dataclasses.replace(race, theirs=lambda race=race: 1.2 * race.theirs()).check()
