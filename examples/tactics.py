"""Four against four, in turns, on a Tiled map of hexagons.

    python examples/tactics.py

Click a blue unit, then a lit cell to move or a neighbouring enemy to strike. Space ends your turn.
"""

from pathlib import Path

import numpy as np
import pygame

import trinav
import trinav.pygame as debug

MAP = Path(__file__).with_name("hills.tmx")
MOVES, SIGHT, HEALTH = 4, 260, 3  # move points (a forest takes two), pixels, strikes
COLORS = {"blue": (70, 130, 240), "red": (225, 70, 60)}
Cell = tuple[int, int]


class Game:
    """The rules, and a picture of them. A unit's `data` has its health and what is left of its turn."""

    def __init__(self) -> None:
        level = trinav.load_map(MAP)
        self.world = trinav.World(level)
        self.grid = self.world.grid(costs=(1, 1), entry_costs=True)
        for team in COLORS:
            for place in level.objects.named(team):
                data = {"health": HEALTH, "moves": MOVES, "strikes": 1}
                self.world.add_agent(place.position, 16, 240, "steps", data, team=team, pinned=True)
        self.selected: trinav.Agent | None = None
        self.moves: dict[Cell, float] = {}
        self.to_play: list[trinav.Agent] = []  # the red units that have not finished their turn
        self.look()

    def army(self, team: str) -> list[trinav.Agent]:
        """The living units of one team."""
        return [unit for unit in self.world.agents if unit.team == team]

    def units(self) -> dict[Cell, trinav.Agent]:
        """Who stands where."""
        return {unit.cell: unit for unit in self.world.agents if unit.cell}

    def is_busy(self) -> bool:
        """Whether anybody is still walking."""
        return any(unit.order for unit in self.world.agents)

    def look(self) -> None:
        """Works out what the blue team sees, and where the selected unit can go."""
        self.seen = np.zeros_like(self.grid.open)
        for blue in self.army("blue"):
            self.seen |= self.grid.field_of_view(blue.position, SIGHT)
        unit, self.moves = self.selected, {}
        if unit and not self.is_busy():
            self.moves = self.grid.reachable(unit.position, unit.data["moves"], blocked=set(self.units()))

    def walk(self, unit: trinav.Agent, goal: tuple[float, float]) -> None:
        """Steps along the cheapest path to a goal, as far as the move points last."""
        taken = set(self.units())
        costs = self.grid.reachable(unit.position, unit.data["moves"], blocked=taken)
        path = self.grid.find_path(unit.position, goal, partial=True, blocked=taken)
        cells = [cell for cell in (path and path.cells) or [] if cell in costs]
        for cell in cells[1:]:
            unit.go_to(self.grid.center(cell), queue=True)
        unit.data["moves"] -= costs[cells[-1]] if cells else 0

    def strike(self, unit: trinav.Agent, enemy: trinav.Agent) -> None:
        """Wounds an enemy in a neighbouring cell, once in a turn."""
        if unit.data["strikes"] and unit.cell and enemy.cell in self.grid.neighbors(unit.cell):
            unit.data.update(strikes=0, moves=0)
            enemy.data["health"] -= 1
            if not enemy.data["health"]:
                enemy.remove()

    def handle(self, event: pygame.event.Event) -> None:
        """Acts on one key or click, in the blue team's turn."""
        if self.to_play or self.is_busy():
            return
        if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            self.selected, self.to_play = None, self.army("red")
            for unit in self.world.agents:
                unit.data.update(moves=MOVES, strikes=1)
        elif event.type == pygame.MOUSEBUTTONDOWN and (cell := self.grid.cell_at(event.pos)):
            other = self.units().get(cell)
            if other and other.team == "blue":
                self.selected = other
            elif other and self.selected:
                self.strike(self.selected, other)
            elif self.selected and cell in self.moves:
                self.walk(self.selected, self.grid.center(cell))
        self.look()

    def play_red(self) -> None:
        """Lets the next red unit walk up to the nearest blue one or, once it has walked, strike."""
        unit, enemies = self.to_play[0], self.army("blue")
        if unit.data["moves"]:
            if path := self.grid.find_nearest(unit.position, [enemy.position for enemy in enemies]):
                self.walk(unit, path[-1])
            unit.data["moves"] = 0
        else:
            for enemy in sorted(enemies, key=lambda enemy: enemy.data["health"]):
                self.strike(unit, enemy)
            self.to_play.pop(0)

    def update(self, dt: float) -> None:
        """Moves whoever is walking, and plays the red team's turn."""
        self.world.update(dt)
        if self.to_play and not self.is_busy():
            self.play_red()
        self.look()

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        """Draws the map, the fog, the move range and the units in sight."""
        screen.fill("black")
        debug.draw_level(screen, self.world, floor=(150, 175, 105), wall=(90, 85, 85), terrain=(30, 100, 50))
        shade = pygame.Surface(screen.get_size(), pygame.SRCALPHA)
        for y, x in np.ndindex(self.seen.shape):
            color = (255, 255, 255, 90) if (x, y) in self.moves else (0, 0, 0, 0 if self.seen[y, x] else 140)
            pygame.draw.polygon(shade, color, self.grid.corners((x, y)))
            pygame.draw.polygon(shade, (0, 0, 0, 160), self.grid.corners((x, y)), 1)
        screen.blit(shade, (0, 0))
        for team, paint in COLORS.items():
            for unit in self.army(team):
                if unit.cell and self.seen[unit.cell[::-1]]:
                    pygame.draw.circle(screen, paint, unit.position, unit.radius)
                    label = font.render(str(unit.data["health"]), True, "white")
                    screen.blit(label, label.get_rect(center=unit.position))
        news = "Red's turn" if self.to_play else "Your turn"
        news = "You lost" if not self.army("blue") else news if self.army("red") else "You won"
        screen.blit(font.render(news, True, "white"), (8, 8))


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
