import pytest

from .processes import run_module


@pytest.mark.heavy
def test_the_referees_games_are_timed_on_each_kind_of_map():
    result = run_module("benchmarks.refereed", "--size", 60, "--games", 3)
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("of 3 over 8 ms") == 3
