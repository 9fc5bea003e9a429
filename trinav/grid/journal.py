"""The record of a scene's edits, from which each part of a grid catches up when it is next used."""

from __future__ import annotations

from collections import deque

from ..features import Link
from ..scene.query_filter import PLAIN
from ..scene.scene import Edit, Patch, Scene

# Whoever is further behind than this compares all patches instead.
_MOST_ENTRIES = 1024


class Journal:
    """All the grids of a scene share one, so an edit costs the same however many there are."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        #: How many edits there have been.
        self.count = 0
        #: The key of the patch, or the link, of each of the latest edits.
        self.entries: deque[int | Link] = deque(maxlen=_MOST_ENTRIES)
        #: The scene's patches of all kinds, by key.
        self.patches: dict[int, Patch] = {}
        self.floors: list[Patch] = []
        #: The names that terrain has had which was forbidden by its own cost.
        self.forbidden_names: set[str] = set()
        for patch in [*scene.floors, *scene.terrain, *scene.obstacles]:
            self._add(patch)
        scene.watch(self)

    def edited(self, edit: Edit) -> None:
        self.count += 1
        patch = edit.patch
        if patch is not None:
            self.entries.append(patch.key)
            if self.patches.pop(patch.key, None) is None:
                self._add(patch)
        elif edit.link is not None:
            self.entries.append(edit.link)

    def _add(self, patch: Patch) -> None:
        self.patches[patch.key] = patch
        if patch.kind == PLAIN:
            self.floors.append(patch)
        elif patch.kind > PLAIN:
            name, cost = self.scene.kinds[patch.kind - PLAIN - 1]
            if cost == float("inf"):
                self.forbidden_names.add(name)


def journal_of(scene: Scene) -> Journal:
    """The scene's journal, which lasts as long as any grid does."""
    journal: Journal | None = scene.shared.get(Journal)
    if journal is None:
        journal = scene.shared[Journal] = Journal(scene)
    return journal


class Backlog:
    """What one reader of the journal has yet to take up. A patch that came and went is never seen."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.count = -2 * _MOST_ENTRIES
        self.held: dict[int, Patch] = {}
        #: The answers of `take`. Patches are in the order of their keys. `links` is None if any may have changed.
        self.removed: list[Patch] = []
        self.added: list[Patch] = []
        self.links: list[Link] | None = None

    def take(self) -> bool:
        """Finds what has changed since the last call, and gives whether there was any edit."""
        journal = self.journal
        behind = journal.count - self.count
        if not behind:
            return False
        self.count = journal.count
        if behind > len(journal.entries):
            keys, self.links = list(self.held.keys() ^ journal.patches.keys()), None
        else:
            keys, self.links = [], []
            for back in range(behind, 0, -1):
                entry = journal.entries[len(journal.entries) - back]
                if isinstance(entry, int):
                    keys.append(entry)
                else:
                    self.links.append(entry)
        keys.sort()
        self.removed, self.added = [], []
        for key in keys:
            patch = journal.patches.get(key)
            if patch is None and key in self.held:
                self.removed.append(self.held.pop(key))
            elif patch is not None and key not in self.held:
                self.held[key] = patch
                self.added.append(patch)
        return True
