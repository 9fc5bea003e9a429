"""Writes a world as plain data: what the game has said, and nothing that can be worked out again."""

from __future__ import annotations

import math
import reprlib
import warnings
from collections.abc import Mapping
from typing import Any

from shapely.geometry.base import BaseGeometry

from .._core.handle import Handle
from ..crowd.agent import Agent
from ..crowd.groups import Group, MemberTask
from ..crowd.routines import PatrolTask, WanderTask
from ..crowd.states import News, State
from ..crowd.stepper import Stepper
from ..storage.agent_data import DataWriter
from ..storage.plain_data import (
    FORMAT,
    SCALARS,
    LastSeen,
    NotPlainError,
    write_area,
    write_geometry,
    write_value,
)
from .matching import door_marks, door_plans

#: The events that are sent once for an order.
REPORTS = {"arrived": int(News.ARRIVED), "unreachable": int(News.UNREACHABLE), "stuck": int(News.STUCK)}
_CROSSING, _IDLE = int(State.CROSSING), int(State.IDLE)


class Saver:
    """Its caller holds the world's lock. With `names_all`, it adds each of the game's objects to `objects`."""

    def __init__(self, world: Any, objects: Mapping[str, Any], names_all: bool = False) -> None:
        self.objects = dict(objects)
        self._world = world
        self._services = world._director.services
        self._names = {id(thing): name for name, thing in objects.items()}
        self._names_all = names_all
        self._groups: dict[Group, int] = {}
        self._rests = self._services.alarms_by_owner()

    def save(self) -> dict[str, Any]:
        world, data = self._world, DataWriter(self._name)
        agents = [self._agent(agent, data) for agent in world.agents]
        if warning := data.warning():
            warnings.warn(warning, stacklevel=3)
        return {
            "format": FORMAT,
            "budget_ms": world.scheduler.budget_ms,
            "budget_steps": world.scheduler.budget_steps,
            "radii": list(world._pathfinders.prepared_radii),
            "ids": world._ids.count,
            "random": list(self._services.random.getstate()[1]),
            **self._edits(),
            "groups": [_group(group) for group in self._groups],
            "agents": agents,
        }

    def _edits(self) -> dict[str, Any]:
        world, scene = self._world, self._world._scene
        unmoved = set(scene.removables)
        obstacles = [each for each in world.obstacles if each._patch not in unmoved]
        return {
            "floors": [{"shape": write_area(polygon)} for polygon in scene.added_floors],
            "obstacles": [_placed(each, blocks_sight=each.blocks_sight) for each in _stacked(obstacles)],
            "removed_obstacles": [each.id for each in world._map_obstacles if each.removed],
            "terrain": [
                _placed(each, name=each.name, cost=None if each.cost == math.inf else each.cost)
                for each in _stacked(world.terrain)
            ],
            "doors": self._doors(),
            "links": [_link(link) for link in world.links],
            "away": self._away(),
            "terrain_names": sorted(scene.terrain_names),
            "door_names": sorted(scene.door_names),
        }

    def _doors(self) -> list[dict[str, Any]]:
        world = self._world
        marks: dict[Any, Any] = dict(zip(world._map_doors, door_marks(door_plans(world.level)), strict=True))
        records = []
        for door in *[each for each in marks if each.removed], *world.doors.values():
            record = {"name": door.name, "is_open": None if door.removed else door.is_open}
            if door in marks:
                name, box = marks[door].place
                record.update(map_name=name, box=list(box))
            else:
                record["shape"] = write_area(door._polygon)
            records.append(record)
        return records

    def _away(self) -> dict[str, Any]:
        """What the game changed in earlier levels, which a later one may bring back."""
        world = self._world
        return {
            "obstacles": [
                {"box": list(box), "id": None if each.removed else each.id}
                for box, each in world._obstacles_away.items()
            ],
            "doors": [
                {"map_name": name, "box": list(box), "is_open": state}
                for (name, box), state in world._doors_away.items()
            ],
            "links": [
                {"name": name, "a": list(a), "b": list(b)} for (name, a, b), _ in world._links_away.items()
            ],
        }

    def _agent(self, agent: Agent, data: DataWriter) -> dict[str, Any]:
        body, pilot, options = agent._body, agent._pilot, agent._settings.copy()
        for name, value in options.items():
            if type(value) is not float and type(value) not in SCALARS:
                options[name] = self._option(agent, name, value)
        record = {
            "id": agent._id,
            "position": [body.x, body.y],
            "velocity": [body.velocity_x, body.velocity_y],
            "heading": [body.heading_x, body.heading_y],
            "facing": [body.facing_x, body.facing_y],
            "options": options,
            "data": data.write(agent),
            "orders": []
            if pilot.task is None
            else [self._order(each) for each in (pilot.task, *pilot.queue)],
        }
        if body.state == _CROSSING:
            record["link_exit"] = list(pilot._link_exit)
        elif isinstance(pilot, Stepper):
            _add_step(record, pilot)
        return record

    def _option(self, agent: Agent, name: str, value: Any) -> Any:
        try:
            return write_value(value, self._name)
        except NotPlainError as error:
            raise TypeError(
                f"cannot save the {name} of {agent.id}: {error} is not plain data; "
                'give it a name, as in save(objects={"name": it}), and pass the same to load()'
            ) from None

    def _name(self, thing: Any) -> str | None:
        if self._names_all and id(thing) not in self._names:
            name = self._names[id(thing)] = str(len(self.objects))
            self.objects[name] = thing
        return self._names.get(id(thing))

    def _order(self, task: Any) -> dict[str, Any]:
        record: dict[str, Any] = {"kind": task.order.kind}
        for name, value in vars(task.order).items():
            if name == "points":
                record[name] = [list(point) for point in value]
            elif type(value) is tuple:
                record[name] = list(value)
            elif name == "goal":
                record[name] = self._place(value)
            else:
                record[name] = self._target(task, value) if name in ("target", "threat") else value
        if isinstance(task, MemberTask):
            record["group"] = self._groups.setdefault(task.group, len(self._groups))
            record["offset"] = [float(each) for each in task.offset]
        elif isinstance(task, PatrolTask):
            record["next"] = task._next
        if task is task.pilot.task:
            if isinstance(task, PatrolTask | WanderTask) and task.body.state == _IDLE:
                record["rest"] = self._rests.get(id(task), 0.0)
            has_told = getattr(task, "_has_told", None)
            if has_told is not None:
                record["reported"] = ["arrived" if has_told else "unreachable"]
            elif (told := task.body.goal.told) and not hasattr(task, "_has_told"):
                record["reported"] = [name for name, bit in REPORTS.items() if told & bit]
        return record

    def _place(self, goal: Any) -> dict[str, Any]:
        if isinstance(goal, BaseGeometry):
            return {"shape": write_geometry(goal)}
        record = {"shape": write_geometry(goal.shape)}
        if isinstance(goal, Handle) and self._world.find(goal.id) is goal:
            record["id"] = goal.id
        elif (name := self._name(goal)) is not None:
            record["object"] = name
        return record

    def _target(self, task: Any, target: Any) -> dict[str, Any]:
        if isinstance(target, Agent) and target._services is self._services:
            return {"id": target.id}
        record: dict[str, Any] = {"position": [task.target.x, task.target.y]}
        if (name := self._name(target)) is not None:
            record["object"] = name
        elif not isinstance(target, LastSeen):
            warnings.warn(
                f"the order to {task.order.kind} of {task.pilot.agent.id} is saved with only the present place "
                f"of {reprlib.repr(target)}; to keep the object, give it a name, as in "
                'save(objects={"player": it}), and pass the same to load()',
                stacklevel=2,
            )
        return record


