"""What users stored with a released version opens, whole."""

import pickle

import trinav

from .processes import ROOT


def test_a_level_that_was_pickled_by_0_1_0_opens_and_plays():
    stored = pickle.loads((ROOT / "tests/vault-0.1.0.pickle").read_bytes())
    fresh = trinav.load_map(ROOT / "assets/vault.tmx")
    assert [name for name in dir(fresh) if not hasattr(stored, name)] == []
    assert stored.walkable.equals(fresh.walkable)
    for part in "terrain", "links", "doors", "objects", "bounds", "tile_size", "properties":
        assert repr(getattr(stored, part)) == repr(getattr(fresh, part))
    assert stored.report.blocking
    assert stored.report.open_layers == ()
    start, goal = (stored.objects[index].position for index in (0, -1))
    paths = [trinav.World(level).find_path(start, goal, 6, partial=True) for level in (stored, fresh)]
    assert paths[0].points == paths[1].points
