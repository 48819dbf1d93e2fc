"""The plan or the battle map as PNG."""

from housewright.draw.canvas import UNSMOOTHED, Picture
from housewright.model.building import Building
from housewright.writers.letters import fonts_for
from housewright.writers.options import Options
from housewright.writers.pictures import is_battle_map, picture_of

ZOOM = 1.5  # pixels to one of the SVG's, so that fine lines stay sharp
MAX_SIDE_PX = 6000


def write(building: Building, options: Options) -> bytes:
    picture = picture_of(building, options)
    return render(picture, 1) if is_battle_map(options) else render_plan(picture)


def render_plan(picture: Picture) -> bytes:
    return render(picture, min(ZOOM, MAX_SIDE_PX / max(picture.width, picture.height)))


def render(picture: Picture, zoom: float) -> bytes:
    import resvg_py

    fonts = list(map(str, fonts_for(picture)))
    styles = f".{UNSMOOTHED} {{ shape-rendering: crispEdges }}"
    return resvg_py.svg_to_bytes(
        picture.svg(zoom), skip_system_fonts=True, font_files=fonts, style_sheet=styles, dpi=96
    )
