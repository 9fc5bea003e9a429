import pytest

from ..small_maps import thing, write_map

TWO_ROOMS = """
###########
#....#....#
#....#....#
#.........#
#....#....#
###########
"""
SEALED = TWO_ROOMS.replace("#.........#", "#....#....#")


def test_it_says_what_blocks_and_why_and_how_large_the_mesh_is(trinav_command, tmp_path):
    file = write_map(tmp_path / "box.tmx", "#### #..# ####")
    result = trinav_command("check", file)
    assert result.code == 0
    assert "layer Collision: 10 cells, by its name" in result.out
    assert "2 triangles, 4 vertices" in result.out
    data = trinav_command("--json", "check", file).data
    assert (data["walkable_area"], data["triangles"], data["findings"][0]["count"]) == (512, 2, 10)


def test_it_lists_islands_and_the_objects_on_the_wrong_one(trinav_command, tmp_path):
    things = [thing("player", 30, 30), thing("near", 60, 60), thing("far", 130, 30)]
    result = trinav_command("check", write_map(tmp_path / "m.tmx", SEALED, *things), "--json")
    assert result.code == 1
    assert [island["area"] for island in result.data["islands"]] == [64 * 64] * 2
    assert [lost["name"] for lost in result.data["unreachable"]] == ["far"]
    other_side = trinav_command("check", tmp_path / "m.tmx", "--from", "far", "--json")
    assert [lost["name"] for lost in other_side.data["unreachable"]] == ["player", "near"]


@pytest.mark.parametrize(("radius", "gaps", "lost"), [(8, 0, 0), (8.5, 1, 1)])
def test_a_gap_is_reported_just_when_the_body_does_not_fit(trinav_command, tmp_path, radius, gaps, lost):
    file = write_map(tmp_path / "m.tmx", TWO_ROOMS, thing("player", 30, 30), thing("far", 130, 30))
    data = trinav_command("check", file, "--radius", radius, "--json").data
    assert [(gap["width"], gap["position"][1]) for gap in data["gaps"]] == [(16, 56)] * gaps
    assert len(data["unreachable"]) == lost


def test_objects_in_walls_are_lost_but_walls_and_corners_are_not(trinav_command, tmp_path):
    things = [
        thing("key", 88, 24),
        thing("kite", -50, 0),
        thing("wall", 100, 20, size=(10, 10)),
        thing("cobweb", 16, 16),
        thing("mat", 70, 20, size=(25, 8)),
    ]
    data = trinav_command(
        "check", write_map(tmp_path / "m.tmx", TWO_ROOMS, *things), "--radius", 6, "--json"
    ).data
    assert {lost["name"]: lost["reason"] for lost in data["unreachable"]} == {
        "key": "inside a wall",
        "kite": "off the map",
    }


def test_an_object_down_a_narrow_nook_is_lost(trinav_command, tmp_path):
    file = write_map(
        tmp_path / "m.tmx", "######## #...#### #......# #...#### ########", thing("coin", 104, 40)
    )
    data = trinav_command("check", file, "--radius", 10, "--json").data
    assert ([lost["name"] for lost in data["unreachable"]], data["gaps"]) == (["coin"], [])


def test_a_radius_that_fits_nowhere_is_a_problem(trinav_command, tmp_path):
    result = trinav_command("check", write_map(tmp_path / "m.tmx", TWO_ROOMS), "--radius", 500)
    assert result.code == 1
    assert "fits nowhere" in result.out


@pytest.mark.parametrize("name", ["gallery", "garden", "vault", "sandbox"])
def test_the_thief_can_reach_all_of_the_demos_objects(trinav_command, name):
    assert trinav_command("check", f"assets/{name}.tmx", "--radius", 5).code == 0


def test_it_shows_the_open_layers_and_warns_until_they_are_named(trinav_command):
    file = "tests/tiled/intent/unmarked_trees.tmx"
    result = trinav_command("check", file)
    assert (result.code, result.err.count("\n")) == (0, 1)
    assert "Layers that block nothing:\n  Ground, Trees\n" in result.out
    assert all(words in result.err for words in ("warning", "Trees", "--block NAME", "--ignore NAME"))
    for option, area, open_layers in [("--block", 512, ["Ground"]), ("--ignore", 768, ["Ground", "Trees"])]:
        result = trinav_command("check", file, option, "Trees", "--json")
        assert (result.err, result.data["walkable_area"], result.data["open_layers"]) == (
            "",
            area,
            open_layers,
        )
    result = trinav_command("check", file, "--block", "Hedge")
    assert (result.code, "Ground, Collision, Trees" in result.err) == (2, True)
