"""Writes the art and the levels into assets/, or into the folder that is named."""

import sys
from pathlib import Path

from .font import draw_font
from .pixels import save
from .plans import PLANS
from .props import draw_props
from .sprites import draw_sprites
from .tiled import MapWriter, Tiles, save_props


def main(assets: Path) -> None:
    """Draws everything."""
    art = assets / "art"
    art.mkdir(parents=True, exist_ok=True)
    for name, picture in (draw_sprites() | {"font": draw_font()}).items():
        save(picture, art / f"{name}.png")
    props, tiles = draw_props(), Tiles()
    save_props(props, art)
    for name, plan in PLANS.items():
        MapWriter(plan, tiles, props).save(assets / f"{name}.tmx")
    tiles.save(art)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[2] / "assets")
