"""Tiled maps drawn in letters, for the tests of the demo and the command."""

from xml.sax.saxutils import quoteattr


def thing(name, x, y, kind="", size=None, **properties):
    """An object: a point, or a rectangle of `size`."""
    extent = f' width="{size[0]}" height="{size[1]}"' if size else ""
    listed = "".join(f'<property name="{key}" value="{value}"/>' for key, value in properties.items())
    return (
        f'name={quoteattr(name)} type="{kind}" x="{x}" y="{y}"{extent}>'
        f"<properties>{listed}</properties>{'' if size else '<point/>'}"
    )


def write_map(file, rows, *things, layer="Collision"):
    """A map of 16 px cells, with a wall for each `#`. Its image does not exist."""
    rows = rows.split()
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    cells = ",".join("1" if letter == "#" else "0" for row in rows for letter in row)
    objects = "".join(f'<object id="{number}" {text}</object>' for number, text in enumerate(things, 1))
    file.write_text(
        f'<map version="1.8" orientation="orthogonal" {size} tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">'
        '<image source="wall.png" width="16" height="16"/></tileset>'
        f'<layer id="1" name="{layer}" {size}><data encoding="csv">{cells}</data></layer>'
        f'<objectgroup id="2" name="Things">{objects}</objectgroup></map>',
        encoding="utf-8",
    )
    return file
