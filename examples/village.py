"""Walk round a village with your dog, while the villagers go about their day.

    python examples/village.py

The arrow keys walk. Space talks to whoever is near. B rings the bell, which calls everybody to the well.
"""

import itertools
import math
from dataclasses import dataclass
from pathlib import Path

import pygame
import pytmx
import shapely

import trinav
import trinav.pygame as debug

MAPS = Path(__file__).parent / "maps" / "village"
SIZE, TILE, BODY, SPEED = (800, 480), 32, (16, 16), 120
TIMES, PERIOD = ("Morning", "Noon", "Evening", "Night"), 25  # each lasts that many seconds
TALK, SILENCE, EARSHOT = 2, 20, 30  # seconds of a talk; seconds between two; pixels
ROUNDS = {  # where each villager is at each time of day, by the names of points in the maps
    "Baker": ("bar", "well", "tables", "cottage"),
    "Farmer": ("field", "field", "tables", "farm"),
    "Fisher": ("river", "well", "bar", "loft"),
    "Miller": ("well", "field", "river", "farm"),
    "Pedlar": ("farm", "cottage", "tables", "loft"),
    "Weaver": ("cottage", "river", "field", "cottage"),
}


@dataclass
class Villager:
    """What the game knows about a villager. It is the agent's `data`."""

    name: str
    talked_at: float = 0


class Game:
    """The rules, and a picture of them. The game moves `player`, and trinav knows it as `hero`."""

    def __init__(self) -> None:
        self.atlas = trinav.load_atlas(MAPS, radii=[5], sizes=[BODY])
        self.spots = {
            spot.name: trinav.Place(name, spot.position)
            for name, world in self.atlas.items()
            for spot in world.level.objects.of_class("spot")
        }
        self.player = pygame.Rect((0, 0), BODY)
        self.player.center = self.spots["start"].point
        self.map = "town"  # the player's
        self.hero = self.atlas[self.map].track(self.player)
        self.dog = self.atlas[self.map].add_agent(self.player.move(-30, 0).center, radius=5, speed=140)
        self.dog.follow(self.hero, stopping_distance=36)
        self.villagers = []
        for name, spots in ROUNDS.items():
            home, point = self.spots[spots[-1]]
            self.villagers.append(self.atlas[home].add_agent(point, size=BODY, speed=70, data=Villager(name)))
        self.clock, self.time, self.was_at_exit = 0.0, -1, False
        self.held: set[int] = set()
        self.pictures: dict[str, dict[str, pygame.Surface]] = {}

    def handle(self, event: pygame.event.Event) -> None:
        """Acts on one key."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            self.talk(self.atlas[self.map].agents_near(self.player.center, 2 * EARSHOT))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_b:
            for villager in self.villagers:
                villager.go_to(self.spots["well"], stopping_distance=TILE, interrupt=True)
        elif event.type == pygame.KEYDOWN:
            self.held.add(event.key)
        elif event.type == pygame.KEYUP:
            self.held.discard(event.key)

    def talk(self, agents: list[trinav.Agent]) -> None:
        """Stops the villagers among these. They keep their orders."""
        for agent in agents:
            if agent.data:
                agent.data.talked_at = self.clock
                agent.pause()

    def move_player(self, dx: int, dy: int) -> None:
        """The game's own collisions. On stairs, the player takes whichever storey has floor ahead."""
        moved = self.player.move(dx, dy)
        box = shapely.box(*moved.topleft, *moved.bottomright)
        ramps = [ramp for ramp in self.atlas.ramps if self.map in ramp.maps and ramp.shape.intersects(box)]
        for name in [self.map, *(name for ramp in ramps for name in ramp.maps)]:
            if self.atlas[name].level.walkable.covers(box):
                self.map, self.player.center = name, moved.center
                return

    def use_exit(self) -> None:
        """Takes the player through a door that it has just stepped into."""
        reach = self.player.inflate(8, 8)
        exits = [to for to in self.atlas.links if to.a.map == self.map and reach.collidepoint(to.a.point)]
        if exits and not self.was_at_exit:
            self.map, self.player.center = exits[0].b
        self.was_at_exit = bool(exits)

    def update(self, dt: float) -> None:
        """Moves everybody, in all the maps."""
        self.clock += dt
        step = round(SPEED * dt)
        self.move_player(step * ((pygame.K_RIGHT in self.held) - (pygame.K_LEFT in self.held)), 0)
        self.move_player(0, step * ((pygame.K_DOWN in self.held) - (pygame.K_UP in self.held)))
        self.use_exit()
        if self.hero.map != self.map:
            self.hero.place = (self.map, self.player.center)
        if self.time != (time := int(self.clock / PERIOD) % len(TIMES)):
            self.time = time
            for villager in self.villagers:
                villager.wander(self.spots[ROUNDS[villager.data.name][time]], 1.5 * TILE, pause=3)
        for villager in self.villagers:
            if villager.state == "paused" and self.clock > villager.data.talked_at + TALK:
                villager.resume()
        chatty = [villager for villager in self.villagers if self.clock > villager.data.talked_at + SILENCE]
        for one, other in itertools.combinations(chatty, 2):
            if one.map == other.map and math.dist(one.position, other.position) < EARSHOT:
                self.talk([one, other])
        self.atlas.update(dt)

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        """Draws the player's map, storey by storey. One above the player can be seen through."""
        shown = self.map.partition(":")[0]
        if shown not in self.pictures:
            self.pictures[shown] = paint(shown)
        screen.fill((30, 28, 36))
        for name, picture in self.pictures[shown].items():
            corner = picture.get_rect(center=screen.get_rect().center).topleft
            picture.set_alpha(255 if name in (shown, self.map) else 190)
            screen.blit(picture, corner)
            for agent in self.atlas[name].agents:
                color = "blue3" if agent is self.hero else "black" if agent is self.dog else "red3"
                debug.draw_agent(screen, agent, -pygame.Vector2(corner), color=color)
                if agent.data:
                    words = "Good day!" if agent.state == "paused" else agent.data.name
                    label, (x, y) = font.render(words, True, "black"), agent.position
                    screen.blit(label, label.get_rect(midbottom=(x, y - 8)).move(corner))
        screen.blit(font.render(f" {TIMES[self.time]}, {self.map} ", True, "white", "black"), (8, 8))


def paint(name: str) -> dict[str, pygame.Surface]:
    """A picture of each storey of a map, by its name in the atlas."""
    tmx, pictures = pytmx.load_pygame(str(MAPS / f"{name}.tmx")), dict[str, pygame.Surface]()
    for layer in (tmx.layers[index] for index in tmx.visible_tile_layers):
        storey = f"{name}:{layer.properties['storey']}" if "storey" in layer.properties else name
        blank = pygame.Surface((tmx.width * TILE, tmx.height * TILE), pygame.SRCALPHA)
        pictures.setdefault(storey, blank).blits(
            [(image, (x * TILE, y * TILE)) for x, y, image in layer.tiles()]
        )
    return pictures


def main() -> None:
    """Plays until the window is closed."""
    game = Game()
    pygame.init()
    screen = pygame.display.set_mode(SIZE)
    font, clock = pygame.font.Font(None, 20), pygame.time.Clock()
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get():
            game.handle(event)
        game.update(min(clock.tick(60) / 1000, 0.1))
        game.draw(screen, font)
        pygame.display.flip()


if __name__ == "__main__":
    main()
