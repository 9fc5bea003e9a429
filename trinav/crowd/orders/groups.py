"""Groups: agents that were sent together. Each has a place in a formation, and all keep the pace of the slowest."""

from __future__ import annotations

import math
import statistics
import weakref
from typing import Any

from ..._core.arguments import Point, as_point
from ...place import Place
from ...storage.plain_data import Record, as_whole
from ..locomotion import GroupPlan, Locomotion, Sleeper
from .agenda import Agenda
from .formations import as_formation, fit_slots, offsets_for
from .going import GoToTask
from .task import Owner, Reader, Writer, point_of
from .values import GoTo

#: The seconds between two looks at who is ahead.
_PACING = 0.25
#: In widths: how far ahead or behind a member may be before its pace changes, and how near its end it no longer does.
_SLACK, _LAST_STRETCH = 1.5, 2.0
#: The share by which each further width changes its pace, and the most that this can be.
_GAIN, _MOST_CHANGE = 0.06, 0.3
#: A group's search starts from its middle if a member is within this many widths of that.
_AMONG = 5.0


def move_group(
    agendas: list[Agenda], goal: Any, formation: str | list[Point], interrupt: bool, queue: bool
) -> None:
    """Gives each its order. A formation needs a point: round a shape, each finds a place of its own."""
    if not agendas:
        return
    arguments, members = (goal, formation, len(agendas)), {id(agenda) for agenda in agendas}
    known = dict.fromkeys(call for agenda in agendas for call in agenda.known_calls() if type(call) is Group)
    group = next(
        (each for each in known if each.arguments == arguments and each.slots.keys() == members), None
    )
    if group is None:
        group = _new_group(agendas, goal, formation, queue)
        group.arguments = arguments
    for task in [group.task_for(agenda, *group.slots[id(agenda)], interrupt) for agenda in agendas]:
        task.agenda.give(task, queue)


def _new_group(agendas: list[Agenda], goal: Any, formation: str | list[Point], queue: bool) -> Group:
    point, name = point_of(goal), goal.map if type(goal) is Place else None
    if not isinstance(point, tuple):
        group = Group(None)
        group.slots = {id(agenda): (goal, (0.0, 0.0)) for agenda in agendas}
        return group
    members = [agenda.locomotion for agenda in agendas]
    starts = [_last_goal(agenda) if queue else agenda.locomotion.position for agenda in agendas]
    if formation == "keep" and len({each.map for each in members}) > 1:
        formation = "box"
    guide = _widest(members)
    offsets = offsets_for(formation, starts, point, max([each.spacing for each in members]))
    slots = [as_point((point[0] + x, point[1] + y), "each place in the formation") for x, y in offsets]
    with guide.standing_at(goal) as scout:
        if scout.is_ready and (middle := scout.nearest_place(point)) is not None:
            point, slots = middle, fit_slots(scout, middle, offsets)
    for index, member in enumerate(members):
        if member.outline.size != guide.outline.size:  # among boxes, one may not fit where the widest does
            with member.standing_at(goal) as scout:
                slots[index] = (scout.is_ready and scout.nearest_place(slots[index])) or slots[index]
    group = Group(point, starts)
    places = slots if name is None else [Place(name, slot) for slot in slots]
    group.slots = dict(zip(map(id, agendas), zip(places, offsets, strict=True), strict=True))
    return group


