"""A cover as SVG or PNG."""

from housewright.draw.maps.cover import cover_sheet
from housewright.errors import counted
from housewright.writers import png
from housewright.writers.covers.covered import CoveredMap, Options


def write(covered: CoveredMap, options: Options) -> bytes:
    rects, (width, height) = covered.array_rects(), covered.map.size
    how = "the fewest possible" if covered.is_fewest else "the fewest found"
    if covered.cover.positions:
        how = "the scanner’s best"
    if covered.max_size:
        how += " within {} × {}".format(*covered.max_size)
    caption = f"{counted(len(rects), 'rectangle')}, {how} · {covered.side} cells of {width} × {height}"
    picture = cover_sheet(covered.map, rects, covered.kinds(), caption, options.font)
    return png.render(picture, 1) if options.file.suffix.lower() == ".png" else picture.svg().encode()
