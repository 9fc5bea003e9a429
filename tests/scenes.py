"""A scene that takes shapes as users give them, for tests of meshes and grids that need no world."""

from trinav.scene import scene


class Scene(scene.Scene):
    def add_obstacle(self, shape, *arguments, **options):
        return super().add_obstacle(self.reader.read(shape, "shape"), *arguments, **options)

    def add_floor(self, shape):
        super().add_floor(self.reader.read(shape, "shape"))


def steps_of(mesh, pairs):
    """The steps that the searches between those pairs of points take in all."""
    return sum(mesh.search(*pair).advance(10**9) for pair in pairs)
