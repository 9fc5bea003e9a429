"""Collect the coins, while goblins and a bat chase you.

    python examples/platformer.py

Left and Right run, Up and Down climb, and Space jumps. Down also drops through a plank. X breaks a crate.
"""

from pathlib import Path

import pygame
import pytmx

import trinav
import trinav.pygame as debug

MAP = Path(__file__).parent / "maps" / "cave.tmx"
SIZE, TILE, BODY = (800, 480), 32, (16, 26)
SPEED, GRAVITY, JUMP_SPEED, CLIMB_SPEED = 190, 1500, 520, 110
JUMPING = trinav.Jumping(gravity=GRAVITY, jump_speed=JUMP_SPEED, climb_speed=CLIMB_SPEED)
SAFE = 3  # the seconds for which the enemies wait, after each start
Point = tuple[float, float]


class Player:
    """The game's own physics, which knows nothing of trinav. `tiles` has the Rects of each layer."""

    def __init__(self, tiles: dict[str, list[pygame.Rect]], centre: Point) -> None:
        self.tiles, self.rect = tiles, pygame.Rect((0, 0), BODY)
        self.put(centre)

    def put(self, centre: Point) -> None:
        """Puts it somewhere, at rest."""
        self.rect.center = round(centre[0]), round(centre[1])
        self.fall_speed, self.on_ground, self.on_ladder = 0.0, False, False

    def touched(self, *layers: str) -> list[pygame.Rect]:
        """The tiles of those layers that it overlaps."""
        return [tile for layer in layers for tile in self.tiles[layer] if tile.colliderect(self.rect)]

    def move(self, run: int, climb: int, jump: bool, dt: float) -> None:
        """Sideways, and then up or down. Left and up are -1."""
        rect = self.rect
        rect.x += round(run * SPEED * dt)
        for tile in self.touched("Ground", "Crates"):
            rect.x = tile.left - rect.width if run > 0 else tile.right
        if jump and (self.on_ground or self.on_ladder):
            self.fall_speed, self.on_ladder = -JUMP_SPEED, False
        else:
            self.on_ladder = bool(self.touched("Ladders")) and (self.on_ladder or (climb != 0 and not jump))
            self.fall_speed = climb * CLIMB_SPEED if self.on_ladder else self.fall_speed + GRAVITY * dt
        feet = rect.bottom
        rect.y += round(self.fall_speed * dt) or self.on_ground  # it presses on the ground
        stops = self.touched("Ground", "Crates")
        if climb <= 0 and not self.on_ladder:
            stops += [tile for tile in self.touched("Platforms", "Ladder tops") if feet <= tile.top]
        self.on_ground = bool(stops) and self.fall_speed >= 0
        if stops:
            rect.y = stops[0].top - rect.height if self.on_ground else stops[0].bottom
            self.fall_speed = 0


