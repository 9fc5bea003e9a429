"""How agents, obstacles, terrain and doors are pickled and copied.

One that is in a world is stored empty, with that world, which fills it in as it loads. That works whichever of
them the game's own objects lead to first. One that was removed is stored alone.
"""

from __future__ import annotations

import copyreg
from types import MappingProxyType
from typing import Any

import shapely

from ..crowd.agent import Agent
from ..crowd.director import Director
from ..crowd.stepping_agent import SteppingAgent
from ..geometry.polygon import polygon_of
from ..level import Level
from ..scene.scene import Scene
from ..scheduling.scheduler import Scheduler
from .edits import Door, Obstacle, Register, TerrainArea
from .ids import WORLD
from .loading_agents import DEFAULTS
from .pathfinders import Pathfinders


def blank(kind: Any) -> Any:
    """An object that is not set up. Pickles name this function, so it stays here."""
    return object.__new__(kind)


def removed_agent(position: Any, heading: float, options: dict[str, Any]) -> Agent:
    """An agent that is in no world. Pickles name this function too."""
    scene, scheduler = _empty_scene(), Scheduler()
    services = Director(scene, scheduler, Pathfinders(scene, scheduler)).services
    agent = Agent(services, (50.0, 50.0), None, **DEFAULTS)
    agent.remove()
    agent._body.x, agent._body.y = position
    agent.heading = heading
    for name, value in options.items():
        agent._settings[name] = getattr(Agent, name).check(value, name)
    return agent


def removed_edit(kind: Any, shape: Any, *arguments: Any) -> Any:
    """An obstacle, terrain or door that is in no world. Pickles name this function too."""
    scene, polygon = _empty_scene(), polygon_of(shape)
    edit = (
        Door(scene, arguments[0], polygon, Register())
        if kind is Door
        else kind(scene, polygon, Register(), *arguments)
    )
    edit.remove()
    return edit


def _empty_scene() -> Scene:
    return Scene(Level(shapely.box(0, 0, 100, 100)))


def _reduce(handle: Any) -> tuple[Any, ...]:
    kind = type(handle)
    own = ("data",) if issubclass(kind, Agent) else () if kind is Obstacle else ("name", "cost")
    fields = {name: value for name, value in vars(handle).items() if name[0] != "_" and name not in own}
    world = (handle._services.scene if issubclass(kind, Agent) else handle._scene).shared.get(WORLD)
    if world is not None and not handle.removed:
        return blank, (kind,), {**fields, "_world": world}
    fields["_id"] = handle.id
    if issubclass(kind, Agent):
        settings = handle._settings.items()
        options = {name: dict(each) if type(each) is MappingProxyType else each for name, each in settings}
        return removed_agent, (handle.position, handle.heading, options), {**fields, "data": handle.data}
    names = {Obstacle: ("blocks_sight", "source"), TerrainArea: ("name", "cost"), Door: ("name",)}[kind]
    return removed_edit, (kind, handle.shape, *[getattr(handle, name) for name in names]), fields


for _kind in Agent, SteppingAgent, Obstacle, TerrainArea, Door:
    copyreg.pickle(_kind, _reduce)
