"""The methods of `World` that save it, load it, copy it, and find things by id."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping
from typing import Any, NoReturn, TypeVar

from ..features import as_text
from ..level import Level
from .agent_methods import AgentMethods
from .edit_methods import EditMethods
from .ids import WORLD, Ids
from .loading import Loader
from .pickling import blank
from .saving import Saver

_World = TypeVar("_World", bound="SaveMethods")


class SaveMethods(AgentMethods, EditMethods):
    """A part of `World`."""

    level: Level

    def _prepare_saving(self) -> None:
        self._ids = Ids()
        self._scene.shared[WORLD] = self

    def save(self, objects: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """The agents, their orders and the edits, as plain data that is ready for `json.dumps`.

        `objects` gives names to objects of your own that agents follow, flee from or hold as `data`. The save
        holds the names. Any other object in `data` that is not plain is left out, with a warning.
        """
        with self._lock:
            return Saver(self, _as_objects(objects)).save()

    @classmethod
    def load(cls: type[_World], level: Level, state: Any, objects: Mapping[str, Any] | None = None) -> _World:
        """A new world, as it was when `save` gave `state`. The level may have been edited since.

        `objects` has your own objects, by the names that `save` was given. A save that is damaged, or is from
        a newer trinav, raises ValueError.
        """
        world: _World = blank(cls)
        Loader(world, _as_objects(objects), {}).load(level, state)
        return world

    def find(self, id: str) -> Any:  # noqa: A002
        """The agent, obstacle, terrain, link or door with that id, or None if the world has none now."""
        with self._lock:
            thing = self._ids.things.get(as_text(id, "id"))
            if (thing is None or thing.removed) and id.startswith("door "):
                return self.doors.get(id.removeprefix("door "))
            if (thing is None or thing.removed) and id.startswith("map "):
                others = self.links if id.startswith("map link ") else self.obstacles
                return next((each for each in others if each.id == id), None)
            return None if thing is None or thing.removed else thing

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            saver = Saver(self, {}, names_all=True)
            state = saver.save()
            added = [link for link in self.links if link._is_added]
            things: list[Any] = [*self.agents, *self.obstacles, *self.terrain, *self.doors.values(), *added]
            own = ("level", "scheduler", "doors")
            fields = {name: value for name, value in vars(self).items() if name[0] != "_" and name not in own}
            handles = {thing.id: thing for thing in things}
            return blank, (type(self),), (self.level, state, saver.objects, handles, fields)

    def __setstate__(self, stored: tuple[Any, ...]) -> None:
        level, state, objects, handles, fields = stored
        Loader(self, objects, handles).load(level, state)
        vars(self).update(fields)

    def __copy__(self) -> NoReturn:
        raise TypeError("two worlds cannot share their agents; use copy.deepcopy()")


def _as_objects(objects: Mapping[str, Any] | None) -> Mapping[str, Any]:
    if objects is None:
        return {}
    if not isinstance(objects, Mapping):
        raise TypeError(
            f'objects must map names to objects, as in {{"hero": hero}}, not {reprlib.repr(objects)}'
        )
    return {as_text(name, "each name in objects"): thing for name, thing in objects.items()}
