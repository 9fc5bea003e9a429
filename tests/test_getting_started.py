"""Plays the game in docs/getting-started.md."""

import re
from pathlib import Path

import pygame

ROOT = Path(__file__).parent.parent


def test_the_hero_walks_to_a_click_and_the_guard_catches_him(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs/getting-started.md").read_text(encoding="utf-8")
    setup, loop = re.findall(r"```py\w*\n(.*?)```", page, re.DOTALL)[:2]
    game = {}
    exec(setup, game)
    game["world"].scheduler.budget_steps = 10**6
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(300, 230), button=1))
    for _ in range(30):
        game["frame"](0.5)
    assert game["hero"].rect.center == (300, 230)
    assert "Caught!" in capsys.readouterr().out
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    exec(loop, game)
    assert setup.count("# trinav") == 10
