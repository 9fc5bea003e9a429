import pygame
import pytest
import shapely

import trinav.pygame as tp

from .test_drawing import CAMERAS, RING, Shot


@pytest.mark.parametrize("camera", CAMERAS)
def test_a_translucent_shape_is_blended_once_and_leaves_its_holes_alone(camera):
    shot = Shot(*camera)
    shot.surface.fill((0, 0, 200))
    island, line = shapely.box(140, 120, 160, 140), shapely.LineString([(210, 90), (230, 90)])
    tp.draw_shape(
        shot.surface, shapely.GeometryCollection([island, RING, line]), *camera, color=(200, 0, 0, 128)
    )
    for point in [(110, 90), (150, 130), (195, 175)]:
        assert tuple(shot.at(point))[:3] == pytest.approx((100, 0, 100), abs=2)
    for point in [(135, 115), (90, 70), (220, 90), (205, 130)]:
        assert tuple(shot.at(point))[:3] == (0, 0, 200)


@pytest.mark.parametrize("camera", CAMERAS)
@pytest.mark.parametrize(
    "shape", [(100, 80, 50, 50), (100, 80, 1e9, 1e9), [(100, 80), (400, 80), (100, 400)]]
)
def test_any_shape_lands_under_the_camera(camera, shape):
    shot = Shot(*camera)
    tp.draw_shape(shot.surface, shape, *camera, color="red")
    assert [shot.at(point) for point in [(104, 84), (96, 84), (104, 76)]] == [
        pygame.Color(name) for name in ("red", "black", "black")
    ]


def test_nothing_is_drawn_for_what_is_empty_or_out_of_view():
    shot = Shot()
    around = shapely.box(-1e4, -1e4, 1e4, 1e4).difference(shapely.box(-9, -9, 700, 500))
    for shape in (shapely.Polygon(), shapely.box(700, 0, 800, 50), shapely.Point(5, 5), around):
        tp.draw_shape(shot.surface, shape, color="red")
    assert not pygame.surfarray.array3d(shot.surface).any()
    with pytest.raises(TypeError, match="shape must be"):
        tp.draw_shape(shot.surface, None)
