"""Moves all the steppers of a world through one update."""

from __future__ import annotations

import math

from .services import Services
from .step_bodies import is_halted
from .step_choice import Round
from .step_orders import StepOrders
from .stepper import Stepper

#: An update is cut into ticks of at most one step: no more than this many, and fewer for many steppers.
_MOST_TICKS, _FEWEST_TICKS, _TICK_WORK = 1024, 4, 20000


def move_steppers(services: Services, dt: float) -> None:
    """Moves them on by a time above zero."""
    steppers: list[Stepper] = list(services.steppers)
    haste = max([each.body.speed / each.cells.cell_size for each in steppers])
    most = min(max(_TICK_WORK // len(steppers), _FEWEST_TICKS), _MOST_TICKS)
    ticks, orders, began = int(min(1.5 * haste * dt + 1, most)), StepOrders(services.scheduler), services.time
    services.has_free_agents = len(services.crowd.bodies()) > len(steppers)
    before = [each.position for each in steppers]
    try:
        for tick in range(ticks):
            services.time = began + dt * tick / ticks
            _tick(steppers, orders, dt / ticks)
    finally:
        services.time = began
    for stepper, (x, y) in zip(steppers, before, strict=True):
        body = stepper.body
        if stepper.origin is not None:
            body.x, body.y = stepper.point_at(stepper.share)
        elif stepper.exit is None:
            body.x, body.y = stepper.end
        body.moved_x, body.moved_y = (body.x - x) / dt, (body.y - y) / dt
        pace = 0.0 if stepper.origin is None else min(math.hypot(body.moved_x, body.moved_y), body.speed)
        body.velocity_x = pace * (stepper.end[0] - stepper.start[0]) / stepper.length
        body.velocity_y = pace * (stepper.end[1] - stepper.start[1]) / stepper.length
    services.crowd.disturb()


def _tick(steppers: list[Stepper], orders: StepOrders, dt: float) -> None:
    _take_up_edits(steppers)
    spare = _glide({each: dt for each in steppers if each.origin is not None})
    standing = [each for each in steppers if each.origin is None and each.exit is None]
    # Those with the oldest fields are first, so that all get their turn while edits keep coming.
    standing.sort(key=lambda each: (-each.settings["priority"], getattr(each.errand.field, "version", -1)))
    for stepper in standing:
        orders.heed(stepper)
    eager = [
        each for each in standing if each.field and each.cell not in each.field.goals and each.body.speed
    ]
    # Of those who have been on their way equally long, the one with the farthest to go is first.
    eager.sort(key=lambda each: (-each.body.mass, each.errand.began, -each.errand.least))
    choices = Round()
    for stepper in eager:
        cell = stepper.cell
        choices.choose(stepper)
        stepper.is_blocked = stepper.cell == cell
    # Those who have waited set off together with those who have just come, which keeps a crowd in step.
    usual = min(spare.values(), default=dt)
    _glide({each: spare.get(each, usual) for each in standing if each.origin is not None})


def _take_up_edits(steppers: list[Stepper]) -> None:
    """Gets those whose cell or step has been closed to the nearest free cell."""
    version = steppers[0].services.scene.version
    for stepper in steppers:
        if stepper.seen_version != version:
            stepper.seen_version = version
            stepper.cells.take_up_edits()
            if not stepper.has_footing(stepper.cells):
                stepper.put(stepper.end if stepper.origin is None else stepper.start)


def _glide(times: dict[Stepper, float]) -> dict[Stepper, float]:
    """Moves each on for its time. Gives the time that is left to those who have finished their step."""
    gains = {each: each.body.speed * time / each.length for each, time in times.items()}
    if times and next(iter(times)).services.has_free_agents:
        clear = {each: each.cell for each, gain in gains.items() if not is_halted(each, each.share + gain)}
        gains = {
            each: gains[each] for each, cell in clear.items() if each.cell == cell
        }  # not turned back since
    for stepper, gain in gains.items():
        stepper.share = min(stepper.share + gain, 2.0)
    for stepper in times:  # nobody is farther into a cell than the one before it is out of it
        leader = stepper.board.leavers.get(stepper.cell)
        if leader is not None:
            stepper.share = min(stepper.share, leader.share)
        while stepper.origin is not None:
            follower = stepper.board.holders.get(stepper.origin)
            if follower is None or follower.share <= stepper.share:
                break
            follower.share, stepper = stepper.share, follower
    spare = {}
    for stepper in times:
        if stepper.share >= 1 - 1e-9:
            spare[stepper] = max(stepper.share - 1, 0.0) * stepper.length / (stepper.body.speed or math.inf)
            stepper.end_step()
    return spare
