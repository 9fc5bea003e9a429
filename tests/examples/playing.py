"""Scripted input for the example games."""

import pygame


def start(module):
    """A new game whose searches do not depend on the clock."""
    game = module.Game()
    (game.atlas if hasattr(game, "atlas") else game.world).scheduler.budget_steps = 10**5
    return game


def play(game, seconds, until=lambda: False, fps=20):
    """Plays for that long, or until something holds. Gives whether it held."""
    for _ in range(round(seconds * fps)):
        game.update(1 / fps)
        if until():
            return True
    return False


def press(game, key):
    game.handle(pygame.event.Event(pygame.KEYDOWN, key=key))


def release(game, key):
    game.handle(pygame.event.Event(pygame.KEYUP, key=key))


def click(game, point, button=pygame.BUTTON_LEFT):
    game.handle(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=point, button=button))


def drag(game, start, end):
    click(game, start)
    game.handle(pygame.event.Event(pygame.MOUSEBUTTONUP, pos=end, button=pygame.BUTTON_LEFT))


def window_after(module, monkeypatch, kind, **details):
    """Runs the game's own loop, gives it one event, and gives its last picture."""
    events = [pygame.event.Event(pygame.QUIT), pygame.event.Event(kind, **details)]
    monkeypatch.setattr(pygame.display, "flip", lambda: events and pygame.event.post(events.pop()))
    module.main()
    return pygame.display.get_surface()
