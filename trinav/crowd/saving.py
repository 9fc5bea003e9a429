"""Writes a crowd's agents as plain data, and reads them again. Each task and each locomotion has its own part."""

from __future__ import annotations

import math
import reprlib
import warnings
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from shapely.geometry.base import BaseGeometry

from .._core.arguments import as_point
from .._core.handle import Handle, give_id
from ..features import as_text
from ..ledges.jumping import Jumping
from ..place import Place
from ..storage.agent_data import DataWriter
from ..storage.plain_data import (
    LastSeen,
    Names,
    NotPlainError,
    Record,
    as_flag,
    as_list,
    as_whole,
    read_shape,
    read_text,
    read_value,
    write_geometry,
    write_text,
    write_value,
)
from .agent import Agent, removed_agent
from .body import transitions
from .crowd import Crowd
from .ground import Commons
from .member import Member
from .options import with_defaults
from .orders.goals import as_goal
from .orders.groups import Group
from .orders.task import Owner, Task
from .targets import Target
from .tracking import Source

#: The state of Python's random generator is this many numbers of 32 bits.
_RANDOM_NUMBERS = 625
#: Gives a thing by its id. A map's own thing is looked for in the map of that name, if one is given.
Find: TypeAlias = Callable[[str, str | None], Any]


class CrowdWriter:
    """It serves one save."""

    def __init__(self, commons: Commons, members: dict[Agent, Member], names: Names, find: Find) -> None:
        self._commons, self._members, self._names, self._find = commons, members, names, find
        self._groups: dict[Group, int] = {}
        self._agent_id = ""

    def write(self) -> dict[str, Any]:
        data = DataWriter(self._names.of)
        agents = [self._agent(agent, member, data) for agent, member in self._members.items()]
        if warning := data.warning():
            warnings.warn(warning, stacklevel=4)
        return {
            "random": list(self._commons.random.getstate()[1]),
            "groups": [group.save(self) for group in self._groups],
            "agents": agents,
        }

    def goal(self, goal: Any, map_name: str | None = None) -> Any:
        if type(goal) is Place:
            return {"map": write_text(goal.map), "goal": self.goal(goal.point, goal.map)}
        if type(goal) is tuple:
            return list(goal)
        if isinstance(goal, BaseGeometry):
            return {"shape": write_geometry(goal)}
        record = {"shape": write_geometry(goal.shape)}
        if isinstance(goal, Handle) and self._find(goal.id, map_name) is goal:
            record["id"] = write_text(goal.id)
        elif (name := self._names.of(goal)) is not None:
            record["object"] = write_text(name)
        return record

    def target(self, task: Task, thing: Any, target: Target) -> dict[str, Any]:
        if isinstance(thing, Agent) or target.is_gone:
            return {"id": thing.id if isinstance(thing, Agent) and not target.is_gone else ""}
        record: dict[str, Any] = {"position": list(target.position)}
        if (name := self._names.of(thing)) is not None:
            record["object"] = write_text(name)
        elif not isinstance(thing, LastSeen):
            _warn_of_unnamed(f"the order to {task.order.kind} of {self._agent_id}", thing)
        return record

    def group(self, group: Group) -> int:
        return self._groups.setdefault(group, len(self._groups))

    def _agent(self, agent: Agent, member: Member, data: DataWriter) -> dict[str, Any]:
        agenda, self._agent_id = member.agenda, agent.id
        options = member.options.copy()
        if (jumping := options.pop("jumping")) is not None:
            options["jumping"] = dict(vars(jumping))
        for name, value in options.items():
            if not (value is None or type(value) is bool or (type(value) is float and math.isfinite(value))):
                options[name] = self._option(name, value)
        return {
            "id": agent.id,
            **agenda.locomotion.save(),
            "options": options,
            "data": data.write(agent),
            **agenda.save(self),
            **({"tracks": self._source(member.source)} if member.source else {}),
        }

    def _source(self, source: Source) -> dict[str, Any]:
        record: dict[str, Any] = {"gives_size": source.gives_size}
        if (name := self._names.of(source.thing)) is not None:
            record["object"] = write_text(name)
            if source.name is not None:
                record["attribute"] = write_text(source.name)
        elif not isinstance(source.thing, LastSeen):
            _warn_of_unnamed(f"the tracking of {self._agent_id}", source.thing)
        return record

    def _option(self, name: str, value: Any) -> Any:
        try:
            return write_value(value, self._names.of)
        except NotPlainError as error:
            raise TypeError(
                f"cannot save the {name} of {self._agent_id}: {error} is not plain data; "
                'give it a name, as in save(objects={"name": it}), and pass the same to load()'
            ) from None


def _warn_of_unnamed(what: str, thing: Any) -> None:
    warnings.warn(
        f"{what} is saved with only the present place of {reprlib.repr(thing)}; to keep the object, give it a name, "
        'as in save(objects={"player": it}), and pass the same to load()',
        stacklevel=3,
    )


