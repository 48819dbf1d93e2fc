"""The plan or the battle map as a PDF, with vector lines and text that can be searched."""

from msgspec.structs import replace

from housewright.draw.canvas import Picture
from housewright.model.building import Building
from housewright.writers.options import Options
from housewright.writers.pictures import is_battle_map, note, picture_of


def write(building: Building, options: Options) -> bytes:
    if options.paper and options.style is None:
        options = replace(options, style="battlemap")
    if not is_battle_map(options) and options.view != "gm":
        if options.paper:
            note("paper has no effect on a plan. It is for --style battlemap.")
        return render(picture_of(building, options))
    from housewright.writers.pdf.booklet import booklet

    return booklet(building, options)


def render(picture: Picture) -> bytes:
    from housewright.writers.pdf.binder import POINTS_PER_PX, Binder

    binder = Binder()
    binder.page(picture, POINTS_PER_PX)
    return binder.finished()
