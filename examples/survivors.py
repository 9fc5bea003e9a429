"""Outlast a horde of 1,000 in a world without an edge.

    python examples/survivors.py

The arrow keys run. Your wand fires by itself, and Space knocks the horde back.
"""

import random

import numpy as np
import pygame

import trinav
import trinav.pygame as debug

SIZE, TILE, CHUNK = (800, 600), 32, 12  # pixels, pixels, tiles
AROUND = 2  # the level has this many chunks on each side of the middle one
HORDE, RADIUS, SPEED, WAND, BLAST = 1000, 5, 130, 120, 110
NEAR, FAR = 520, 680  # monsters appear between these distances, out of sight
KEYS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}


def rocks(column: int, row: int) -> list[list[bool]]:
    """One chunk's walls, which are the same whenever it is made."""
    rng = random.Random(f"{column} {row}")
    return [[rng.random() < 0.025 for _ in range(CHUNK)] for _ in range(CHUNK)]


def level_around(column: int, row: int) -> trinav.Level:
    """The part of the endless world that has that chunk in its middle."""
    steps = range(-AROUND, AROUND + 1)
    blocked = np.block([[np.array(rocks(column + x, row + y)) for x in steps] for y in steps])
    origin = ((column - AROUND) * CHUNK * TILE, (row - AROUND) * CHUNK * TILE)
    return trinav.Level.from_array(blocked, TILE, origin=origin)


class Game:
    """The rules, and a picture of them."""

    def __init__(self, horde: int = HORDE) -> None:
        self.chunk, self.horde = (0, 0), horde
        self.world = trinav.World(level_around(*self.chunk), radii=[RADIUS])
        self.hero = self.world.add_agent((CHUNK * TILE / 2,) * 2, RADIUS, SPEED, team="hero")
        self.rng = random.Random(1)
        self.held: set[int] = set()
        self.shot: tuple[float, float] | None = None
        self.health, self.kills = 100.0, 0
        self.wand_wait, self.blast_wait = 0.0, 0.0

    def handle(self, event: pygame.event.Event) -> None:
        """Acts on one key."""
        if event.type == pygame.KEYDOWN and event.key in KEYS:
            self.held.add(event.key)
        elif event.type == pygame.KEYUP:
            self.held.discard(event.key)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE and self.blast_wait <= 0:
            self.blast_wait = 3
            for monster in self.world.agents_near(self.hero.position, BLAST, team="horde"):
                away = pygame.Vector2(monster.position) - self.hero.position
                monster.push(away * (BLAST / max(away.length(), 1) - 0.5), seconds=0.2)

    def out_of_sight(self) -> pygame.Vector2:
        """A place for a monster to appear."""
        away = pygame.Vector2(self.rng.uniform(NEAR, FAR), 0).rotate(self.rng.uniform(0, 360))
        return away + self.hero.position

    def keep_up(self) -> None:
        """Moves the level along with the hero, and keeps the horde whole and near."""
        x, y = pygame.Vector2(self.hero.position) / (CHUNK * TILE)
        # Three quarters, not half, so that walking along a border does not swap levels again and again.
        if max(abs(x - 0.5 - self.chunk[0]), abs(y - 0.5 - self.chunk[1])) > 0.75:
            self.chunk = (int(x // 1), int(y // 1))
            self.world.replace_level(level_around(*self.chunk))
        agents = self.world.agents
        for n in np.flatnonzero(np.hypot(*(self.world.positions - self.hero.position).T) > FAR + 60)[:10]:
            agents[n].position = self.out_of_sight()
        for _ in range(min(10, self.horde + 1 - len(agents))):
            speed = self.rng.uniform(40, 70)
            self.world.add_agent(self.out_of_sight(), RADIUS, speed, team="horde").follow(self.hero)

    def update(self, dt: float) -> None:
        """Moves everybody, fires the wand and counts the bites."""
        if self.health <= 0:
            return
        way = sum((pygame.Vector2(KEYS[key]) for key in self.held), pygame.Vector2())
        self.hero.steer(way.normalize() * SPEED if way else way)
        self.keep_up()
        self.world.update(dt)
        self.wand_wait, self.blast_wait = self.wand_wait - dt, self.blast_wait - dt
        self.health -= dt * len(self.world.agents_near(self.hero.position, 2 * RADIUS + 3, team="horde"))
        if self.wand_wait <= 0:
            near = self.world.agents_near(self.hero.position, WAND, team="horde")
            target = next((m for m in near if self.world.line_of_sight(self.hero.position, m.position)), None)
            self.shot, self.wand_wait = target.position if target else None, 0.12
            if target:
                target.remove()
                self.kills += 1

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        """Draws the world with the hero in the middle."""
        middle = pygame.Vector2(SIZE) / 2
        camera = self.hero.position - middle
        debug.draw_level(screen, self.world, camera, floor=(38, 44, 40), wall=(110, 110, 120))
        debug.draw_agents(screen, self.world, camera, color=(150, 205, 90))
        if self.shot:
            pygame.draw.line(screen, "violet", middle, self.shot - camera, 2)
        if self.blast_wait > 2.8:
            pygame.draw.circle(screen, "violet", middle, BLAST, 3)
        pygame.draw.circle(screen, "white", middle, RADIUS + 1)
        news = f"Health {self.health:.0f}" if self.health > 0 else "The horde has you"
        screen.blit(font.render(f"{news}    Kills {self.kills}", True, "white"), (8, 8))


def main() -> None:
    """Plays until the window is closed."""
    game = Game()
    pygame.init()
    screen = pygame.display.set_mode(SIZE)
    font, clock = pygame.font.Font(None, 24), pygame.time.Clock()
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get():
            game.handle(event)
        game.update(min(clock.tick(60) / 1000, 0.1))
        game.draw(screen, font)
        pygame.display.flip()


if __name__ == "__main__":
    main()
