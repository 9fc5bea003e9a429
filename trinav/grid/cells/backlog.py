"""Backlog: the edits that one part of a grid has yet to take up. It does no work until it is asked."""

from __future__ import annotations

from ...scene.scene import Patch, Scene


class Backlog:
    """A patch that came and went between two calls is never seen."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.version = -1
        #: The patches that were in the scene at that version, by key.
        self.held: dict[int, Patch] = {}
        #: The answers of `take`. Those added are in the order of their keys.
        self.removed: list[Patch] = []
        self.added: list[Patch] = []

    def take(self) -> bool:
        """Finds what has changed since the last call, and gives whether there was any edit."""
        scene = self.scene
        if self.version == scene.version:
            return False
        patches = None if self.version < 0 else scene.patches_since(self.version)
        if patches is None:
            patches = [*self.held.values(), *scene.floors, *scene.terrain, *scene.obstacles]
        self.version = scene.version
        self.removed = []
        added = {}
        for patch in patches:
            if not scene.has(patch):
                if self.held.pop(patch.key, None) is not None:
                    self.removed.append(patch)
            elif patch.key not in self.held:
                self.held[patch.key] = added[patch.key] = patch
        self.added = [added[key] for key in sorted(added)]
        return True