def _add_step(record: dict[str, Any], stepper: Stepper) -> None:
    """An agent that steps keeps its progress in its pilot, and not in its task."""
    record["cell"] = list(stepper.end)
    if stepper.post is not None and stepper.board.posts.get(stepper.post) is stepper:
        record["post"] = list(stepper.cells.center(stepper.post))
    if stepper.origin is not None:
        record["step"] = {"from": list(stepper.start), "share": stepper.share}
    if stepper.exit is not None:
        record["link_exit"] = list(stepper.cells.center(stepper.exit))
    for order in record["orders"][:1]:
        if "next" in order:
            order["next"] = stepper.next_point
        if (rest := stepper.errand.rests_until - stepper.services.time) > 0:
            order["rest"] = rest
        if stepper.errand.told:
            order["reported"] = [stepper.errand.told]


def _stacked(things: Any) -> list[Any]:
    """From the bottom to the top."""
    return sorted(things, key=lambda thing: thing._patch.key)


def _placed(thing: Any, **fields: Any) -> dict[str, Any]:
    return {"id": thing.id, "shape": write_area(thing._patch.polygon), **fields}


def _link(link: Any) -> dict[str, Any]:
    record = {"id": link.id, "enabled": link.enabled}
    if link._is_added:
        record.update(a=list(link.a), b=list(link.b), cost=link.cost, two_way=link.two_way, name=link.name)
    return record


def _group(group: Group) -> dict[str, Any]:
    return {"goal": None if group._start is None else [float(each) for each in group._goal]}
