"""Rows for an atlas of two copies of the site's map, which are joined by a link."""

from collections.abc import Iterator

import trinav

from .site import RADIUS, Row, Site, once, using


def _atlas(site: Site, agents: int = 0) -> trinav.Atlas:
    atlas = trinav.Atlas({"here": site.level, "there": site.level}, radii=[RADIUS])
    door = site.mesh.nearest(site.starts[0])
    atlas.add_link(("here", door), ("there", door))
    for start, goal in site.pairs[:agents]:
        atlas["here"].add_agent(start, RADIUS, 60).go_to(("there", goal))
    return atlas


def rows() -> Iterator[Row]:
    """Its own calls. Those of its maps are a world's."""

    def peopled(site: Site) -> trinav.Atlas:
        return _atlas(site, 100)

    yield once("load_atlas, of one map", lambda s: trinav.load_atlas([s.file]))
    yield once("Atlas", _atlas)
    yield using(
        "Atlas.add, Atlas.remove",
        _atlas,
        lambda it, a, b: (it.add("new", it["here"].level), it.remove("new")),
    )
    yield using(
        "Atlas.add_link, AtlasLink.remove",
        _atlas,
        lambda it, a, b: it.add_link(("here", a), ("there", b)).remove(),
    )
    yield using(
        "Atlas.add_ramp, Ramp.remove",
        _atlas,
        lambda it, a, b: it.add_ramp("here", "there", (a[0] - 16, a[1] - 16, 32, 32)).remove(),
    )
    yield using("Atlas.find_route", _atlas, lambda it, a, b: it.find_route(("here", a), ("there", b), RADIUS))
    yield using("Atlas.find", _atlas, lambda it, a, b: it.find("link 1"))
    yield using("Atlas.update, 100 cross", peopled, lambda it, a, b: it.update(1 / 60))
    yield using(
        "Atlas.move_group, 100, and a frame",
        peopled,
        lambda it, a, b: (it.move_group(it.agents, ("there", a)), it.update(1 / 60)),
    )
    yield using("Atlas.save, 100 agents", peopled, lambda it, a, b: it.save())
    yield using(
        "Atlas.load, with the save",
        peopled,
        lambda it, a, b: trinav.Atlas.load({name: it[name].level for name in it}, it.save()),
    )
