"""Lead an army over the river, break the gate and pull down the keep.

    python examples/skirmish.py

Drag to select. A right click moves there, or attacks a building; with Shift it waits its turn.
The keys 1 to 4 choose a formation.
"""

import math

import pygame
import shapely

import trinav
import trinav.pygame as debug

WALLS = [(700, 120, 260, 20), (700, 460, 260, 20), (700, 140, 20, 120), (700, 340, 20, 120)]
ROCKS = [[(230, 230), (290, 210), (310, 290), (250, 320)], [(560, 80), (620, 60), (610, 150)]]
RIVER = [(440, 0, 50, 130), (440, 200, 50, 230), (440, 500, 50, 100)]
ROAD = shapely.LineString([(40, 465), (560, 465), (640, 300), (800, 300)]).buffer(22, quad_segs=1)
GATE, KEEP, BARRACKS = (700, 260, 20, 80), (850, 260, 70, 80), (800, 200)
FORMATIONS = {pygame.K_1: "box", pygame.K_2: "line", pygame.K_3: "loose", pygame.K_4: "keep"}
COLORS = {"blue": (90, 160, 255), "red": (235, 85, 70)}
RADIUS, SPEED, SIGHT, SWORD, BOW, RECRUIT_EVERY = 6, 60, 130, 18, 110, 8
LEASH = 200  # a unit that has chased this far from its post goes back


class Game:
    """The rules, and a picture of them. A unit's `data` has its health, its reach, its post and what it besieges."""

    def __init__(self) -> None:
        level = trinav.Level.from_polygons((0, 0, 960, 600), [*WALLS, *ROCKS], [trinav.Terrain(ROAD, 0.6)])
        self.world = trinav.World(level, radii=[0, RADIUS])
        for water in RIVER:
            self.world.add_obstacle(water, blocks_sight=False)
        self.buildings = {self.world.add_obstacle(shape): 150.0 for shape in (GATE, KEEP)}  # their health
        for n in range(30):
            self.recruit("blue", (60 + n // 6 * 18, 260 + n % 6 * 18), archer=n < 12)
        for n in range(16):
            self.recruit("red", (600 + n // 8 * 170, 240 + n % 8 * 18), archer=n % 3 == 0)
        self.selected: list[trinav.Agent] = []
        self.shots: list[tuple[tuple[float, float], tuple[float, float]]] = []
        self.corner: tuple[int, int] | None = None
        self.box = pygame.Rect(0, 0, 0, 0)
        self.formation, self.shift, self.time = "box", False, 0.0

    def recruit(self, team: str, point: tuple[int, int], archer: bool) -> None:
        """Adds a swordsman or an archer."""
        data = {"health": 10.0, "reach": BOW if archer else SWORD, "post": point, "siege": None}
        self.world.add_agent(point, RADIUS, SPEED, team=team, mass=1 if archer else 2, data=data)

    def army(self, team: str) -> list[trinav.Agent]:
        """The living units of one team."""
        return [unit for unit in self.world.agents if unit.team == team]

    def handle(self, event: pygame.event.Event) -> None:
        """Acts on one key, click or drag."""
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self.formation = FORMATIONS.get(event.key, self.formation)
            if event.key in (pygame.K_LSHIFT, pygame.K_RSHIFT):
                self.shift = event.type == pygame.KEYDOWN
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self.command(event.pos)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.corner = event.pos
        if self.corner and hasattr(event, "pos"):
            self.box = pygame.Rect(self.corner, (1, 1)).union((event.pos, (1, 1))).inflate(12, 12)
            self.selected = [unit for unit in self.army("blue") if self.box.collidepoint(unit.position)]
            if event.type == pygame.MOUSEBUTTONUP:
                self.corner = None

    def command(self, point: tuple[int, int]) -> None:
        """Sends the selected units to a point, or against the building that stands there."""
        building = found if (found := self.world.obstacle_at(point)) in self.buildings else None
        for unit in self.selected:
            unit.data["siege"] = building
            if building:
                unit.go_to(building, unit.data["reach"] - 2 * RADIUS, queue=self.shift)
        if self.selected and not building:
            self.world.move_group(self.selected, point, self.formation, queue=self.shift)

    def fight(self, unit: trinav.Agent, dt: float) -> None:
        """Strikes the nearest enemy in sight, or else a building. A unit without orders gives chase."""
        here, reach, building = unit.position, unit.data["reach"], unit.data["siege"]
        near = self.world.agents_near(here, SIGHT, team="red" if unit.team == "blue" else "blue")
        enemy = next((other for other in near if self.world.line_of_sight(here, other.position)), None)
        if unit.order is None:
            unit.data["post"] = here
        elif unit.order.kind == "follow" and math.dist(here, unit.data["post"]) > LEASH:
            unit.go_to(unit.data["post"])
        if enemy and (unit.order is None or unit.order.kind == "follow"):
            keep_away = reach / 2 if reach == BOW else 0
            unit.follow(enemy, reach - 4, keep_away=keep_away, in_sight=reach == BOW, give_up=2 * SIGHT)
        if enemy and math.dist(here, enemy.position) <= reach:
            enemy.data["health"] -= dt * (1 if reach == BOW else 3)
            self.shots.append((here, enemy.position))
        elif building in self.buildings and building.shape.distance(shapely.Point(here)) <= reach:
            self.buildings[building] -= dt
            self.shots.append((here, building.shape.centroid.coords[0]))

    def update(self, dt: float) -> None:
        """Moves the armies, lets them fight and takes away what has fallen."""
        self.time += dt
        if self.time > RECRUIT_EVERY and self.buildings and len(self.army("red")) < 16:
            self.time = 0
            self.recruit("red", BARRACKS, archer=False)
        self.world.update(dt)
        self.shots = []
        for unit in self.world.agents:
            # A terrain's cost chooses the route. The speed on it is the game's own rule.
            ground = self.world.terrain_at(unit.position)
            unit.speed = SPEED / ground.cost if ground else SPEED
            self.fight(unit, dt)
        for unit in self.world.agents:
            if unit.data["health"] <= 0:
                unit.remove()
        for building in [building for building, health in self.buildings.items() if health <= 0]:
            del self.buildings[building]
            building.remove()
        self.selected = [unit for unit in self.selected if not unit.removed]

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        """Draws the land, the armies and the selection."""
        debug.draw_level(screen, self.world, floor=(52, 78, 50), wall=(130, 130, 135), obstacle=(45, 85, 140))
        debug.draw_shape(screen, ROAD, color=(125, 105, 75))
        for building, health in self.buildings.items():
            debug.draw_shape(screen, building.shape, color=(175, 110, 55))
            screen.blit(font.render(f"{health:.0f}", True, "white"), building.shape.bounds[:2])
        for start, end in self.shots:
            pygame.draw.line(screen, "khaki", start, end)
        for team, color in COLORS.items():
            for unit in self.army(team):
                pygame.draw.circle(screen, color, unit.position, RADIUS, 2 * (unit.data["reach"] == BOW))
        for unit in self.selected:
            pygame.draw.circle(screen, "white", unit.position, RADIUS + 2, 1)
        if self.corner:
            pygame.draw.rect(screen, "white", self.box, 1)
        news = f"Formation: {self.formation}" if self.buildings else "The castle is yours"
        screen.blit(font.render(f"Army {len(self.army('blue'))}    {news}", True, "white"), (8, 8))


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
