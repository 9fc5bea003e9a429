"""A subclass that forgets to call `super().__init__` gets an error from every method, and no crash."""

import inspect

import pytest

import trinav

P = (1, 1)
ARGUMENTS = {
    "find_path": (P, P),
    "find_paths": ([P], P),
    "find_nearest": (P, [P]),
    "search": (P, P),
    "raycast": (P, P),
    "slide": (P, P),
    "would_block": ((1, 1, 2, 2), P, P),
    "improve": (5,),
    "reachable": (P, 5),
    "distances": ([P],),
    "random_point": (),
    "__repr__": (),
}
NAMES = [
    (kind, name)
    for kind in (trinav.NavMesh, trinav.Grid)
    for name in [*(name for name in vars(kind) if not name.startswith("_")), "__repr__"]
    if f"{kind.__name__}.{name}"
    not in ("NavMesh.level", "NavMesh.radius", "Grid.improve")  # these read nothing
]


@pytest.mark.skipif(not trinav.COMPILED, reason="interpreted, a missing field raises AttributeError")
@pytest.mark.parametrize(("kind", "name"), NAMES)
def test_an_unbuilt_mesh_or_grid_names_the_cause(kind, name):
    class Forgetful(kind):
        def __init__(self):
            pass

    def use():
        found = getattr(Forgetful(), name)
        return found(*ARGUMENTS.get(name, (P,))) if inspect.isroutine(found) else found

    with pytest.raises(TypeError, match=r"must call super\(\).__init__"):
        use()
