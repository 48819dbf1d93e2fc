"""A heightmap as it was read from the user's file, before a building or a town is set on it."""

from msgspec import Struct

from housewright.model.ground import Rows, interpolated


class Heightmap(Struct, frozen=True):
    """Samples in rows from north to south. The first lies on the north-west corner, and the last on the far one."""

    samples: Rows
    pixel: float  # between two samples, in metres
    scale: float  # metres of height to one unit of a sample
    # The cells of ground that a building in a town has to its north, east, south and west. Steps keep one within.
    margins: tuple[int, int, int, int] | None = None

    @property
    def size(self) -> tuple[float, float]:
        """The width and the depth that it covers, in metres."""
        return (len(self.samples[0]) - 1) * self.pixel, (len(self.samples) - 1) * self.pixel

    def at(self, x: float, y: float) -> float:
        """The height at a point, all in metres. Past the edge, the edge's height goes on."""
        return interpolated(self.samples, x / self.pixel, y / self.pixel) * self.scale
