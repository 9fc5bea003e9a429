"""Report: what a map's layers were taken to mean, and why, so that a wrong guess can be seen."""

from __future__ import annotations

import textwrap
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias

Role: TypeAlias = Literal["blocks", "floor", "terrain", "door", "link"]

_HEADINGS = {"floor": "Floor", "blocks": "Blocking", "terrain": "Terrain", "door": "Doors", "link": "Links"}


@dataclass(frozen=True)
class Finding:
    """Some cells or objects of one layer, which all have the same role for the same reason."""

    role: Role
    layer: str
    count: int
    unit: Literal["cell", "object"]
    reason: str

    def __str__(self) -> str:
        return f"layer {self.layer}: {self.count} {self.unit}{'' if self.count == 1 else 's'}, {self.reason}"


@dataclass(frozen=True, repr=False)
class Report:
    """What `load_map` found. Print it, or read its members."""

    findings: tuple[Finding, ...] = ()
    #: What looked like a wall, terrain, a door or a link but was not taken as one, and why.
    notes: tuple[str, ...] = ()
    #: The names of the tile and object layers that have content and block nothing.
    open_layers: tuple[str, ...] = ()
    #: The message of each `MapWarning`, without the file's name.
    warnings: tuple[str, ...] = ()
    #: The path of the Tiled project that gave the classes and enums. None if there is none, or the map needs none.
    project: str | None = None

    @property
    def blocking(self) -> tuple[Finding, ...]:
        """The findings that say what blocks."""
        return tuple(finding for finding in self.findings if finding.role == "blocks")

    def as_dict(self) -> dict[str, Any]:
        """The report as plain lists and dicts, ready for `json.dumps`."""
        return {
            "findings": [asdict(finding) for finding in self.findings],
            "notes": list(self.notes),
            "open_layers": list(self.open_layers),
            "warnings": list(self.warnings),
            **({"project": self.project} if self.project else {}),
        }

    def __repr__(self) -> str:
        sections = {
            heading: [str(finding) for finding in self.findings if finding.role == role]
            for role, heading in _HEADINGS.items()
        }
        sections["Blocking"] = sections["Blocking"] or ["no layer"]
        sections["Layers that block nothing"] = textwrap.wrap(", ".join(self.open_layers), 100)
        sections["Project"] = [self.project] if self.project else []
        sections["Notes"] = list(self.notes)
        sections["Warnings"] = list(self.warnings)
        return "\n".join("\n  ".join([f"{heading}:", *lines]) for heading, lines in sections.items() if lines)
