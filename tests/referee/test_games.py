"""Generated games keep the agents' rules. TRINAV_GAMES sets how many are played."""

import os

import pytest

import trinav

from .generate import generate
from .referee import judge
from .script import report

GAMES = int(os.environ.get("TRINAV_GAMES", 300 if trinav.COMPILED else 5))
BATCH = 20


@pytest.mark.parametrize("first", range(0, GAMES, BATCH))
def test_generated_games_keep_the_rules(first):
    for seed in range(first, min(first + BATCH, GAMES)):
        if judge(game := generate(seed))[0]:
            pytest.fail(report(game), pytrace=False)