class CrowdReader:
    """The edits are in place. For an agent's record, `crowd_of` gives its crowd and `blank` its empty object."""

    def __init__(
        self,
        commons: Commons,
        crowd_of: Callable[[Record], Crowd],
        objects: Mapping[str, Any],
        blank: Callable[[type[Agent], Record], Agent],
        find: Find,
    ) -> None:
        self._commons, self._crowd_of, self._objects = commons, crowd_of, objects
        self._blank, self._find = blank, find
        self._members: dict[Agent, Member] = {}
        self._groups: list[Group] = []

    def read(self, save: Record) -> None:
        for record in save.records("groups"):
            with record:
                self._groups.append(Group.load(record, self))
        records = save.records("agents")
        agendas = [self._member(record).agenda for record in records]
        for agenda, record in zip(agendas, records, strict=True):
            with record:
                agenda.load(record, self)
        for agenda, record in zip(agendas, records, strict=True):
            with record:
                agenda.run()
                agenda.locomotion.load_motion(record)
        numbers = [as_whole(number, "each of random") for number in save.read("random", as_list)]
        if len(numbers) != _RANDOM_NUMBERS or not all(0 <= number < 2**32 for number in numbers):
            raise ValueError(f"random must be {_RANDOM_NUMBERS} numbers from 0 to 2**32 - 1")
        self._commons.random.setstate((3, tuple(numbers), None))

    def goal(self, record: Record) -> Any:
        if not isinstance(record["goal"], dict):
            return record.read("goal", as_point)
        with record.record("goal") as goal:
            if "map" in goal:
                return as_goal(Place(goal.read("map", read_text), self.goal(goal)))
            name = record.read("map", read_text) if "map" in record else None
            thing = self._find(goal.read("id", read_text), name) if "id" in goal else self._object(goal)
            has_shape = isinstance(getattr(thing, "shape", None), BaseGeometry)
            return as_goal(thing if has_shape else goal.read("shape", read_shape))

    def target(self, record: Record, owner: Owner) -> tuple[Any, Target]:
        with record:
            if "id" not in record:
                last_seen, thing = LastSeen(record.read("position", as_point)), self._object(record)
                thing = last_seen if thing is None else thing
                # The object is not asked for its position yet: in a copy of a game, it may still be half made.
                return thing, self._commons.targets.of(thing, last_seen.position)
            its_id = record.read("id", as_text)
            thing = self._find(its_id, None)
            if not isinstance(
                thing, Agent
            ):  # it was removed before the save, so the order ends in the next update
                thing, target = (
                    removed_agent(owner.locomotion.position, 0.0, {}),
                    Target.at(owner.locomotion.position),
                )
                give_id(thing, its_id)
                transitions.remove(target.body)
                return thing, target
            body = self._members[thing].body
            if body is owner.locomotion.body:
                raise ValueError("an agent cannot follow or flee from itself")
            return thing, Target(body)

    def group(self, index: int) -> Group:
        if not 0 <= index < len(self._groups):
            raise ValueError(f"there is no group {index}")
        return self._groups[index]

    def _member(self, record: Record) -> Member:
        with record:
            crowd = self._crowd_of(record)
        with record, record.record("options") as saved:
            given = {
                name: read_value(value, self._objects) if isinstance(value, dict | list) else value
                for name, value in saved.content.items()
            }
            if isinstance(given.get("jumping"), dict):
                given["jumping"] = Jumping(**given["jumping"])
            options, scene = with_defaults(given), crowd.ground.scene
            # The map may have lost a terrain or a door that they name.
            for name, known in ("terrain", scene.terrain_names), ("opens", scene.door_names):
                if isinstance(options[name], Mapping | tuple | frozenset):
                    known.update([as_text(each, f"each of {name}") for each in options[name]])
        with record:
            agent, member = self._blank(Agent, record), Member(record.read("position", as_point), options)
            Agent.__init__(agent, member, self._commons.lock, read_value(record["data"], self._objects))
            self._members[agent] = member
            crowd.add(agent, member, record, self._source(record) if "tracks" in record else None)
        return member

    def _source(self, record: Record) -> Source:
        """The object is not read yet, just as a target is not."""
        position = record.read("position", as_point)
        with record.record("tracks") as tracks:
            thing = self._object(tracks)
            if thing is None:
                return Source(LastSeen(position), None, gives_size=False)
            name = tracks.read("attribute", read_text) if "attribute" in tracks else None
            return Source(thing, name, tracks.read("gives_size", as_flag))

    def _object(self, record: Record) -> Any:
        if "object" not in record:
            return None
        name = record.read("object", read_text)
        if name not in self._objects:
            warnings.warn(
                f"{record.place} is your object {name!r}, and the agent now uses only the place where that "
                f"was; to keep the object, pass objects={{{name!r}: ...}} to load()",
                stacklevel=2,
            )
        return self._objects.get(name)
