"""A PDF for the table: the map on one page or tiled across many, and then the game master's key."""

from housewright.draw.battlemap.frame import frame_of
from housewright.draw.battlemap.key import MapKey
from housewright.draw.battlemap.key_pages import key_pages
from housewright.draw.battlemap.printing import INCH, PAPERS, Tiling, guide
from housewright.draw.battlemap.sheet import Atlas, MapSettings, battle_map, square_of
from housewright.draw.typeface import Typeface
from housewright.draw.wording import building_name
from housewright.errors import HousewrightError, warn
from housewright.model.building import Building
from housewright.solids.boxes import Box
from housewright.writers.options import Options
from housewright.writers.pdf.binder import POINTS_PER_PX, Binder
from housewright.writers.pictures import is_battle_map, picture_of, settings_of

MAX_PAGE_POINTS = 200 * INCH  # the longest side that readers show
MAX_TILES = 500


def booklet(building: Building, options: Options) -> bytes:
    binder, paper = Binder(), PAPERS[options.paper or "a4"]
    if is_battle_map(options):
        if options.pixels is not None:
            warn("pixels has no effect on a PDF, in which a square is one inch.")
        settings = settings_of(building, options)._replace(pixels=None)
        keyed = settings.secrets
        if options.paper:
            _tile(binder, building, options.storey, settings, paper)
        else:
            picture = battle_map(building, options.storey, settings)
            square = square_of(building, options.storey, None)
            binder.page(picture, min(INCH / square, MAX_PAGE_POINTS / max(picture.width, picture.height)))
    else:
        keyed = True
        binder.page(picture_of(building, options), POINTS_PER_PX)
    if keyed:
        title = building_name(building)
        sections = MapKey(building).sections(options.storey, bool(options.solution))
        for page in key_pages(sections, title, Typeface.of(options.font), paper):
            binder.page(page)
    return binder.finished(at_actual_size=bool(options.paper) and is_battle_map(options))


def _tile(
    binder: Binder, building: Building, level: int | None, settings: MapSettings, paper: tuple[float, float]
) -> None:
    storeys = building.picked(level)
    frame = frame_of(building)
    tilings = [Tiling.of(storey, frame, paper) for storey in storeys]
    if (count := sum(len(tiling.tiles) for tiling in tilings)) > MAX_TILES:
        raise HousewrightError(
            f"The map would take {count:,} pages, and the limit is {MAX_TILES}. "
            "Print one --storey at a time, or build with a larger --cell."
        )

    atlas = Atlas(building, settings)
    picture, panels = guide(tilings, atlas.typeface, paper)
    front = binder.page(picture)
    for tiling, panel in zip(tilings, panels, strict=True):
        form = binder.form(atlas.map_of(tiling.storey), INCH / atlas.pixels)
        binder.underlay(front, form, frame, tiling.whole, panel)
        for place, (_, rect, (x, y)) in tiling.tiles.items():
            page = binder.page(tiling.margins(place, atlas.typeface))
            binder.underlay(page, form, frame, rect, Box(x, y, x + rect.w, y + rect.h))