class Game:
    """The rules, and a picture of them. An enemy's `data` is where it starts."""

    def __init__(self) -> None:
        self.world = trinav.World(trinav.load_map(MAP, view="side", removable=["Crates"]), radii=[8])
        tiles = {
            layer.name: [pygame.Rect(x * TILE, y * TILE, TILE, TILE) for x, y, tile in layer if tile]
            for layer in pytmx.TiledMap(str(MAP)).layers
            if isinstance(layer, pytmx.TiledTileLayer)
        }
        tiles["Ladder tops"] = [
            tile for tile in tiles["Ladders"] if tile.move(0, -TILE) not in tiles["Ladders"]
        ]
        self.player = Player(tiles, self.places("start")[0])
        self.world.track(self.player, team="player")
        self.goblins = [
            self.world.add_agent(place, speed=speed, size=BODY, jumping=JUMPING, data=place)
            for place, speed in zip(self.places("goblin"), (90, 110, 100), strict=True)
        ]
        # An agent that does not jump flies.
        self.bat = self.world.add_agent(self.places("bat")[0], radius=8, speed=45, data=self.places("bat")[0])
        self.enemies, self.coins = [*self.goblins, self.bat], self.places("coin")
        for enemy in self.enemies:
            enemy.follow(self.player)
        self.held: set[int] = set()
        self.images: dict[str, list[tuple[pygame.Surface, Point]]] = {}
        self.caught = 0
        self.start_again()

    def places(self, kind: str) -> list[Point]:
        """Where the map has objects of a class."""
        return [thing.position for thing in self.world.level.objects.of_class(kind)]

    def start_again(self) -> None:
        """Puts everybody where the game begins."""
        self.player.put(self.places("start")[0])
        self.clock = 0.0
        for enemy in self.enemies:
            enemy.position = enemy.data
            enemy.pause()

    def handle(self, event: pygame.event.Event) -> None:
        """Acts on one key."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_x:
            self.break_crates()
        elif event.type == pygame.KEYDOWN:
            self.held.add(event.key)
        elif event.type == pygame.KEYUP:
            self.held.discard(event.key)

    def break_crates(self) -> None:
        """Takes the crates that the player touches out of the game, and out of the world."""
        crates = self.player.tiles["Crates"]
        for crate in [crate for crate in crates if crate.colliderect(self.player.rect.inflate(8, 8))]:
            crates.remove(crate)
            if obstacle := self.world.obstacle_at(crate.center):
                obstacle.remove()

    def update(self, dt: float) -> None:
        """Moves the player by the game's physics, and the enemies by trinav's."""
        held, body = self.held, self.player.rect
        run = (pygame.K_RIGHT in held) - (pygame.K_LEFT in held)
        self.player.move(run, (pygame.K_DOWN in held) - (pygame.K_UP in held), pygame.K_SPACE in held, dt)
        self.coins = [coin for coin in self.coins if not body.inflate(12, 12).collidepoint(coin)]
        self.clock += dt
        if self.clock > SAFE:
            for enemy in self.enemies:
                enemy.resume()
        self.world.update(dt)
        reach = body.inflate(28, 28)  # enemies stop at the edge of a tracked body
        is_caught = any(reach.collidepoint(enemy.position) for enemy in self.enemies)
        if self.coins and (is_caught or self.player.touched("Spikes")):
            self.caught += 1
            self.start_again()

    def draw(self, screen: pygame.Surface, font: pygame.font.Font) -> None:
        """Draws the cave, the coins, and everybody with the way that it means to go."""
        if not self.images:
            tmx = pytmx.load_pygame(str(MAP))
            for layer in (tmx.layers[index] for index in tmx.visible_tile_layers):
                self.images[layer.name] = [(image, (x * TILE, y * TILE)) for x, y, image in layer.tiles()]
        screen.fill((36, 42, 62))
        for name, images in self.images.items():
            whole = {tile.topleft for tile in self.player.tiles[name]}
            screen.blits([(image, corner) for image, corner in images if corner in whole])
        for coin in self.coins:
            pygame.draw.circle(screen, "gold", coin, 6)
        for enemy in self.enemies:
            debug.draw_agent(screen, enemy, color="orchid" if enemy is self.bat else "green3")
        pygame.draw.rect(screen, "deepskyblue", self.player.rect)
        message = f"{len(self.coins)} coins left" if self.coins else "You have them all"
        screen.blit(font.render(f"Caught {self.caught}    {message}", True, "white"), (8, 8))


def main() -> None:
    """Plays until the window is closed."""
    game = Game()
    pygame.init()
    screen = pygame.display.set_mode(SIZE)
    font, clock = pygame.font.Font(None, 24), pygame.time.Clock()
    while not pygame.event.get(pygame.QUIT):
        for event in pygame.event.get():
            game.handle(event)
        game.update(min(clock.tick(60) / 1000, 0.03))  # a longer step could fall through a tile
        game.draw(screen, font)
        pygame.display.flip()


if __name__ == "__main__":
    main()
