"""Cuts a failing game down, and writes it as a script that needs only trinav."""

import inspect
import re
import textwrap
from dataclasses import replace

from . import stage
from .referee import judge, opening

#: How many smaller games are tried.
_TRIES = 150


def report(game):
    """The script of a small game that has the same foul as this one."""
    foul, referee = judge(shrink(game))
    return script(referee.game, foul.frame + 1, f"Game {game.seed}. {foul}")


def shrink(game):
    kind, tries = judge(game)[0].kind, _TRIES
    for simplify in _without_things, _without_calls, _without_features, _without_things:
        tried = 0
        while tries and tried < len(smaller := list(simplify(game))):
            foul, _ = judge(smaller[tried])
            tries -= 1
            if foul and foul.kind == kind:
                game = smaller[tried]
            else:
                tried += 1
    return game


def _without_things(game):
    for name in [call.result for call in game.calls if call.result]:
        calls = [_without_member(call, name) for call in game.calls]
        calls = [call for call in calls if name not in call.names]
        # An agent's options may name terrain and doors.
        if not name.startswith(("terrain", "door")) or not any(
            {"terrain", "opens"} & {*each.options} for each in calls
        ):
            yield replace(game, calls=tuple(calls))


def _without_member(call, name):
    if call.method != "move_group":
        return call
    return replace(call, args=([each for each in call.args[0] if each != name], *call.args[1:]))


def _without_calls(game):
    for index, call in enumerate(game.calls):
        if not call.result:
            yield replace(game, calls=game.calls[:index] + game.calls[index + 1 :])


def _without_features(game):
    for index, call in enumerate(game.calls):
        simpler = [
            replace(call, options={name: value for name, value in call.options.items() if name != left_out})
            for left_out in call.options
            if left_out not in ("data", "cell_size")
        ]
        if len(call.frames) > 1 and not call.answers and call.method != "cross":
            simpler.append(replace(call, frames=call.frames[:1]))
        for each in simpler:
            yield replace(game, calls=(*game.calls[:index], each, *game.calls[index + 1 :]))
    if game.map.links:
        yield replace(game, map=replace(game.map, links=()))
    if game.map.terrain and not any("terrain" in call.options for call in game.calls):
        yield replace(game, map=replace(game.map, terrain=()))
    if game.frame_times != (1 / 60,):
        yield replace(game, frame_times=(1 / 60,))


def script(game, frames, title=""):
    lines = [opening(game), f"frame_times = {list(game.frame_times)}"]
    answers = [call for call in game.calls if call.answers and call.frames[0] < frames]
    lines += [f"unanswered = {set(range(len(answers)))}"] if answers else []
    lines.append(f"for frame in range({frames}):")
    before = None
    for call in game.calls:
        if not call.answers and call.frames[0] < frames:
            lines += [f"    if {_when(call)}:"] if call.frames != before else []
            lines.append(textwrap.indent(game.map.source(call), " " * 8))
            before = call.frames
    lines.append("    for event in world.update(frame_times[frame % len(frame_times)]):")
    lines.append("        print(frame, event.agent.data, event.kind, event.agent.position)")
    for number, call in enumerate(answers):
        agent, kind = call.answers
        is_due = f"{_when(call)} and {number} in unanswered"
        lines.append(f"        if event.agent is {agent} and event.kind == {kind!r} and {is_due}:")
        lines += [f"            unanswered.remove({number})", f"            {game.map.source(call)}"]
    lines.append("print(*[(agent.data, agent.position, agent.state) for agent in world.agents], sep='\\n')")
    body = "\n".join(lines)
    functions = [inspect.getsource(each) for name, each in stage.FUNCTIONS.items() if f"{name}(" in body]
    body = "\n".join([*functions, body])
    imports = re.findall(r"^(?:from \w+ )?import (\w+)$", source := inspect.getsource(stage), re.M)
    used = [
        re.search(rf"^.*import {name}$", source, re.M)[0]
        for name in imports
        if re.search(rf"\b{name}[.(]", body)
    ]
    return "\n".join([textwrap.indent(title.strip(), "# "), *used, "", body, ""])


def _when(call):
    return f"frame == {call.frames[0]}" if len(call.frames) == 1 else f"frame in {call.frames}"
