"""A plan or a map as a PDF, with vector lines and text that can be searched."""

from msgspec.structs import replace

from housewright.draw.canvas import Picture
from housewright.errors import warn
from housewright.model.building import Building
from housewright.model.town import Town
from housewright.writers import pictures
from housewright.writers.options import Options
from housewright.writers.pdf.binder import POINTS_PER_PX, Binder
from housewright.writers.pictures import is_battle_map, picture_of


def is_for_players(building: Building, options: Options) -> bool:
    return pictures.is_for_players(building, _styled(options))


def _styled(options: Options) -> Options:
    """The options, with the style that a size of paper implies."""
    return replace(options, style="battlemap") if options.paper and options.style is None else options


def write(subject: Building | Town, options: Options) -> bytes:
    if isinstance(subject, Town):
        return render(picture_of(subject, options))
    options = _styled(options)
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
