"""Take the key, then the gem, and get back to the start without being caught.

    python examples/stealth.py

The arrow keys walk, and Shift runs, which is loud. A click throws a stone. Space takes cover.
"""

import pygame
import shapely

import trinav
import trinav.pygame as debug

ROWS = """
#########################
#.......#.......#.......#
#.......#.......#.......#
#..##...#..###..#...#...#
#..##...........#.......#
#.......#.......#.......#
#.......#.......####.####
###.########.####.......#
#.......................#
#....#......#......#....#
#.......................#
####.#####.######.#######
#......#.......#........#
#......#................#
#########################""".split()  # noqa: SIM905
TILE, RADIUS, WALK, RUN = 32, 8, 80, 150
SIGHT, CONE, NOISE = 150, 70, 200  # pixels, degrees, pixels on foot
START, KEY, GEM, VAULT_DOOR = (64, 416), (400, 64), (720, 64), (640, 192, 32, 32)
ROUNDS = [[(64, 272), (736, 272), (736, 336), (64, 336)], [(64, 64), (480, 176)], [(720, 128), (720, 432)]]
Point = tuple[float, float]


class Game:
    """The rules, and a picture of them. A guard's `data` is its round."""

    def __init__(self) -> None:
        level = trinav.Level.from_array([[mark == "#" for mark in row] for row in ROWS], TILE)
        self.world = trinav.World(level, radii=[0, RADIUS])
        self.door = self.world.add_door(VAULT_DOOR, name="vault")
        self.thief = self.world.add_agent(START, RADIUS, RUN, team="thief")
        self.guards = [self.world.add_agent(r[0], RADIUS, data=r, opens=True, turn_rate=360) for r in ROUNDS]
        self.cones: list[shapely.Geometry] = []
        self.noise: shapely.Geometry = shapely.Polygon()
        self.noise_time, self.caught = 0.0, 0
        self.held: set[int] = set()
        self.start_again()

    def handle(self, event: pygame.event.Event) -> None:
        """Acts on one key or click."""
        if event.type == pygame.MOUSEBUTTONDOWN:
            if self.world.line_of_sight(self.thief.position, event.pos):
                self.make_noise(event.pos)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            self.take_cover()
        elif event.type == pygame.KEYDOWN:
            self.held.add(event.key)
        elif event.type == pygame.KEYUP:
            self.held.discard(event.key)

    def make_noise(self, point: Point) -> None:
        """Calls the guards in earshot. Sound goes round corners, and not through walls."""
        self.noise, self.noise_time = self.world.reachable_area(point, NOISE), 0.4
        for guard in self.guards:
            if shapely.intersects_xy(self.noise, *guard.position):
                guard.go_to(point, stopping_distance=2 * RADIUS, interrupt=True)

    def take_cover(self) -> None:
        """Runs to the nearest place that no guard could see by turning round."""
        seen = shapely.union_all([self.world.visible_area(guard.position) for guard in self.guards])
        cover = self.world.reachable_area(self.thief.position, 200, RADIUS) - seen
        if not cover.is_empty:
            self.thief.go_to(cover)

    def move_thief(self) -> None:
        """Steers by the keys that are held, and uses what the thief touches."""
        way = pygame.Vector2(
            (pygame.K_RIGHT in self.held) - (pygame.K_LEFT in self.held),
            (pygame.K_DOWN in self.held) - (pygame.K_UP in self.held),
        )
        running = bool(self.held & {pygame.K_LSHIFT, pygame.K_RSHIFT})
        here = pygame.Vector2(self.thief.position)
        if way:
            self.thief.steer(way.normalize() * (RUN if running else WALK))
            if running and self.noise_time <= 0:
                self.make_noise(self.thief.position)
        elif self.thief.state == "steered":
            self.thief.stop()
        if self.loot and here.distance_to(self.loot[0]) < 20:
            self.loot.pop(0)
            self.message = "Open the vault" if self.loot else "Get back to the start"
        self.thief.opens = KEY not in self.loot
        if not self.loot and here.distance_to(START) < 20:
            self.message = "You got away with the gem"

    def update(self, dt: float) -> None:
        """Moves everybody. A guard chases what it sees, looks where it last saw it, and goes on with its round."""
        self.noise_time -= dt
        self.move_thief()
        self.world.update(dt)
        at_door = self.world.agents_near(pygame.Rect(VAULT_DOOR).center, 1.5 * TILE)
        if self.thief in at_door and KEY not in self.loot:
            self.door.open()
        elif not at_door:
            self.door.close()
        self.cones = [self.world.visible_area(g.position, SIGHT, g.heading, CONE) for g in self.guards]
        for guard, cone in zip(self.guards, self.cones, strict=True):
            if shapely.intersects_xy(cone, *self.thief.position):
                guard.speed = 120
                guard.go_to(self.thief.position, stopping_distance=2 * RADIUS, interrupt=True)
                if guard in self.world.agents_near(self.thief.position, 3 * RADIUS):
                    self.caught += 1
                    self.start_again()
                    break
            elif not guard.queue:  # its round is not set aside
                guard.speed = 60

    def start_again(self) -> None:
        """Puts everybody and everything where the game begins."""
        for agent in self.world.agents:
            agent.stop()
            agent.position = START if agent is self.thief else agent.data[0]
        for guard in self.guards:
            guard.patrol(guard.data, pause=1)
        self.loot, self.message = [KEY, GEM], "Find the key"

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        """Draws the house, the noise, the cones and everybody."""
        debug.draw_level(screen, self.world)
        if self.noise_time > 0:
            debug.draw_shape(screen, self.noise, color=(120, 180, 255, 60))
        for guard, cone in zip(self.guards, self.cones, strict=False):
            debug.draw_shape(screen, cone, color=(255, 220, 90, 80))
            debug.draw_agent(screen, guard, color=(230, 80, 70))
        pygame.draw.circle(screen, "darkgreen", START, 20, 2)
        for thing in self.loot:
            pygame.draw.circle(screen, "gold" if thing == KEY else "cyan", thing, 7)
        debug.draw_agent(screen, self.thief, color=(30, 70, 200))
        screen.blit(font.render(f"Caught {self.caught}    {self.message}", True, "white"), (8, 8))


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
