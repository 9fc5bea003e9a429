"""Writes the agents of a save, reads them, and gives them their orders again."""

from __future__ import annotations

import math
import reprlib
import statistics
import warnings
from collections.abc import Callable, Mapping
from typing import Any

from shapely.geometry.base import BaseGeometry

from .._core.arguments import Point, as_choice, as_number, as_point, as_points
from .._core.handle import Handle
from ..crowd import transitions
from ..crowd.agent import Agent
from ..crowd.body import Body
from ..crowd.goals import as_goal
from ..crowd.groups import Group, MemberTask
from ..crowd.orders import Flee, Follow, GoTo, Patrol, Steer, Wander
from ..crowd.routines import FleeTask, PatrolTask, StandOffTask, WanderTask
from ..crowd.services import Services
from ..crowd.states import News, State
from ..crowd.stepper import Stepper
from ..crowd.stepping_agent import agent_class
from ..crowd.tasks import FollowTask, GoToTask, SteerTask, Task
from ..features import as_text
from ..storage.agent_data import DataWriter
from ..storage.plain_data import (
    SCALARS,
    LastSeen,
    Names,
    NotPlainError,
    Record,
    as_flag,
    as_list,
    as_whole,
    read_shape,
    read_value,
    write_geometry,
    write_value,
)

#: An option that is newer than a save gets its default.
DEFAULTS: dict[str, Any] = {
    "radius": 6,
    "speed": 120,
    "method": "exact",
    "avoidance": True,
    "pinned": False,
    "team": None,
    "mass": 1,
    "layer": 0,
    "opens": (),
    "terrain": None,
    "links": True,
    "wait_at_links": False,
    "acceleration": None,
    "turn_rate": None,
    "cell_size": None,
    "priority": 0,
    "diagonal": True,
}
#: The events that are sent once for an order.
REPORTS = {"arrived": int(News.ARRIVED), "unreachable": int(News.UNREACHABLE), "stuck": int(News.STUCK)}
_CROSSING, _IDLE = int(State.CROSSING), int(State.IDLE)
_KINDS = ("go_to", "follow", "flee", "steer", "patrol", "wander")