class Group(Sleeper):
    """With no `goal`, the members share only their pace. With no `starts`, they start from where they then are."""

    def __init__(self, goal: Point | None, starts: list[Point] | None = None) -> None:
        self.goal = goal
        self._starts = starts
        #: The goal, formation and number of agents that it was made with.
        self.arguments: tuple[Any, ...] = ()
        #: Each member's goal and offset, by the `id` of its agenda.
        self.slots: dict[int, tuple[Any, Point]] = {}
        # Its members hold it. It holds them weakly, so that it goes when they do.
        self._members: list[weakref.ref[MemberTask]] = []
        self._plan: GroupPlan | None = None

    def save(self, writer: Writer) -> dict[str, Any]:
        record: dict[str, Any] = {"goal": None if self.goal is None else list(self.goal)}
        if self.arguments:
            goal, formation, count = self.arguments
            shape = formation if isinstance(formation, str) else [list(offset) for offset in formation]
            record["call"] = {"goal": writer.goal(goal), "formation": shape, "count": count}
        return record

    @classmethod
    def load(cls, record: Record, reader: Reader) -> Group:
        group = cls(None if record["goal"] is None else record.read("goal", as_point))
        if "call" in record:
            with record.record("call") as call:
                count = call.read("count", as_whole)
                group.arguments = reader.goal(call), as_formation(call["formation"], count), count
        return group

    def task_for(self, agenda: Any, goal: Any, offset: Point, interrupt: bool) -> MemberTask:
        self.slots[id(agenda)] = goal, offset
        member = MemberTask(agenda, GoTo(goal), self, offset, interrupt)
        if len(self._members) > 2 * len(self.slots):
            self._members = [each for each in self._members if each() is not None]
        self._members.append(weakref.ref(member))
        return member

    def set_off(self, member: MemberTask) -> GroupPlan | None:
        """Hears that a member has begun. Gives the plan that they all share."""
        if not self.alarm:
            member.owner.locomotion.ground.commons.clock.set_alarm(self, 0.0)
        if self._plan is None and self.goal is not None and member.is_here(member.order.goal):
            members = [each.owner.locomotion.local for each in self._alive() if each.is_here(each.order.goal)]
            guide, starts = _widest(members), self._starts or [each.position for each in members]
            middle = (statistics.fmean(x for x, _ in starts), statistics.fmean(y for _, y in starts))
            start = min(starts, key=lambda point: math.dist(point, middle))
            is_near = guide.is_ready and math.dist(start, middle) < _AMONG * guide.width
            if is_near and guide.line_cost(start, middle) < math.inf:
                start = middle
            self._plan = GroupPlan(guide, start, self.goal, [offset for _, offset in self.slots.values()])
        return self._plan

    def wake(self) -> None:
        """Those who are ahead slow down, and those who are behind use what speed they have to spare."""
        members = [each.owner.locomotion for each in self._alive() if each.is_running]
        going = [each for each in members if each.is_going]
        if members:
            members[0].ground.commons.clock.set_alarm(self, _PACING)
        else:
            self._plan = None
        pace = min([each.body.speed for each in going if each.body.speed > 0], default=math.inf)
        lefts = [each.remaining if each.has_whole_path else 0.0 for each in going]
        median = statistics.median_high([left for left in lefts if left] or [0.0])
        for each, left in zip(going, lefts, strict=True):
            width, change = each.width, 0.0
            if left > _LAST_STRETCH * width:
                lag = (left - median) / width
                if lag > _SLACK:
                    change = min(_GAIN * (lag - _SLACK), _MOST_CHANGE)
                elif lag < -_SLACK:
                    change = max(_GAIN * (lag + _SLACK), -_MOST_CHANGE)
            each.set_pace(pace * (1.0 + change))

    def _alive(self) -> list[MemberTask]:
        return [
            member
            for each in self._members
            if (member := each()) is not None and member.agenda.agent is not None
        ]


class MemberTask(GoToTask):
    """Goes to its place in the formation."""

    def __init__(self, agenda: Agenda, order: GoTo, group: Group, offset: Point, interrupt: bool) -> None:
        super().__init__(agenda, order, interrupt)
        self.agenda = agenda
        self.call = self._group = group
        self._offset = offset
        self.is_running = False

    def start(self) -> None:
        self.is_running = True
        plan = self._group.set_off(self)
        if (
            plan is None
            or not isinstance(point_of(self.order.goal), tuple)
            or not self.is_here(self.order.goal)
        ):
            super().start()
        else:
            self.owner.locomotion.go_in_group(self.order.goal, self._offset, plan)
            self.queue_changed()

    def leave(self) -> None:
        self.is_running = False
        super().leave()

    def fields(self, writer: Writer) -> dict[str, Any]:
        offset = [float(each) for each in self._offset]
        return super().fields(writer) | {"group": writer.group(self._group), "offset": offset}


def _widest(members: list[Locomotion]) -> Locomotion:
    return max(members, key=lambda each: (each.is_ready, each.width))


def _last_goal(owner: Owner) -> Point:
    """Where an agent will be once it has done all that it was told."""
    order = owner.tasks[-1].order if owner.tasks else None
    point = point_of(order.goal) if isinstance(order, GoTo) else None
    return point if isinstance(point, tuple) else owner.locomotion.position
