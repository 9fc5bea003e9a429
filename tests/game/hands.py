"""A player's hands: real pygame events, put to a real App."""

import math

import pygame

STEP = 1 / 30


def post(kind, **attributes):
    pygame.event.post(pygame.event.Event(kind, **attributes))


def wait(app, seconds):
    for _ in range(math.ceil(seconds / STEP)):
        app.update(STEP)


def press(app, *keys):
    for key in keys:
        code = pygame.key.key_code(key)
        post(pygame.KEYDOWN, key=code)
        post(pygame.KEYUP, key=code)
        app.update(STEP)


def hold(app, key, seconds):
    post(pygame.KEYDOWN, key=pygame.key.key_code(key))
    wait(app, seconds)
    post(pygame.KEYUP, key=pygame.key.key_code(key))
    app.update(STEP)


def click(app, point, button=pygame.BUTTON_LEFT):
    post(pygame.MOUSEBUTTONDOWN, pos=app.screen.camera.to_screen(point), button=button)
    app.update(STEP)


def right_drag(app, start, end):
    click(app, start, pygame.BUTTON_RIGHT)
    pixel = app.screen.camera.to_screen(end)
    post(pygame.MOUSEMOTION, pos=pixel, buttons=(0, 0, 1))
    post(pygame.MOUSEBUTTONUP, pos=pixel, button=pygame.BUTTON_RIGHT)
    app.update(STEP)


def point_at(app, point):
    post(pygame.MOUSEMOTION, pos=app.screen.camera.to_screen(point), buttons=(0, 0, 0))
    app.update(STEP)


def see_whole_map(app):
    app.draw()
    press(app, *"----")
