"""Generated side views keep the agents' rules. TRINAV_SIDE_VIEWS sets how many are played."""

import os

import pytest

import trinav

from .game import Foul
from .side import SideReferee

GAMES = int(os.environ.get("TRINAV_SIDE_VIEWS", 30 if trinav.COMPILED else 1))


@pytest.mark.parametrize("seed", range(GAMES))
def test_jumpers_keep_the_rules(seed):
    SideReferee(seed).play()


def test_a_body_in_a_wall_is_a_foul():
    referee = SideReferee(0)
    x, y = referee.world.agents[0].position
    referee.rows[int(y // 16)][int(x // 16)] = "#"
    with pytest.raises(Foul, match="entered"):
        referee.update()
