"""A small tower defence. Click to build a tower; click it again to sell it.

    python examples/tower_defence.py [MAP]

A map of your own needs one or more objects named "spawn", and one named "base".
"""

import sys
from pathlib import Path

import pygame

import trinav
import trinav.pygame as debug

MAP = Path(__file__).with_name("pass.tmx")
RADIUS, SPEED, SPAWN_EVERY = 6, 70, 0.8  # of creeps: pixels, pixels a second, seconds
TOWER, PRICE, REACH, DAMAGE = 32, 10, 72, 8  # of towers: pixels, gold, pixels, health a second


class Game:
    """The rules, and a picture of them."""

    def __init__(self, file: str | Path) -> None:
        level = trinav.load_map(file)
        self.world = trinav.World(level, radii=[RADIUS])
        self.spawns = [spawn.position for spawn in level.objects.named("spawn")]
        self.base = level.objects["base"].position
        self.towers: dict[tuple[int, int], trinav.Obstacle] = {}  # by their centres
        self.shots: list[tuple[tuple[int, int], tuple[float, float]]] = []
        self.gold, self.lives, self.kills, self.sent = 50, 10, 0, 0
        self.time = 0.0
        self.message = "Click to build"

    def click(self, x: int, y: int) -> None:
        """Builds or sells the tower on that square."""
        square = pygame.Rect(x // TOWER * TOWER, y // TOWER * TOWER, TOWER, TOWER)
        walkers = [*self.spawns, *self.world.positions]
        if square.center in self.towers:
            self.towers.pop(square.center).remove()
            self.gold, self.message = self.gold + PRICE, "Sold"
        elif self.gold < PRICE:
            self.message = "Not enough gold"
        elif not self.world.navmesh().contains(square.center):
            self.message = "That is a wall"
        elif self.world.would_block(square, walkers, self.base, radius=RADIUS):
            self.message = "That would block the way"
        else:
            self.towers[square.center] = self.world.add_obstacle(square)
            self.gold, self.message = self.gold - PRICE, "Built"

    def update(self, dt: float) -> None:
        """Sends creeps, moves them and shoots at them. A creep's `data` is its health."""
        self.time += dt
        if self.time >= self.sent * SPAWN_EVERY:
            spawn = self.spawns[self.sent % len(self.spawns)]
            creep = self.world.add_agent(spawn, radius=RADIUS, speed=SPEED, data=10 + self.sent)
            creep.go_to(self.base, stopping_distance=RADIUS)
            self.sent += 1
        for event in self.world.update(dt):
            if event.kind == "arrived":
                event.agent.remove()
                self.lives -= 1
        self.shots = []
        for tower in self.towers:
            if near := self.world.agents_near(tower, REACH):
                creep = min(near, key=lambda other: other.remaining)
                self.shots.append((tower, creep.position))
                creep.data -= DAMAGE * dt
                if creep.data <= 0:
                    creep.remove()
                    self.gold, self.kills = self.gold + 2, self.kills + 1

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        """Draws the map, each spawn's route, the fight and the score."""
        screen.fill("black")
        debug.draw_level(screen, self.world)
        for spawn in self.spawns:
            debug.draw_path(screen, self.world.find_path(spawn, self.base, radius=RADIUS))
        pygame.draw.circle(screen, "gold", self.base, 12)
        debug.draw_agents(screen, self.world)
        for tower in self.towers:
            pygame.draw.circle(screen, "white", tower, 8)
        for tower, target in self.shots:
            pygame.draw.line(screen, "white", tower, target, 2)
        message = self.message if self.lives > 0 else "The base has fallen"
        score = f"Lives {self.lives}    Gold {self.gold}    Kills {self.kills}    {message}"
        screen.blit(font.render(score, True, "white"), (8, 8))


def main(file: str | Path = MAP) -> None:
    """Plays until the window is closed."""
    game = Game(file)
    pygame.init()
    screen = pygame.display.set_mode(game.world.level.size)
    font, clock = pygame.font.Font(None, 24), pygame.time.Clock()
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get():
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                game.click(*event.pos)
        dt = clock.tick(60) / 1000
        if game.lives > 0:
            game.update(dt)
        game.draw(screen, font)
        pygame.display.flip()


if __name__ == "__main__":
    main(*sys.argv[1:2])
