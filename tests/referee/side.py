"""The referee for side views: jumpers under random orders, edits, pushes and saves, on a generated level of tiles.

It keeps the level as rows of text. Whether a way is open, it learns from a search over the presses of the buttons.
"""

import copy
import dataclasses
import itertools
import json
import math
import random
from collections import defaultdict

import trinav
from tests.ledges import buttons
from tests.ledges.levels import SIZE, TILE, generate, level_of, stands

from .game import Foul

SPEED = buttons.SPEED / 0.9
#: In seconds: how long orders and edits come, and how long each agent then has for a last trip.
_BUSY, _LAST_TRIP = 8, 40
_HAIR = 1e-3
_NUMBERS = [
    {},
    {},
    {"max_fall_speed": 400},
    {"jump_speed": 480},
    {"jump_cut": 0},
    {"jump_speed": 420, "air_jumps": 1},
]


class SideReferee:
    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.rows = [list(row) for row in generate(seed, 32, 20, chance.choice(["#=^", "#=^", "#=H^"]))]
        numbers = chance.choice(_NUMBERS)
        self.acceleration = chance.choice([None, None, None, 900])
        self.jumping = trinav.Jumping(climb_speed=120, **numbers)
        self.world = trinav.World(level_of(self.text()), budget_steps=chance.choice([2000, 8000]))
        self.frame_times = chance.choice([(1 / 60, 1 / 60), (1 / 30, 1 / 30), (0.004, 0.1)])
        for place in chance.choices(stands(self.text()), k=4):
            self.world.add_agent(
                place, speed=SPEED, size=SIZE, jumping=self.jumping, acceleration=self.acceleration
            )
        #: By the cell: the id of what the game has put there.
        self.edits, self.links = {}, []
        #: By the agent's id: until when it may be moved from outside, its events, and where it has been.
        self.excused, self.events, self.trails = defaultdict(float), defaultdict(list), defaultdict(list)
        self.now = 0.0

    def text(self):
        return ["".join(row) for row in self.rows]

    def play(self):
        """Raises the first foul."""
        while self.now < _BUSY:
            if self.chance.random() < 0.12:
                self.chance.choice(
                    [*[self.order] * 6, *[self.edit, self.knock, self.reload] * 2, self.link]
                )()
            self.update()
        self.judge_last_trips()

    def order(self):
        agent, other = self.chance.sample(self.world.agents, 2)
        a, b = self.chance.sample(stands(self.text()), 2)
        interrupt = self.chance.random() < 0.2
        self.chance.choice(
            [
                lambda: agent.go_to(a, interrupt=interrupt),
                lambda: agent.go_to((b[0], b[1] - 20), 30, queue=True),
                lambda: agent.follow(other),
                lambda: agent.follow(other, 120, keep_away=60, in_sight=True, give_up=900),
                lambda: agent.patrol([a, b]),
                lambda: agent.wander(a, 80, 0.1),
                lambda: agent.flee(other, 100, interrupt=interrupt),
                lambda: agent.steer((self.chance.uniform(-300, 300), self.chance.choice([-99, 0, 99]))),
                lambda: self.world.move_group([agent, other], a),
                agent.stop,
                agent.pause,
                agent.resume,
            ]
        )()

    def edit(self):
        """Fills a cell near an agent, or empties one that it has filled."""
        if self.edits and self.chance.random() < 0.4:
            column, row = self.chance.choice(sorted(self.edits))
            self.world.find(self.edits.pop((column, row))).remove()
            self.rows[row][column] = " "
            return
        x, y = self.chance.choice(self.world.agents).position
        column, row = int(x // TILE) + self.chance.randint(-3, 3), int(y // TILE) + self.chance.randint(-2, 2)
        if 0 <= column < len(self.rows[0]) and 0 < row < len(self.rows) - 1 and self.rows[row][column] == " ":
            mark = self.rows[row][column] = self.chance.choice("##=")
            add = self.world.add_obstacle if mark == "#" else self.world.add_platform
            self.edits[column, row] = add((column * TILE, row * TILE, TILE, TILE)).id
            for agent in self.world.agents:
                if (column, row) in self.cells(agent.position, "#"):
                    self.excused[agent.id] = max(self.excused[agent.id], self.now + _HAIR)

    def link(self):
        """It is taken away before the last trips."""
        a, b = self.chance.sample(stands(self.text()), 2)
        self.links.append(self.world.add_link(a, (b[0], b[1] - self.chance.choice([0, 5]))).id)

    def knock(self):
        agent, seconds = self.chance.choice(self.world.agents), self.chance.choice([0, 0.2])
        if self.chance.random() < 0.3:
            agent.position = self.chance.choice(stands(self.text()))
        else:
            agent.push((self.chance.uniform(-40, 40), self.chance.uniform(-30, 5)), seconds)
        self.excused[agent.id] = max(self.excused[agent.id], self.now + seconds + _HAIR)

    def reload(self):
        before = self.world.positions.tolist()
        if self.chance.random() < 0.5:
            self.world = copy.deepcopy(self.world)
        else:
            self.world = trinav.World.load(self.world.level, json.loads(json.dumps(self.world.save())))
        for agent, place in zip(self.world.agents, before, strict=True):
            if math.dist(agent.position, place) > _HAIR and self.excused[agent.id] <= self.now:
                raise Foul(6, "a save moved a body", f"{agent} was at {place}.")

    def cells(self, point, mark):
        """Those with that mark which the box overlaps. The map has walls beside it, and its top row's go on up."""
        (x, y), wide, tall = point, SIZE[0] / 2 - _HAIR, SIZE[1] / 2 - _HAIR
        found = []
        for row in range(math.floor((y - tall) / TILE), min(math.ceil((y + tall) / TILE), len(self.rows))):
            for column in range(math.floor((x - wide) / TILE), math.ceil((x + wide) / TILE)):
                is_inside = 0 <= column < len(self.rows[0])
                is_met = (self.rows[max(row, 0)][column] if is_inside else "#") == mark and (
                    row >= 0 or mark == "#"
                )
                if is_met and (mark != "^" or y + tall > (row + 0.5) * TILE):
                    found.append((column, row))
        return found

    def update(self):
        dt, before = self.chance.uniform(*self.frame_times), self.world.positions.tolist()
        for event in self.world.update(dt):
            self.events[event.agent.id].append(event.kind)
            if event.kind == "link":
                self.excused[event.agent.id] = max(self.excused[event.agent.id], self.now + _HAIR)
            if event.kind == "stuck" and self.acceleration is None:
                raise Foul(3, "a jumper is stuck", f"{event.agent}.")
        fastest_fall = self.jumping.max_fall_speed or math.inf
        for agent, (x, y) in zip(self.world.agents, before, strict=True):
            self.trails[agent.id].append(agent.position)
            if self.cells(agent.position, "#"):
                raise Foul(1, "a body entered what is closed to it", f"{agent} came from {x, y}.")
            run, rise = abs(agent.position[0] - x), y - agent.position[1]
            is_fast = (
                run > SPEED * dt + _HAIR
                or not -fastest_fall * dt - _HAIR <= rise <= self.jumping.jump_speed * dt
            )
            if is_fast and self.excused[agent.id] <= self.now:
                raise Foul(2, "a body moved too fast", f"{agent} came from {x, y} in {dt} s.")
        self.now += dt

    def wait(self, seconds, is_done):
        until = self.now + seconds
        while not is_done() and self.now < until:
            self.update()
        return is_done()

    def judge_last_trips(self):
        """Each is stood somewhere, and sent somewhere. Nothing else happens, so it has no excuse to touch spikes."""
        agents, rows = self.world.agents, self.text()
        for link in self.links:
            self.world.find(link).remove()
        for agent in agents:
            agent.resume()
            agent.stop()
        self.wait(3, lambda: False)
        if self.world.velocities.any():
            raise Foul(5, "they do not come to rest", f"{agents}.")
        for one, other in itertools.combinations(agents, 2):
            is_out = one.position[1] > len(rows) * TILE
            if not is_out and math.dist(one.position, other.position) < _HAIR and one.action == "stand":
                raise Foul(5, "two rest on one spot", f"{one} and {other}.")
        weaker = dataclasses.replace(self.jumping, jump_speed=0.9 * self.jumping.jump_speed)
        for agent in agents[:2]:
            start, goal = self.chance.sample(stands(rows), 2)
            if self.cells(start, "^"):
                continue
            agent.position, events, first = start, self.events[agent.id], len(self.trails[agent.id])
            events.clear()
            agent.go_to(goal)
            self.wait(_LAST_TRIP, events.__len__)
            self.wait(1, lambda: False)
            if any(self.cells(place, "^") for place in self.trails[agent.id][first:]):
                raise Foul(1, "a body touched spikes", f"{agent} from {start} to {goal}.")
            is_there = (
                abs(agent.position[1] - goal[1]) < (3 if self.acceleration else _HAIR)
                and abs(agent.position[0] - goal[0]) < 4 * SIZE[0]
            )
            if events == ["arrived"] and is_there:
                continue
            if events == ["stuck"] and self.acceleration:  # the paths are for a body that turns at once
                continue
            if events != ["unreachable"]:
                raise Foul(4, "an event is missing or untrue", f"{agent} from {start} to {goal}: {events}.")
            if all(buttons.quickest(rows, start, each)(goal) < math.inf for each in (weaker, self.jumping)):
                raise Foul(3, "a way is open, and it does not arrive", f"{agent} from {start} to {goal}.")
