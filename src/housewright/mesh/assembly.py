"""Puts a building together, storey by storey."""

from collections.abc import Iterator
from typing import NamedTuple

from housewright.mesh import balustrades, finishes, floors, gardens, ground, modules, pediments, stairs, walls
from housewright.mesh.carving import Solid, block, cut, united
from housewright.mesh.columns import Mason, entablatures
from housewright.mesh.doors import Joiner
from housewright.mesh.finishes import Finish
from housewright.mesh.outlines import Outlines
from housewright.mesh.parapets import parapets
from housewright.mesh.scene import Node, Surface, finished, part
from housewright.model.building import Building, Storey
from housewright.solids.gardens import is_pool
from housewright.solids.walls import Aperture, Box

FURNITURE_HEIGHT_M = 0.75


class Shell(NamedTuple):
    """What a storey is made of, before anything is fitted in it."""

    outlines: Outlines
    apertures: list[Aperture]
    walls: Solid
    deck: Solid


def assemble(building: Building, level: int | None = None) -> list[Node]:
    """A node for each storey, or for just one, and a node for the ground if the ground storey is there."""
    wanted = building.storeys if level is None else (building.storey(level),)
    shells = _shells(building)
    fittings = _fittings(building, shells)
    joiner = Joiner(building)
    nodes: list[Node] = []
    for shell, fitted in zip(shells, fittings, strict=True):
        outlines, storey = shell.outlines, shell.outlines.storey
        if not any(storey is other for other in wanted):
            continue
        parts = [
            *floors.floor(building, outlines, edged=storey.level != 0),
            *walls.walls(building, outlines, shell.walls),
            *walls.panes(building, storey, shell.apertures),
            *modules.models(building, storey),
            *fitted,
            *joiner.doors(storey, shell.apertures),
            *part(f"roof-{storey.level}", finished(shell.deck, finishes.DRESSED_STONE, finishes.ROOFING)),
        ]
        if storey.level == 0:
            parts += ground.footing(building, outlines, shell.apertures)
            nodes += ground.apron(building, outlines)
        extras: dict[str, str | float] = {"level": storey.level, "elevation": storey.elevation}
        nodes.append(Node(f"storey-{storey.level}", children=tuple(parts), extras=extras))
    return nodes


def _shells(building: Building) -> list[Shell]:
    """From the bottom up."""
    shells: list[Shell] = []
    for storey in sorted(building.storeys, key=lambda storey: storey.level):
        outlines = Outlines.of(building, storey, shells[-1].outlines if shells else None)
        holes = walls.real_apertures(building, storey)
        deck = floors.deck(outlines, shells[-1].outlines) if shells else []
        pierced = cut(walls.pierced_walls(building, outlines, holes), modules.hollows(building, storey))
        shells.append(Shell(outlines, holes, pierced, deck))
    return shells


def _fittings(building: Building, shells: list[Shell]) -> Iterator[list[Node]]:
    """All else that each storey has, each part cut to fit whatever stands there before it."""
    standing = [piece for shell in shells for piece in (*shell.walls, *shell.deck)]
    mason = Mason(building)
    for shell in shells:
        standing += floors.slab(shell.outlines, shell.outlines.footprint)

    def fitted(solid: Solid, finish: Finish, top: Finish | None = None) -> list[Surface]:
        solid = cut(solid, standing)
        standing.extend(solid)
        return finished(solid, finish, top)

    for shell in shells:
        storey = shell.outlines.storey
        frames, balusters = balustrades.balustrades(building, storey)
        rails = [*fitted(frames, finishes.JOINERY), Surface(finishes.JOINERY, balusters)]
        flights = fitted(stairs.flights(building, storey), finishes.PLASTER, top=finishes.TREADS)
        gables, pools = pediments.gables(building, storey), gardens.pools(building, storey)
        columns = list(mason.columns(storey, standing))
        standing += (piece for _, solid in columns for piece in solid)
        copings, vases = parapets(building, storey)
        yield [
            *(node for node, _ in columns),
            *part(
                f"parapets-{storey.level}",
                [*fitted(copings, finishes.MARBLE), Surface(finishes.MARBLE, vases)],
            ),
            *part(f"entablature-{storey.level}", fitted(entablatures(building, storey), finishes.MARBLE)),
            *part(
                f"pediments-{storey.level}",
                [*fitted(gables.stone, finishes.MARBLE), *fitted(gables.tiles, finishes.TILES)],
            ),
            *part(
                f"pools-{storey.level}",
                [*fitted(pools.kerbs, finishes.MARBLE), *fitted(pools.water, finishes.WATER)],
            ),
            *part(f"garden-{storey.level}", fitted(gardens.lawns(building, shell.outlines), finishes.GRASS)),
            *part(f"rails-{storey.level}", rails),
            *part(f"stairs-{storey.level}", flights),
            *part(f"furniture-{storey.level}", fitted(_furniture(building, storey), finishes.JOINERY)),
        ]


def _furniture(building: Building, storey: Storey) -> Solid:
    floor = storey.elevation
    boxes = (Box.of(piece.rect, building.cell) for piece in storey.furniture if not is_pool(piece))
    return united(block(box, floor, floor + FURNITURE_HEIGHT_M) for box in boxes)
