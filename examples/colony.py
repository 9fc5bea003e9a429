"""Six colonists dig, fell trees, haul and build.

    python examples/colony.py

Drag over rock and trees to mark them. A right click plans a wall, which takes one load from the store.
F5 saves to colony.json, and F9 loads it.
"""

import json
import random
from pathlib import Path

import pygame

import trinav
import trinav.pygame as debug

SAVE = Path("colony.json")
TILE, COLUMNS, ROWS, RADIUS, WORK = 24, 36, 22, 6, 1.0  # WORK is the seconds that a job takes
STORE = pygame.Rect(8 * TILE, 10 * TILE, 3 * TILE, 3 * TILE)
ROCK = [[x > 17 + abs(y - 11) // 3 for x in range(COLUMNS)] for y in range(ROWS)]
Cell = tuple[int, int]


def square(cell: Cell) -> pygame.Rect:
    """What a cell covers."""
    return pygame.Rect(cell[0] * TILE, cell[1] * TILE, TILE, TILE)


class Game:
    """The rules, and a picture of them. A colonist's `data` is plain, so that the world saves it."""

    def __init__(self) -> None:
        self.world = trinav.World(trinav.Level.from_array(ROCK, TILE), radii=[RADIUS])
        places = [(x, y) for x in range(1, 17, 2) for y in range(1, ROWS, 2) if not 8 < y < 14]
        cells = random.Random(1).sample(places, 30)
        self.trees = {cell: self.world.add_obstacle(square(cell).inflate(-6, -6)) for cell in cells}
        for n in range(6):
            data = {"job": None, "work": 0.0, "load": False}
            self.world.add_agent((STORE.right + 20, STORE.top + 14 * n), RADIUS, 90, data=data)
        self.jobs: dict[Cell, str] = {}  # "dig", "fell" or "build"
        self.stock, self.turn = 0, 0
        self.corner: tuple[int, int] | None = None

    def handle(self, event: pygame.event.Event) -> None:
        """Acts on one key, click or drag."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_F5:
            self.save()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F9 and SAVE.exists():
            self.load()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.corner = event.pos
        elif event.type == pygame.MOUSEBUTTONUP and self.corner:
            self.mark(pygame.Rect(self.corner, (1, 1)).union((event.pos, (1, 1))))
            self.corner = None
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            grid = self.world.grid()
            cell = grid.cell_at(event.pos)
            if cell and self.stock and grid.contains(event.pos) and not STORE.collidepoint(event.pos):
                self.stock -= cell not in self.jobs
                self.jobs[cell] = "build"

    def mark(self, box: pygame.Rect) -> None:
        """Makes a job of each tree and each cell of rock in a box."""
        grid = self.world.grid()
        for cell in [(x, y) for x in range(COLUMNS) for y in range(ROWS) if box.colliderect(square((x, y)))]:
            if cell in self.trees:
                self.jobs[cell] = "fell"
            elif not grid.contains(grid.center(cell)) and not self.world.obstacle_at(grid.center(cell)):
                self.jobs[cell] = "dig"

    def save(self) -> None:
        """Writes the world and the game's own state. An id stands for each tree."""
        trees = [(cell, tree.id) for cell, tree in self.trees.items()]
        own = {"trees": trees, "jobs": list(self.jobs.items()), "stock": self.stock}
        SAVE.write_text(json.dumps({"world": self.world.save(), **own}))

    def load(self) -> None:
        """Goes on from what `save` wrote."""
        state = json.loads(SAVE.read_text())
        self.world, self.stock = trinav.World.load(self.world.level, state["world"]), state["stock"]
        self.trees = {(x, y): self.world.find(name) for (x, y), name in state["trees"]}
        self.jobs = {(x, y): job for (x, y), job in state["jobs"]}

    def find_job(self, colonist: trinav.Agent) -> None:
        """Sends a colonist to stand beside the free job that is nearest on foot."""
        grid, taken = self.world.grid(), [other.data["job"] for other in self.world.agents]
        free = [(x, y) for x, y in self.jobs if [x, y] not in taken]
        sides = {(x + i, y + j): [x, y] for x, y in free for i, j in [(1, 0), (-1, 0), (0, 1), (0, -1)]}
        places = [point for side in sides if grid.contains(point := square(side).center)]
        if places and (path := grid.find_nearest(colonist.position, places)) and path.cells:
            colonist.data.update(job=sides[path.cells[-1]], work=0.0)
            colonist.go_to(grid.center(path.cells[-1]))

    def finish_job(self, colonist: trinav.Agent) -> None:
        """Changes the world. A wall that would cut anybody off from the store is given up."""
        cell, colonist.data["job"] = tuple(colonist.data["job"]), None
        job = self.jobs.pop(cell)
        if job == "dig":
            self.world.add_floor(square(cell))
        elif job == "fell":
            self.trees.pop(cell).remove()
        elif self.world.would_block(square(cell), self.world.positions, STORE.center, RADIUS):
            self.stock += 1
        else:
            self.world.add_obstacle(square(cell))
        if job != "build":
            colonist.data["load"] = True
            colonist.go_to(STORE)

    def update(self, dt: float) -> None:
        """Moves the colonists and lets them work. They take turns to look for a job, one in a frame."""
        for event in self.world.update(dt):
            if event.kind == "arrived" and event.agent.data["load"]:
                event.agent.data["load"] = False
                self.stock += 1
            elif event.kind == "unreachable":
                event.agent.data["job"] = None
        self.turn += 1
        for n, colonist in enumerate(self.world.agents):
            if colonist.data["job"] and colonist.order is None:
                colonist.data["work"] += dt
                if colonist.data["work"] >= WORK:
                    self.finish_job(colonist)
            elif n == self.turn % 6 and not colonist.data["job"] and not colonist.data["load"]:
                self.find_job(colonist)

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        """Draws the ground, the jobs and the colonists."""
        debug.draw_level(screen, self.world, floor=(120, 140, 85), wall=(75, 72, 78), obstacle=(130, 90, 55))
        pygame.draw.rect(screen, "tan", STORE)
        for cell in self.trees:
            pygame.draw.circle(screen, "darkgreen", square(cell).center, 13)
        for cell, job in self.jobs.items():
            pygame.draw.rect(screen, "cyan" if job == "build" else "orange", square(cell).inflate(-2, -2), 1)
        for colonist in self.world.agents:
            debug.draw_agent(screen, colonist, color=(255, 215, 0) if colonist.data["load"] else (255,) * 3)
        screen.blit(font.render(f"Store {self.stock}    Jobs {len(self.jobs)}", True, "white"), (8, 8))


def main() -> None:
    """Plays until the window is closed."""
    game = Game()
    pygame.init()
    screen = pygame.display.set_mode(game.world.level.size)
    font, clock = pygame.font.Font(None, 24), pygame.time.Clock()
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get():
            game.handle(event)
        game.update(min(clock.tick(60) / 1000, 0.1))
        game.draw(screen, font)
        pygame.display.flip()


if __name__ == "__main__":
    main()
