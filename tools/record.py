"""Records the README's animation by playing the demo: python -m tools.record [FILE]."""

import os
import sys
from pathlib import Path

import pygame
from PIL import Image

from game.app import App
from game.files import LEVELS
from game.screens.heist import HeistScreen
from game.stage import Options, Stage
from game.view.camera import Point
from game.view.colours import INK, WHITE

#: The whole level fits, so the camera keeps still and the frames differ little, which keeps the file small.
WINDOW = (1160, 772)
FRAME_MS = 60
ARROW = [(0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 16), (17, 16)]


class Recorder:
    """Moves a mouse over the first level, and keeps a picture of each frame."""

    def __init__(self) -> None:
        options = Options(budget_steps=20_000)
        self.app = App(Stage(LEVELS[0], options), options, WINDOW)
        assert isinstance(self.app.screen, HeistScreen)
        self.camera, self.heist = self.app.screen.camera, self.app.screen.play
        self.camera.zoom_by(-1)
        self.frames: list[Image.Image] = []
        self.mouse = self.aim = pygame.Vector2(self.camera.to_screen(self.heist.thief.agent.position))

    def press(self, key: int) -> None:
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))

    def point_at(self, point: Point, seconds: float = 0) -> None:
        self.aim = pygame.Vector2(self.camera.to_screen(point))
        self.wait(seconds)

    def click(self) -> None:
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=tuple(self.aim), button=1))

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * 1000 / FRAME_MS)):
            self.mouse = self.mouse.lerp(self.aim, 0.3)
            pygame.event.post(
                pygame.event.Event(pygame.MOUSEMOTION, pos=tuple(self.mouse), buttons=(0, 0, 0))
            )
            for _ in range(3):
                self.app.update(FRAME_MS / 3000)
            self.app.draw()
            arrow = [self.mouse + corner for corner in ARROW]
            pygame.draw.polygon(self.app.window, WHITE, arrow)
            pygame.draw.polygon(self.app.window, INK, arrow, 2)
            self.frames.append(Image.frombytes("RGB", WINDOW, pygame.image.tobytes(self.app.window, "RGB")))

    def save(self, file: Path) -> None:
        samples = self.frames[:: len(self.frames) // 6]
        sheet = Image.new("RGB", (WINDOW[0], WINDOW[1] * len(samples)))
        for number, frame in enumerate(samples):
            sheet.paste(frame, (0, WINDOW[1] * number))
        palette = sheet.quantize(254, Image.Quantize.MAXCOVERAGE)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(file, save_all=True, append_images=rest, duration=FRAME_MS, loop=0, optimize=True)


def main(file: Path) -> None:
    """Compares the paths, takes a gem, is spotted, and slams a door on the guard."""
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    player = Recorder()
    player.press(pygame.K_c)
    player.point_at((470, 108))
    player.mouse = player.aim
    player.wait(0.5)
    player.point_at((330, 70), 0.5)
    player.point_at(player.heist.gems[0], 0.5)
    player.click()
    player.wait(1.2)
    player.point_at((250, 120), 1.5)
    player.click()
    player.wait(1.7)
    player.point_at(player.heist.gems[1], 0.9)
    player.click()
    player.press(pygame.K_c)
    while player.heist.thief.agent.position[0] > 130 and not player.heist.outcome:
        player.wait(0.06)
    player.press(pygame.K_SPACE)
    player.wait(3)
    if player.heist.outcome or not player.heist.alarms or not player.heist.barricades.slammed:
        sys.exit("The level no longer plays out as this script expects; change its moves.")
    player.save(file)
    print(f"Wrote {file}: {len(player.frames)} frames, {file.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "images" / "demo.gif")
