import math

import pytest

pygame = pytest.importorskip("pygame")


@pytest.fixture
def start(monkeypatch):
    """Opens the demo on a map, in a way that repeats exactly."""
    from game.app import App
    from game.files import find_map
    from game.stage import Options, Stage

    monkeypatch.setattr("game.rules.comparison.SHARE_OF_TIME", math.inf)

    def open_window(name=None, size=(960, 540), **options):
        reading = Options(**options, budget_steps=20_000)
        app = App(name and Stage(find_map(str(name)), reading), reading, size)
        pygame.event.clear()
        return app

    return open_window
