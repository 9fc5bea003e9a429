"""Every public name is in docs/reference.md as it really is, and explains itself at the prompt and in an editor."""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import trinav
import trinav.pygame

ROOT = Path(__file__).parent.parent
MODULES = [trinav, trinav.metrics, trinav.pygame, trinav.tiled]
_PIECES = re.split(r"^#+ `(.+)`$", (ROOT / "docs/reference.md").read_text(encoding="utf-8"), flags=re.M)
SECTIONS = dict(zip(_PIECES[1::2], _PIECES[2::2], strict=True))
PUBLIC = {name: getattr(module, name) for module in MODULES for name in module.__all__}
CLASSES = [name for name, kind in PUBLIC.items() if inspect.isclass(kind) and not issubclass(kind, Exception)]
HEADINGS = [*CLASSES, "level.objects", "mesh.search(...)"]


@pytest.fixture(scope="module")
def samples():
    """One object for each heading."""
    level = trinav.load_map(ROOT / "assets/vault.tmx")
    world = trinav.World(level, budget_steps=10**6)
    mesh, start = world.navmesh(), level.objects["player"].position
    goal = mesh.nearest((start[0] + 41 / 3, start[1] + 1 / 3))
    path, comparison = mesh.find_path(start, goal), trinav.compare(world, start, goal)
    art = trinav.tiled.load_art(ROOT / "assets/vault.tmx")
    agent = world.add_agent(start)
    agent.go_to(goal)
    ledges = world.ledges(size=(6, 6), speed=60, jumping=trinav.Jumping())
    atlas = trinav.Atlas({"a": level, "b": level})
    gates = atlas.add_link(("a", start), ("b", start)), atlas.add_ramp("a", "b", (*start, 9, 9))
    objects = [
        *(atlas, *gates, gates[0].a, atlas.find_route(("a", start), ("b", goal))),
        *(ledges, ledges.jumping, trinav.Controls(), ledges.find_path(start, start).moves[0]),
        *(world.add_platform((0, 0, 4, 4)), world.add_ladder((0, 0, 4, 4))),
        *(level, level.terrain[0], level.links[0], level.objects[0], level.report),
        *(world, agent, *world.update(5), world.add_obstacle((0, 0, 4, 4)), next(iter(world.doors.values()))),
        *(
            world.add_terrain((0, 0, 4, 4)),
            mesh,
            world.grid(),
            path,
            path.corridor,
            mesh.raycast(start, (-9, -9)),
        ),
        *(world.scheduler, world.scheduler.request(mesh, start, goal), comparison, comparison["exact"]),
        *(trinav.pygame.AgentSprite(agent), art, art.layers[0], art.layers[0].sprites[0]),
    ]
    named = {type(each).__name__: each for each in objects}
    return named | {"level.objects": level.objects, "mesh.search(...)": mesh.search(start, goal)}


def listed(heading):
    """The names in the first column of a section's table, each with what follows it."""
    cells = re.findall(r"^\| (`.*?) \|", SECTIONS[heading], re.M)
    return dict(pair for cell in cells for pair in re.findall(r"`(\w+)(.*?)`", cell))


def members(sample):
    """The public names that trinav gives an object, leaving out what it inherits from other libraries."""
    bases = [base for base in type(sample).__mro__ if not base.__module__.startswith("trinav")]
    own = {*vars(type(sample)), *getattr(type(sample), "__annotations__", ())}
    names = own | set(dir(sample)).difference(*map(dir, bases))
    return {name for name in names if not name.startswith("_")}


def assert_same_signature(written, function):
    """`...` stands for any default."""
    said = inspect.signature(eval(f"lambda {written[1:-1]}: 0")).parameters.values()
    real = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    assert [(each.name, each.kind) for each in said] == [(each.name, each.kind) for each in real], function
    assert all(a.default in (..., b.default) for a, b in zip(said, real, strict=True)), function


def assert_described(heading, owner, names):
    rows = listed(heading)
    assert set(rows) == set(names)
    for name, written in rows.items():
        if written:
            assert_same_signature(written, getattr(owner, name))


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_the_reference_has_each_name_of_a_module(module):
    assert_described(module.__name__, module, module.__all__)


@pytest.mark.parametrize("heading", HEADINGS)
def test_the_reference_has_each_member_of_a_class(samples, heading):
    sample = samples[heading]
    assert_described(heading, sample, members(sample))
    constructor = re.match(rf"\s*`{re.escape(heading)}(\(.*?\))`", SECTIONS[heading])
    # A compiled class tells no signature.
    if constructor and inspect.isfunction(type(sample).__init__):
        assert_same_signature(constructor[1], type(sample).__init__)


def test_each_public_module_class_function_and_property_has_a_docstring():
    things = {module.__name__: module for module in MODULES} | PUBLIC
    for heading in CLASSES:
        own = vars(PUBLIC[heading])
        things |= {f"{heading}.{name}": own[name] for name in own if not name.startswith("_")}
    kinds = (inspect.ismodule, inspect.isclass, inspect.isroutine, lambda thing: isinstance(thing, property))
    bare = [
        name for name, thing in things.items() if not thing.__doc__ and any(fits(thing) for fits in kinds)
    ]
    assert not bare


@pytest.mark.parametrize("heading", HEADINGS)
def test_a_repr_is_short_and_tells_more_than_an_address(samples, heading):
    text = repr(samples[heading])
    assert " at 0x" not in text
    assert max(map(len, text.splitlines())) < 400


SCRIPT = """
import trinav

level = trinav.load_map("castle.tmx")
world = trinav.World(level)
reveal_type(level.objects["player"].position)
reveal_type(world.navmesh(6).find_path((0, 0), (1, 1)))
reveal_type(world.grid().cell_size)
reveal_type(world.update(0.1)[0].agent.speed)
world.grid().find_path((0, 0), (1, 1), smoth=True)
"""


@pytest.mark.heavy
def test_a_type_checker_sees_into_the_compiled_modules(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "game.py").write_text(SCRIPT)
    command = [sys.executable, "-m", "mypy", str(tmp_path / "game.py")]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    revealed = re.findall(r'Revealed type is "(.*)"', done.stdout.replace("builtins.", ""))
    assert revealed == ["tuple[float, float]", "trinav.path.Path | None", "float", "float"]
    (error,) = re.findall(r"error: (.*)", done.stdout)
    assert "smoth" in error
