"""Assembles a building from a kit of modules, and adds to one that stands.

The entrance is set down first, then a module at the head of each stair, then the rest through spare exits. Each
takes the best place that the rules allow, and the best of a few such drafts is kept.
"""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from housewright.errors import DoesNotFit, HousewrightError, counted
from housewright.layouts.modular import costs
from housewright.layouts.modular.assembling import assemble, spread
from housewright.layouts.modular.assembly import Assembly, Limit
from housewright.layouts.modular.climbing import climb, set_entrance
from housewright.layouts.modular.drafting import assembly_of, drafted
from housewright.layouts.modular.pieces import KitPiece
from housewright.layouts.modular.stock import KitStock
from housewright.layouts.modular.trimmings import trimmed
from housewright.layouts.plot import grid_size, require_home_cell
from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.fabric import Fabric
from housewright.model.geometry import Cell, Rect, cells_of
from housewright.model.kit import Kit
from housewright.model.levels import above_ground
from housewright.model.limits import MAX_SIDE_CELLS
from housewright.model.outline import rects_of, refuse_oversized
from housewright.model.plan import Plan
from housewright.model.site import Site
from housewright.model.transform import Transform

ROOM_TO_GROW_M = 12.0  # left to the north and the west, as the grid can't grow that way without moving all
USUAL_MODULES = (4, 8)  # on the ground and over it, and two more for each upper storey
MODULE_M2 = 55.0  # of a footprint for each module on a storey, which covers about half of it
MOST_BY_DEFAULT = 40
MODULES_DRAFTED = 50  # in all the drafts of a building, so a small one has more of them
FAILED_DRAFTS = 4  # more may be made while all have failed, or lack too many modules
MOST_LACKING = 0.2  # the share of its modules that a draft may lack

# How a refusal ends, when the modules of a new building find no room.
CROWDED = "Use fewer, a larger site, or a kit whose modules have more exits."


def lay_out(brief: Brief, site: Site | None, rng: Random, kit: Kit) -> Plan:
    require_home_cell(brief)
    stock, storeys = KitStock(kit, brief, kit.fabric), brief.storey_count
    entrances, limit = stock.entrances(), _limit(brief, site)
    crafts = _crafts(stock, rng) if brief.crafts is None else brief.crafts
    for craft in crafts:
        stock.workshops(craft)
    if brief.modules is not None and brief.modules < storeys + len(crafts):
        raise HousewrightError(
            f"There are too few modules: {counted(storeys, 'storey')} and {counted(len(crafts), 'workshop')} "
            f"need {storeys + len(crafts)}, not {brief.modules}. Use more modules, or fewer storeys or crafts."
        )
    usual = rng.randint(*USUAL_MODULES) + 2 * (storeys - 1)
    count = brief.modules or usual + len(crafts)
    more = 0 if brief.modules or site is None else max(0, _count_for(site, brief) - usual)
    plot = rects_of(site.cells) if site else ()
    weights = [pattern.module.commonness for pattern in entrances]
    favourite = rng.choices(entrances, weights)[0]

    def draft(failures: int) -> tuple[Assembly, int]:
        entrance = rng.choices(entrances, weights)[0] if failures else favourite
        wanted = () if failures > 1 and brief.crafts is None else crafts
        house = Assembly(stock, stock.scheme(entrance, rng), limit, plot)
        set_entrance(house, entrance, _corners(site, entrance.size, rng))
        climb(house, count + more - storeys - len(wanted), rng)
        assemble(house, max(count - len(house.wallings), len(wanted)), wanted, CROWDED, rng)
        lacking = count + more - len(house.wallings)
        return house, spread(house, lacking, rng) if more else lacking

    house = _best(draft, count + more, brief.modules is not None, lambda found: CROWDED)
    if brief.roof_doors:
        _open_roof_spaces(house)
    return _set_out(house, brief, site)


def extend(
    building: Building,
    kit: Kit,
    count: int,
    crafts: Sequence[str],
    stands: Callable[[Rect], bool],
    rng: Random,
) -> Plan:
    """The building's plan with more modules. `stands` says where the ground is low enough for one."""
    brief, stock, plot = building.brief, _stock_of(building, kit), set(cells_of(building.plot))
    fixed = brief.size or brief.footprint
    grid = Rect(0, 0, *(building.size if fixed else (MAX_SIDE_CELLS, MAX_SIDE_CELLS)))

    def limit(piece: KitPiece, house: Assembly) -> bool:
        within = grid.holds(piece.rect) and (not plot or plot.issuperset(piece.rect.cells()))
        return within and (above_ground(piece.level) or stands(piece.rect))

    hemmed_in = _why_hemmed_in(building)

    def way_out(found: int) -> str:
        return f"Add no more than {found}." if found else hemmed_in

    def draft(failures: int) -> tuple[Assembly, int]:
        house = assembly_of(building, stock, limit, building.plot or [grid] * bool(fixed))
        return house, assemble(house, count, crafts, hemmed_in, rng)

    house = _best(draft, count, True, way_out)
    width, depth = Rect.enclosing([Rect(0, 0, *building.size), *(piece.rect for piece in house.wallings)])[2:]
    refuse_oversized(width, depth, len(building.storeys))
    return drafted(house, (width, depth), building)


