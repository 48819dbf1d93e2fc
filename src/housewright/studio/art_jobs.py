"""The slow work of the studio's Art view, which is done in other processes."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from housewright.art.mondrian import compose
from housewright.art.rectangles import Patchwork, patch, scatter
from housewright.art.settings import Mondrian, Rectangles, read_art
from housewright.draw.art.patchwork import board_on_picture
from housewright.errors import HousewrightError, counted, suggestion
from housewright.model.geometry import Cell
from housewright.studio.file_cache import File
from housewright.studio.limits import MAX_ART_SIDE_CELLS
from housewright.studio.order import Values
from housewright.writers import art

Kind = Mondrian | Rectangles
KINDS: dict[str, type[Kind]] = {"mondrian": Mondrian, "rectangles": Rectangles}


class Artwork(NamedTuple):
    kind: str
    work: art.Work
    svg: str
    caption: str
    board: dict[str, object] | None = None  # where the cells are, of one that can be clicked
    flips: frozenset[Cell] = frozenset()  # the cells that differ from what the seed gives

    @property
    def by_hand(self) -> dict[Cell, bool]:
        """For each cell that the user has flipped, whether it is now free."""
        if not isinstance(self.work, Patchwork):
            return {}
        height, width = self.work.free.shape
        return {(x, y): bool(self.work.free[y, x]) for x, y in self.flips if x < width and y < height}


def flips_in(text: str) -> set[Cell]:
    """The cells that were clicked, from their text in the page's address, such as 3.4-10.2."""
    try:
        return {(int(x), int(y)) for x, y in (cell.split(".") for cell in text.split("-") if cell)}
    except ValueError:
        raise HousewrightError("The flipped cells in the address are damaged. Roll the seed.") from None


def flipped(cells: Iterable[Cell]) -> str:
    """The cells as text for the page's address, which `flips_in` reads back."""
    return "-".join(f"{x}.{y}" for x, y in sorted(cells))


def make(values: Values, by_hand: Mapping[Cell, bool]) -> Artwork:
    """The artwork for some settings. A flipped cell in `by_hand` stays free or blocked, whatever the seed now gives."""
    typed = dict(values)
    kind, flips = typed.pop("kind", "mondrian"), flips_in(typed.pop("flipped", ""))
    if kind not in KINDS:
        raise HousewrightError(f"There is no such kind of art. {suggestion(kind, KINDS)}")
    settings = read_art(KINDS[kind], typed)
    if max(settings.grid) > MAX_ART_SIDE_CELLS:
        raise HousewrightError(
            f"The studio takes a size of {MAX_ART_SIDE_CELLS} a side. The command takes more."
        )
    if isinstance(settings, Mondrian):
        composition = compose(settings)
        rooms = counted(len(composition.floors), "room")
        return Artwork(kind, composition, art.picture_of(composition).svg(), rooms)
    free, (width, height) = scatter(settings), settings.grid
    for x, y in [(x, y) for x, y in flips if x < width and y < height]:
        if by_hand.get((x, y)) == free[y, x]:
            flips.remove((x, y))
        else:
            free[y, x] ^= True
    work = patch(settings, free)
    size, box = board_on_picture(work)
    counts = f"{counted(len(work.tiles), 'rectangle')}, {counted(int((~free).sum()), 'obstacle')}"
    board = {"size": size, "box": tuple(box), "grid": settings.grid}
    caption = f"{counts}. Click a cell to change it."
    return Artwork(kind, work, art.picture_of(work).svg(), caption, dict(board), frozenset(flips))


def film(work: art.Work) -> str:
    return art.film_of(work).svg()


def download(work: art.Work, name: str, animate: bool) -> File:
    return File(name, art.render(work, Path(name), animate))
