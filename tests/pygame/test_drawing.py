import subprocess
import sys

import numpy as np
import pygame
import pytest
import shapely

import trinav
import trinav.pygame as tp

from ..crowd.scenes import room

CAMERAS = [((0, 0), 1), ((80, 60), 2.5), ((-50, -50), 0.5)]
RING = shapely.box(100, 80, 200, 180).difference(shapely.box(130, 110, 170, 150))


class Shot:
    def __init__(self, offset=(0, 0), zoom=1):
        self.surface, self.camera = pygame.Surface((640, 480)), (offset, zoom)

    def at(self, point):
        offset, zoom = self.camera
        return self.surface.get_at(((np.array(point) - offset) * zoom).astype(int).tolist())

    def marks_near(self, point):
        steps = np.array([-1, 0, 1]) / self.camera[1]
        return any(any(self.at((point[0] + x, point[1] + y))[:3]) for x in steps for y in steps)


@pytest.mark.parametrize("camera", CAMERAS)
def test_a_world_is_drawn_with_its_islands_terrain_and_edits(camera):
    marsh = shapely.box(180, 80, 300, 200).difference(shapely.box(240, 120, 280, 160))
    world, shot = room(obstacles=[RING], terrain=[trinav.Terrain(marsh)]), Shot(*camera)
    world.add_obstacle((100, 200, 20, 20))
    world.add_floor((100, 160, 20, 20))
    tp.draw_level(shot.surface, world, *camera, floor="white", wall="blue", terrain="green", obstacle="red")
    expected = {
        "white": [(90, 70), (150, 130), (260, 140), (110, 170)],
        "blue": [(110, 90), (190, 130)],
        "green": [(220, 130)],
        "red": [(110, 210)],
    }
    for color, points in expected.items():
        assert [shot.at(point) for point in points] == [pygame.Color(color)] * len(points)


@pytest.mark.parametrize("camera", CAMERAS)
def test_meshes_grids_and_paths_land_under_the_camera(camera):
    world = room(obstacles=[RING])
    mesh, grid, path = Shot(*camera), Shot(*camera), Shot(*camera)
    tp.draw_mesh(mesh.surface, world.navmesh(10), *camera)
    tp.draw_grid(grid.surface, world.grid(0, 20), *camera)
    tp.draw_path(path.surface, world.find_path((90, 70), (290, 70)), *camera)
    assert (mesh.marks_near((150, 70)), mesh.marks_near((110, 130))) == (True, False)
    assert [grid.marks_near(point) for point in [(110, 90), (250, 90), (240, 90)]] == [True, False, True]
    assert (path.marks_near((200, 70)), path.marks_near((200, 90))) == (True, False)


@pytest.mark.parametrize("camera", CAMERAS)
def test_agents_are_drawn_at_their_size(camera):
    world = room()
    agents = [world.add_agent((120, 100), radius=10), world.add_agent((220, 150), radius=40)]
    one_by_one, together = Shot(*camera), Shot(*camera)
    for agent in agents:
        tp.draw_agent(one_by_one.surface, agent, *camera, color="red")
    tp.draw_agents(together.surface, world, *camera, color="red")
    for shot in (one_by_one, together):
        reds = [
            shot.at(point) == pygame.Color("red")
            for point in [(114, 100), (106, 100), (184, 150), (176, 150)]
        ]
        assert reds == [True, False, True, False]


@pytest.mark.parametrize("camera", [((1e9, -1e9), 1), ((100, 80), 1e9), ((0, 0), 1e-9), ((150, 70), 1e4)])
def test_extreme_cameras_draw_without_error(camera):
    world, surface = room(obstacles=[RING], links=[trinav.Link((20, 20), (380, 280))]), Shot().surface
    agent = world.add_agent((150, 70))
    agent.go_to((150, 250))
    world.update(0)
    for draw, thing in [
        (tp.draw_level, world.level),
        (tp.draw_mesh, world.navmesh()),
        (tp.draw_grid, world.grid()),
        (tp.draw_path, agent.path),
        (tp.draw_path, None),
        (tp.draw_agent, agent),
        (tp.draw_agents, world),
    ]:
        draw(surface, thing, *camera)
    assert pygame.surfarray.array3d(surface).any() == (camera[0] != (1e9, -1e9))


def test_the_wrong_thing_to_draw_is_named():
    for draw in (tp.draw_level, tp.draw_mesh, tp.draw_grid, tp.draw_agent, tp.draw_agents):
        with pytest.raises(TypeError, match=r"must be a trinav\."):
            draw(Shot().surface, "castle.tmx")
    with pytest.raises(TypeError, match="image must be"):
        tp.draw_agents(Shot().surface, room(), image="hero.png")
    with pytest.raises(TypeError, match="path's points must be"):
        tp.draw_path(Shot().surface, 5)
    tp.draw_path(Shot().surface, [(0, 0), (9, 9)], width=10**11)
    with pytest.raises(ValueError, match="zoom"):
        tp.draw_level(Shot().surface, room(), zoom=0)


def test_importing_trinav_does_not_import_pygame():
    code = "import sys, trinav; trinav.World; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
