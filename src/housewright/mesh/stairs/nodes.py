"""A storey's stairs of every form, with their rails and trapdoors, as nodes."""

from collections.abc import Callable, Iterable, Iterator

from housewright.mesh import finishes
from housewright.mesh.carving import Solid, cut
from housewright.mesh.finishes import Finish
from housewright.mesh.scene import Node, Surface, part
from housewright.mesh.stairs.balustrades import round_stairs
from housewright.mesh.stairs.flights import flights_of
from housewright.mesh.stairs.hulls import LEAST_M
from housewright.mesh.stairs.ladders import ladders
from housewright.mesh.stairs.spirals import spiral_rails, spiral_steps
from housewright.mesh.stairs.trapdoors import rebates, sills, trapdoors
from housewright.model.building import Building
from housewright.model.stair import Stair
from housewright.model.storey import Storey

# Cuts a solid to fit, and gives its sides and its top their finishes.
Fitted = Callable[[Solid, Finish, Finish | None], list[Surface]]


def stair_nodes(building: Building, storey: Storey, fitted: Fitted) -> Iterator[Node]:
    """Yields the stairs that go up from a storey, and the rails and the trapdoors on its floor."""
    frames, balusters = round_stairs(building, storey)
    rails = [*fitted(frames, finishes.JOINERY, None), Surface(finishes.JOINERY, balusters)]
    flights = cut(flights_of(building, storey), rebates(building, building.stairs_up(storey.level)))
    sides, tops = (
        (finishes.RUBBLE, finishes.FREESTONE) if storey.below_ground else (finishes.PLASTER, finishes.TREADS)
    )
    steps = fitted(flights, sides, tops) + fitted(sills(building, storey), finishes.FREESTONE, None)
    for stair in building.stairs_at(storey.level):
        if stair.form == "spiral":
            rising = stair.levels[0] == storey.level
            rails += _seen(spiral_rails(building, stair, rising), building, stair)
            steps += _seen(spiral_steps(building, stair), building, stair) if rising else ()
    yield from part(f"rails-{storey.level}", rails)
    yield from part(f"stairs-{storey.level}", steps)
    yield from ladders(building, storey)
    yield from trapdoors(building, storey)


def _seen(surfaces: Iterable[Surface], building: Building, stair: Stair) -> Iterator[Surface]:
    """Some surfaces of a spiral without the faces that lie in either floor, which are hidden or would flicker."""
    for finish, triangles in surfaces:
        heights = (triangles[..., 1] - building.storey(level).elevation for level in stair.levels)
        on_lower, on_upper = ((abs(lot) < LEAST_M).all(axis=1) for lot in heights)
        yield Surface(finish, triangles[~(on_lower | on_upper)])
