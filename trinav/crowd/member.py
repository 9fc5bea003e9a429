"""Member: one agent's part in a crowd, and what remains to be read once it has left."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from .._core.arguments import Point
from ..path import Path, make_path
from .body import transitions
from .body.body import Body
from .locomotion import Locomotion, StateName
from .orders.agenda import Agenda
from .orders.values import Order
from .tracking import Source, Tracker


class Host(Protocol):
    """The crowd that a member is in."""

    def remove(self, member: Member) -> None: ...

    def world(self) -> object: ...


@dataclass(frozen=True)
class Remains:
    """What can be read of an agent that was removed, or whose world was dropped. It holds no part of that world."""

    state: StateName = "removed"
    orders: tuple[Order, ...] = ()
    goal: Point | None = None
    path: Path | None = None
    waypoints: list[Point] = field(default_factory=list)
    remaining: float = 0.0
    cell: tuple[int, int] | None = None


class Member:
    """While it is in a crowd it has a `host` and an `agenda`. Afterwards it has `remains`."""

    host: Host
    agenda: Agenda

    def __init__(self, position: Point, options: dict[str, Any], body: Body | None = None) -> None:
        self.body = body or Body()
        self.body.x, self.body.y = self.body.was_x, self.body.was_y = position
        self.options = options
        self.remains: Remains | None = None
        #: What it reads its place from, if it tracks one of the game's objects; and the name of its map in an atlas.
        self.source: Source | None = None
        self.map: str | None = None

    @property
    def view(self) -> Locomotion | Remains:
        return self.remains or self.agenda.locomotion

    def orders(self) -> Iterator[Order]:
        return iter(self.remains.orders) if self.remains else (task.order for task in self.agenda.tasks)

    def present(self) -> Agenda:
        """Its agenda, if it is still in a world."""
        if self.remains is None:
            return self.agenda
        if self.remains.state == "removed":
            raise ValueError("this agent was removed; make another with world.add_agent()")
        raise ValueError("this agent's world is gone, as nothing holds it; keep the World in a variable")

    def movable(self) -> Agenda:
        """Its agenda, if it can be given orders."""
        agenda = self.present()
        if self.source is not None and isinstance(tracker := agenda.locomotion.local, Tracker):
            tracker.refuse()
        return agenda

    def snapshot(self) -> Remains:
        view, path = self.agenda.locomotion, self.agenda.locomotion.path
        if path is not None:  # its corridor would hold the mesh
            path = make_path(path.points, path.length, path.cost, path.complete, path.links or None, None)
        return Remains(
            self.agenda.state,
            tuple(self.orders()),
            view.goal,
            path,
            view.waypoints,
            view.remaining,
            view.cell,
        )

    def leave_unplaced(self) -> None:
        """Makes it a removed one, without its ever having been in a crowd."""
        self.remains = Remains(waypoints=[(self.body.x, self.body.y)])
        transitions.remove(self.body)

    def leave(self, remains: Remains) -> None:
        """Undoes all its reference cycles."""
        agenda, locomotion = self.agenda, self.agenda.locomotion
        self.remains = remains
        agenda.close()
        locomotion.is_ready = False
        locomotion.remove()
        transitions.remove(self.body)
        locomotion.ground.bodies.note_removal()
        self.body.pilot = None
        del self.agenda, self.host, agenda.locomotion
