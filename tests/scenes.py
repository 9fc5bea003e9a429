"""A scene that takes shapes as users give them, for tests of meshes and grids that need no world."""

from trinav.scene import scene


class Scene(scene.Scene):
    def add_obstacle(self, shape, *arguments, **options):
        return super().add_obstacle(self.reader.read(shape, "shape"), *arguments, **options)

    def add_floor(self, shape):
        super().add_floor(self.reader.read(shape, "shape"))
