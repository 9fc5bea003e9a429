"""Report: what a map's layers were taken to mean, and why, so that a wrong guess can be seen."""

from __future__ import annotations

import textwrap
from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias

Role: TypeAlias = Literal[
    "blocks", "floor", "terrain", "door", "link", "ramp", "platform", "ladder", "hazard"
]

_HEADINGS = {
    "floor": "Floor",
    "blocks": "Blocking",
    "platform": "One-way platforms",
    "ladder": "Ladders",
    "hazard": "Hazards",
    "terrain": "Terrain",
    "door": "Doors",
    "link": "Links",
    "ramp": "Ramps and stairs",
}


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
    #: The names of the tile and object layers that have content, of which nothing blocks or is stood on or climbed.
    open_layers: tuple[str, ...] = ()
    #: The message of each `MapWarning`, without the file's name.
    warnings: tuple[str, ...] = ()
    #: The path of the Tiled project that gave the classes and enums. None if there is none, or the map needs none.
    project: str | None = None
    #: The map's storeys from the lowest up, and the one that was loaded. Most maps have none.
    storeys: tuple[str, ...] = ()
    storey: str | None = None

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
            **({"storeys": list(self.storeys), "storey": self.storey} if self.storeys else {}),
        }

    def __repr__(self) -> str:
        storeys = [f"{name} (this one)" if name == self.storey else name for name in self.storeys]
        sections = {"Storeys, from the lowest": textwrap.wrap(", ".join(storeys), 100)} | {
            heading: [str(finding) for finding in self.findings if finding.role == role]
            for role, heading in _HEADINGS.items()
        }
        sections["Blocking"] = sections["Blocking"] or ["no layer"]
        sections["Layers that block nothing"] = textwrap.wrap(", ".join(self.open_layers), 100)
        sections["Project"] = [self.project] if self.project else []
        sections["Notes"] = list(self.notes)
        sections["Warnings"] = list(self.warnings)
        return "\n".join("\n  ".join([f"{heading}:", *lines]) for heading, lines in sections.items() if lines)