class AgentSaver:
    """Its caller holds the world's lock."""

    def __init__(self, services: Services, names: Names, find: Callable[[str], Any]) -> None:
        self._services = services
        self._name = names.of
        self._find = find
        self._groups: dict[Group, int] = {}
        self._rests = self._services.alarms_by_owner()

    def save(self) -> dict[str, Any]:
        data = DataWriter(self._name)
        agents = [self._agent(agent, data) for agent in self._services.crowd.agents()]
        if warning := data.warning():
            warnings.warn(warning, stacklevel=4)
        return {
            "random": list(self._services.random.getstate()[1]),
            "groups": [_group(group) for group in self._groups],
            "agents": agents,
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
        if isinstance(goal, Handle) and self._find(goal.id) is goal:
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


def _group(group: Group) -> dict[str, Any]:
    return {"goal": None if group._start is None else [float(each) for each in group._goal]}


class AgentLoader:
    """The world's edits are in place. `blank` gives the object that is to become a record's agent."""

    def __init__(
        self,
        services: Services,
        objects: Mapping[str, Any],
        blank: Callable[..., Any],
        find: Callable[[str], Any],
    ) -> None:
        self._services = services
        self._find = find
        self._objects = objects
        self._blank = blank
        self._groups: dict[int, Group] = {}

    def load(self, save: Record) -> None:
        records = save.records("agents")
        agents = [self._agent(record) for record in records]
        self._make_groups(save.records("groups"), agents, records)
        for agent, record in zip(agents, records, strict=True):
            with record:
                self._give_orders(agent, record.records("orders"))
                self._set_moving(agent, record)
        numbers = [as_whole(number, "each of random") for number in save.read("random", as_list)]
        if len(numbers) != 625 or not all(0 <= number < 2**32 for number in numbers):
            raise ValueError("random must be 625 numbers from 0 to 2**32 - 1")
        self._services.random.setstate((3, tuple(numbers), None))

    def _agent(self, record: Record) -> Agent:
        options = dict(DEFAULTS)
        with record.record("options") as saved:
            for name, value in saved.content.items():
                if name not in DEFAULTS:
                    raise ValueError(f"an agent has no option {name!r} in this version of trinav")
                options[name] = read_value(value, self._objects) if isinstance(value, dict | list) else value
            # The map may have lost a terrain or a door that they name.
            scene = self._services.scene
            for name, known in ("terrain", scene.terrain_names), ("opens", scene.door_names):
                if isinstance(options[name], dict | tuple | frozenset):
                    known.update([as_text(each, f"each of {name}") for each in options[name]])
        with record:
            agent: Agent = self._blank(agent_class(options["method"]), record)
            footing = "cell" if "cell" in record else "link_exit" if "link_exit" in record else "position"
            position = record.read(footing, as_point)
            data = read_value(record["data"], self._objects)
            type(agent).__init__(agent, self._services, position, data, False, **options)
        return agent

    def _make_groups(self, groups: list[Record], agents: list[Agent], records: list[Record]) -> None:
        members: dict[int, list[tuple[Agent, Point, Point]]] = {}
        for agent, record in zip(agents, records, strict=True):
            start = agent.position
            with record:
                orders = record.records("orders")
            for order in orders:
                with order:
                    if "group" in order:
                        index = order.read("group", as_whole)
                        if not 0 <= index < len(groups):
                            raise ValueError(f"there is no group {index}")
                        members.setdefault(index, []).append((agent, start, order.read("offset", as_point)))
                    if isinstance(order.content.get("goal"), list):
                        start = order.read("goal", as_point)
        for index, listed in members.items():
            guide = max([agent for agent, _, _ in listed], key=lambda agent: agent.radius)._pilot
            starts, offsets = [start for _, start, _ in listed], [offset for _, _, offset in listed]
            middle = [statistics.fmean(axis) for axis in zip(*starts, strict=True)]
            with groups[index] as group:
                if group["goal"] is None:
                    self._groups[index] = Group(guide, None, (0.0, 0.0), [])
                else:
                    _, start = min([(math.dist(point, middle), point) for point in starts])
                    self._groups[index] = Group(guide, start, group.read("goal", as_point), offsets)

    def _give_orders(self, agent: Agent, orders: list[Record]) -> None:
        pilot, tasks = agent._pilot, []
        for order in orders:
            with order:
                if len(orders) > 1 and order["kind"] != "go_to":
                    raise ValueError("only orders of the kind 'go_to' can be in a queue")
                if (task := self._task(agent, order)) is None:
                    return
                tasks.append(task)
        if not tasks:
            return
        pilot.queue.extend(tasks[1:])
        with orders[0] as order:
            if isinstance(pilot, Stepper):
                pilot.take(tasks[0])
                pilot.next_point = getattr(tasks[0], "_next", 0)
                pilot.begin_errand(order.read("rest", as_number, 0) if "rest" in order else 0.0)
            elif "rest" in order:
                pilot.task = tasks[0]
                self._services.set_alarm(order.read("rest", as_number, 0), tasks[0].start)
            else:
                pilot.take(tasks[0])
            for name in order.read("reported", as_list) if "reported" in order else ():
                as_choice(name, "each of reported", tuple(REPORTS))
                if isinstance(pilot, Stepper):
                    pilot.errand.told = name
                elif isinstance(tasks[0], FleeTask | StandOffTask):
                    tasks[0]._has_told = name == "arrived"
                else:
                    pilot.body.goal.told |= REPORTS[name]

    def _task(self, agent: Agent, order: Record) -> Task | None:
        """None for an order that ends at once, with its event."""
        pilot, kind = agent._pilot, _KINDS[order.read("kind", as_choice, _KINDS)]

        def amount(name: str) -> float:
            return order.read(name, as_number, 0)

        if kind == "go_to":
            if "group" in order:
                group = self._groups[order["group"]]
                goal = self._goal(order) if group._start is None else order.read("goal", as_point)
                return group.add(pilot, goal, order.read("offset", as_point))
            return GoToTask(pilot, GoTo(self._goal(order), amount("stopping_distance")))
        if kind == "steer":
            return SteerTask(pilot, Steer(order.read("velocity", as_point)))
        if kind == "wander":
            return WanderTask(
                pilot, Wander(order.read("home", as_point), amount("distance"), amount("pause"))
            )
        if kind == "patrol":
            patrol = PatrolTask(pilot, Patrol(tuple(order.read("points", as_points)), amount("pause")))
            patrol._next = order.read("next", as_whole)
            if not 0 <= patrol._next < len(patrol.order.points):
                raise ValueError(f"next is {patrol._next}, and there are {len(patrol.order.points)} points")
            return patrol
        target, subject = self._target(agent, order, "threat" if kind == "flee" else "target")
        if subject is None:  # it was removed just before the save
            self._services.report("arrived" if kind == "flee" else "unreachable", pilot.body)
            return None
        if kind == "flee":
            return FleeTask(pilot, Flee(target, amount("distance")), subject)
        follow = Follow(
            target, amount("stopping_distance"), amount("keep_away"), order.read("in_sight", as_flag)
        )
        return (StandOffTask if follow.keep_away or follow.in_sight else FollowTask)(pilot, follow, subject)

    def _goal(self, order: Record) -> Any:
        if not isinstance(order["goal"], dict):
            return order.read("goal", as_point)
        with order.record("goal") as goal:
            thing = self._find(goal.read("id", as_text)) if "id" in goal else self._object(goal)
            has_shape = isinstance(getattr(thing, "shape", None), BaseGeometry)
            return as_goal(thing if has_shape else goal.read("shape", read_shape))

    def _target(self, agent: Agent, order: Record, key: str) -> tuple[Any, Any]:
        """What is followed or fled from, and what tells compiled code where that is."""
        if key == "threat" and not isinstance(order[key], dict):
            point, body = order.read(key, as_point), Body()
            body.x, body.y = point
            return point, body
        with order.record(key) as record:
            if "id" in record:
                target = self._find(record.read("id", as_text))
                return agent._subject(target, order["kind"]) if isinstance(target, Agent) else (None, None)
            last_seen, target = LastSeen(record.read("position", as_point)), self._object(record)
        if target is None:
            target = last_seen
        # The object is not asked for its position yet: in a copy of a game, it may still be half made.
        return target, self._services.mark(target, last_seen)

    def _object(self, record: Record) -> Any:
        if "object" not in record:
            return None
        name = record.read("object", as_text)
        if name not in self._objects:
            warnings.warn(
                f"{record.place} is your object {name!r}, and the order now uses only the place where that "
                f"was; to keep the object, pass objects={{{name!r}: ...}} to load()",
                stacklevel=2,
            )
        return self._objects.get(name)

    def _set_moving(self, agent: Agent, record: Record) -> None:
        pilot, body = agent._pilot, agent._body
        if isinstance(pilot, Stepper):
            _resume_step(pilot, record)
        elif "link_exit" in record and pilot.task is not None:
            pilot.cancel()
            pilot._link_exit = agent.position
            if body.state != State.WALKING:
                body.goal.x, body.goal.y = agent.position
            body.route.clear()
            transitions.enter_link(body)
            body.news = 0  # the game has been told
            body.x, body.y = body.was_x, body.was_y = record.read("position", as_point)
        elif body.mover.locate(-1, body.x, body.y) < 0:
            body.news |= News.OFF_FLOOR
        body.velocity_x, body.velocity_y = record.read("velocity", as_point)
        body.heading_x, body.heading_y = record.read("heading", as_point)
        body.facing_x, body.facing_y = record.read("facing", as_point)


def _resume_step(stepper: Stepper, record: Record) -> None:
    """It stands in the cell that it held. This puts it back on its way there, or on its link, if the map allows."""
    cells, board, cell = stepper.cells, stepper.board, stepper.cell
    if "post" in record and (post := cells.grid.cell_at(record.read("post", as_point))) is not None:
        stepper.post, board.posts[post] = post, stepper
    if stepper.end != record.read("cell", as_point):
        return
    if "link_exit" in record:
        far = cells.grid.cell_at(record.read("link_exit", as_point))
        if far is None or far in board.holders or not cells.is_open(far):
            return
        stepper.exit, board.holders[far] = far, stepper
    elif "step" in record:
        with record.record("step") as step:
            origin, share = cells.grid.cell_at(step.read("from", as_point)), step.read("share", as_number, 0)
        if origin is None or origin in board.leavers or cell not in cells.moves(origin):
            return
        stepper.cell, stepper.end = origin, cells.center(origin)
        stepper.begin_step(cell)
        stepper.share = min(share, 1.0)
    else:
        return
    stepper.body.x, stepper.body.y = record.read("position", as_point)
