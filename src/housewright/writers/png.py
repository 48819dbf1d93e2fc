"""A plan or a map as PNG."""

from io import BytesIO

import resvg_py
from PIL import Image

from housewright.draw.canvas import UNSMOOTHED, Picture
from housewright.model.building import Building
from housewright.model.town import Town
from housewright.writers.letters import fonts_for
from housewright.writers.options import Options
from housewright.writers.pictures import ZOOM, is_battle_map, picture_of
from housewright.writers.pictures import is_for_players as is_for_players

MAX_SIDE_PX = 6000


def write(subject: Building | Town, options: Options) -> bytes:
    picture = picture_of(subject, options)
    if isinstance(subject, Town):
        return render(picture, ZOOM)
    return render(picture, 1) if is_battle_map(options) else render_plan(picture)


def render_plan(picture: Picture) -> bytes:
    return render(picture, min(ZOOM, MAX_SIDE_PX / max(picture.width, picture.height)))


def render(picture: Picture, zoom: float) -> bytes:

    fonts = list(map(str, fonts_for(picture)))
    styles = f".{UNSMOOTHED} {{ shape-rendering: crispEdges }}"
    return resvg_py.svg_to_bytes(
        picture.svg(zoom), skip_system_fonts=True, font_files=fonts, style_sheet=styles, dpi=96
    )


def bitmap(picture: Picture, zoom: float = 1) -> Image.Image:
    return Image.open(BytesIO(render(picture, zoom)))
