"""A plan or a map as a PDF, with vector lines and text that can be searched."""

from msgspec.structs import replace

from housewright.draw.canvas import Picture
from housewright.errors import warn
from housewright.model.building import Building
from housewright.model.town import Town
from housewright.writers.options import Options
from housewright.writers.pdf.binder import POINTS_PER_PX, Binder
from housewright.writers.pictures import is_battle_map, picture_of


def write(subject: Building | Town, options: Options) -> bytes:
    if isinstance(subject, Town):
        return render(picture_of(subject, options))
    if options.paper and options.style is None:
        options = replace(options, style="battlemap")
    if not is_battle_map(options) and options.view != "gm":
        if options.paper:
            warn("paper has no effect on a plan. It is for --style battlemap.")
        return render(picture_of(subject, options))
    from housewright.writers.pdf.booklet import booklet

    return booklet(subject, options)


def render(picture: Picture) -> bytes:

    binder = Binder()
    binder.page(picture, POINTS_PER_PX)
    return binder.finished()
