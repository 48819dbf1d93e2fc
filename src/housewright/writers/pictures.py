"""The picture of a building or a town that the options ask for, whatever file it goes in."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from housewright.draw.canvas import Picture
from housewright.draw.plan.sheet import Overlay, plan_sheet
from housewright.draw.wording import room_name
from housewright.errors import HousewrightError, warn
from housewright.model.building import Building
from housewright.model.known import numbered
from housewright.model.storey import Room
from housewright.model.town import Town
from housewright.solids.ground.gardens import is_garden
from housewright.writers.options import Options

if TYPE_CHECKING:
    from housewright.draw.battlemap.sheet import MapSettings

ZOOM = 1.5  # a PNG's pixels to one of the SVG's, so that fine lines stay sharp
MAX_SIDE_PX = 10_000  # of the face of a town's map in a PNG


def picture_of(subject: Building | Town, options: Options) -> Picture:
    return _map_of(subject, options) if isinstance(subject, Town) else _plan_or_battle_map(subject, options)


def _plan_or_battle_map(building: Building, options: Options) -> Picture:
    if is_battle_map(options):
        from housewright.draw.battlemap.sheet import battle_map

        return battle_map(building, options.storey, settings_of(building, options))
    for option in ("pixels", "grid"):
        if getattr(options, option) is not None:
            warn(f"{option} has no effect on a plan. It is for --style battlemap.")
    solution = shows_solution(building, options)
    if options.view == "players":
        unsigned = Overlay(lambda canvas, storey: None, (), "Players’ plan")  # the seed would give all away
        return plan_sheet(_nameless(building), options.storey, options.font, unsigned, secrets=False)
    shown = _numbered(building) if options.view == "gm" else building
    return plan_sheet(shown, options.storey, options.font, solution=solution)


def is_battle_map(options: Options) -> bool:
    if options.style in ("roofs", "floors"):
        raise HousewrightError(
            f"The style {options.style} is for a town. A building's is plan, battlemap or tabletop."
        )
    if options.style is None:
        return options.pixels is not None or options.grid is not None
    return options.style != "plan"


def is_for_players(building: Building, options: Options) -> bool:
    """Whether a picture is the players'. A battle map is, unless the view or the solution is asked for."""
    if options.view:
        return options.view == "players"
    return is_battle_map(options) and not (options.solution and building.heist)


def settings_of(building: Building, options: Options) -> "MapSettings":
    from housewright.draw.battlemap.sheet import MapSettings

    solution, secrets = shows_solution(building, options), not is_for_players(building, options)
    whole = options.style != "tabletop"  # a virtual tabletop draws its own grid, and opens its own doors
    grid = whole if options.grid is None else options.grid
    return MapSettings(options.pixels, grid, secrets, solution, leaves=whole, font=options.font)


def shows_solution(building: Building, options: Options) -> bool:
    if options.solution and options.view == "players":
        warn("solution has no effect on the players' view. Give --view gm to see it.")
    elif options.solution and building.heist is None:
        warn("solution has no effect on a building with no heist. Give --heist normal for one.")
    else:
        return bool(options.solution)
    return False


def _numbered(building: Building) -> Building:
    """The building with each room's number before its name."""
    rooms = {storey.level: [room for room in storey.rooms if room.void] for storey in building.storeys}
    for number, storey, room in numbered(building):
        rooms[storey.level].append(replace(room, name=f"{number} {room_name(building, room)}"))
    storeys = tuple(replace(storey, rooms=tuple(rooms[storey.level])) for storey in building.storeys)
    return replace(building, storeys=storeys)


def _nameless(building: Building) -> Building:
    """The building with rooms of no particular kind, so that neither a label nor a tint tells what they are."""

    def blank(room: Room) -> Room:
        return replace(room, kind="garden" if is_garden(room) else "room", name=None)

    storeys = tuple(replace(storey, rooms=tuple(map(blank, storey.rooms))) for storey in building.storeys)
    return replace(building, storeys=storeys, brief=replace(building.brief, rooms=()))


def _map_of(town: Town, options: Options) -> Picture:
    from housewright.draw.town.sheet import extent_of, town_map

    if options.style in ("battlemap", "tabletop"):
        raise HousewrightError(
            "A town's map is of --style roofs or floors. For a battle map, take one building with --plot."
        )
    floors = options.style in ("floors", "plan")
    if options.pixels is None:
        return town_map(town, floors, font=options.font)
    side = max(extent_of(town, floors).size)
    if options.pixels * side > MAX_SIDE_PX:
        raise HousewrightError(
            f"At {options.pixels} pixels to the metre, a map of {side:,.0f} m is past the limit of "
            f"{MAX_SIDE_PX:,} pixels a side. Give fewer, or leave --pixels out."
        )
    return town_map(town, floors, options.pixels / ZOOM, options.font)