def trim(building: Building, kit: Kit, rooms: Sequence[str], rng: Random) -> Building:
    """Gives some of its rooms, by id, the roof and undercroft modules that suit them."""
    placed = [each for each in building.modules if each.room in rooms]
    return trimmed(building, _stock_of(building, kit), placed, rng)


def _stock_of(building: Building, kit: Kit) -> KitStock:
    return KitStock(kit, building.brief, kit.fabric | Fabric((), building.constructions, building.claddings))


def _why_hemmed_in(building: Building) -> str:
    """Returns the sentences of a refusal that say why a building cannot grow, and what would let it."""
    obstacles = "other rooms, the way to a door" + ", higher ground" * bool(building.ground)
    if not (building.plot or building.brief.size):
        return f"Its spare exits face {obstacles} or the edge of its grid. Build it again with more modules."
    bound = "footprint" if building.plot else "size"
    cells = sum(rect.area for rect in building.plot) or building.size[0] * building.size[1]
    return (
        f"The house covers {len(building.ground_storey.room_at) / cells:.0%} of its {bound}, and its spare exits face "
        f"{obstacles} or too little ground. Build it again with a larger {bound}, or with more storeys."
    )


def _best(
    draft: Callable[[int], tuple[Assembly, int]], count: int, exactly: bool, way_out: Callable[[int], str]
) -> Assembly:
    """Makes a few drafts, and returns the cheapest of those that lack the fewest modules.

    `draft` takes the number of failures so far, and returns a house and how many modules it lacks. `way_out` gives the
    end of the refusal, from how many modules found room.
    """
    made: list[tuple[Assembly, int]] = []
    drafts, failures, reason = min(max(2, MODULES_DRAFTED // count), 8), 0, ""
    while len(made) + failures < drafts + FAILED_DRAFTS * all(n > MOST_LACKING * count for _, n in made):
        try:
            house, lacking = draft(0 if made else failures)
            if lacking and exactly:
                found = count - lacking
                how_many = f"Only {found} of the {count} modules" if found else "No module"
                raise DoesNotFit(f"{how_many} found room. {way_out(found)}")
            made.append((house, lacking))
        except DoesNotFit as misfit:
            failures, reason = failures + 1, str(misfit)
    if not made:
        raise DoesNotFit(reason)
    return min(made, key=lambda each: (each[1], costs.draft_cost(each[0])))[0]


def _crafts(stock: KitStock, rng: Random) -> list[str]:
    """Returns up to two crafts, chosen at random, for a brief that names none. Most houses get one."""
    brief, rooms = stock.brief, stock.parts("room")
    known = sorted({each.module.craft for each in rooms if each.module.craft and each.module.commonness})
    room = len(known) if brief.modules is None else max(0, (brief.modules - brief.storey_count) // 4)
    return rng.sample(known, min(rng.choice((0, 1, 1, 1, 2)), len(known), room))


def _count_for(site: Site, brief: Brief) -> int:
    """How many modules a footprint calls for."""
    return min(int(len(site.cells) * brief.cell**2 / MODULE_M2) * brief.storey_count, MOST_BY_DEFAULT)


def _limit(brief: Brief, site: Site | None) -> Limit:
    """Returns the test of whether a piece keeps within the footprint, or keeps the house within the brief's size."""
    if site:
        return lambda piece, house: site.cells.issuperset(piece.rect.cells())
    if brief.size is None:
        return lambda piece, house: True
    width, depth = grid_size(brief.size, brief)

    def limit(piece: KitPiece, house: Assembly) -> bool:
        extent = Rect.enclosing([piece.rect, house.extent or piece.rect])
        return extent.w <= width and extent.h <= depth

    return limit


def _corners(site: Site | None, size: tuple[int, int], rng: Random) -> list[Cell]:
    """Returns the cells to try for the entrance's corner, the nearest to the middle of the front first."""
    if site is None:
        return [(0, 0)]
    middle = (site.size[0] - size[0]) * rng.uniform(0.25, 0.75)
    return sorted(site.cells, key=lambda cell: (abs(cell[0] - middle) / 2 - cell[1], cell))


def _open_roof_spaces(house: Assembly) -> None:
    for piece, doorway in list(house.sockets()):
        if doorway.beyond in house.bearing[piece.level] and piece.pattern.kind.passable:
            house.ways[piece.level, doorway] = "door"


def _set_out(house: Assembly, brief: Brief, site: Site | None) -> Plan:
    """Returns the house as a plan on its final grid.

    On a footprint it stays where it was drafted. In a given size it goes to the middle of the front. Otherwise it gets
    room to grow to the north and the west.
    """
    if site:
        return replace(drafted(house, site.size), plot=tuple(house.plot))
    x, y, w, h = Rect.enclosing(piece.rect for piece in house.wallings)
    if brief.size:
        size = grid_size(brief.size, brief)
        west, north = (size[0] - w) // 2, size[1] - h
    else:
        west = north = round(ROOM_TO_GROW_M / brief.cell)
        size = west + w, north + h
        refuse_oversized(*size, len(house.heights))
    return Transform(west - x, north - y).plan(drafted(house, size), size)
