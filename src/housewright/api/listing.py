"""Tables of a building's rooms and of the things in them, with the numbers, ids and cells that `edit` reads."""

from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from housewright import checks
from housewright.errors import HousewrightError
from housewright.model.building import Building
from housewright.model.edits import OUTSIDE
from housewright.model.geometry import Rect
from housewright.model.heist import Guard, Key, Loot
from housewright.model.roofs import Roof
from housewright.model.room_names import known_kinds
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening
from housewright.readers.edits import read_ids
from housewright.readers.edits.materials import choices_for
from housewright.readers.edits.scene import Scene, usual_pieces

WIDTH = 100  # letters, in a line of a list of kinds


def rooms(building: Building) -> Iterator[str]:
    """Yields the lines of a table of the rooms, by storey, with those that each leads to."""
    scene = _scene(building)
    yield (
        f"The grid is {building.size[0]}x{building.size[1]} cells of {building.cell:g} m. North is up, x runs east "
        f"and y south. The front faces {scene.front}."
    )
    exits = (name for name, at in scene.things.items() if isinstance(at.thing, Opening) and at.thing.passable)
    with_a_way_out = {room for rooms in map(scene.rooms, exits) if OUTSIDE in rooms for room in rooms}
    for storey in building.picked():
        rows = [("no.", "id", "name", "at", "size", "outer walls", "leads to")]
        for name in (
            name for name in scene.in_order if scene.is_room(name) and storey.level in scene.levels(name)
        ):
            room = building.room(name)
            box, outer = Rect.enclosing(room.rects), scene.walls(name).get(OUTSIDE, [])
            joined = sorted(scene.numbers.get(other.id, 0) for other in building.rooms_joined_to(room))
            ways = [*map(str, joined), *["outside"] * (name in with_a_way_out)]
            size = f"{box.w}x{box.h}" + "*" * (room.area < box.area)
            label, sides = (
                " ".join((room.name or room.kind).split()),
                " ".join(side[0].upper() for side in outer),
            )
            rows.append(
                (
                    str(scene.numbers.get(name, "")),
                    name,
                    label,
                    f"{box.x},{box.y}",
                    size,
                    sides,
                    " ".join(ways),
                )
            )
        yield ""
        yield f"Storey {storey.level}" + (
            " (attic)" if storey.attic else " (cellar)" if storey.below_ground else ""
        )
        yield from _table(rows)
    if any(room.area < Rect.enclosing(room.rects).area for room in building.rooms):
        yield from ("", "* The room does not fill that rectangle.")


def things(building: Building, called: str) -> Iterator[str]:
    """Yields the lines of a table of the things that a name means, or of all that is in them if they are rooms."""
    scene = _scene(building)
    named = read_ids(called, building, every=True)
    for name in filter(scene.is_room, named):
        room = building.room(name)
        cells = " and ".join(f"{rect.w}x{rect.h} at {rect.x},{rect.y}" for rect in room.rects)
        number = f"Room {scene.numbers[name]}, " if name in scene.numbers else ""
        yield f"{number}{name}: {room.name or room.kind} on storey {scene.levels(name)[0]}, {cells}"
        yield from (f"  note: {line}" for line in room.notes.splitlines())
        held = (each for each in scene.things if not scene.is_room(each) and name in scene.rooms(each))
        ways_first = sorted(held, key=lambda each: not isinstance(scene.thing(each), Opening | Stair))
        yield from _table([_row(each, scene, name) for each in ways_first])
    yield from _table([_row(name, scene, None) for name in named if not scene.is_room(name)])


def kinds(building: Building | None) -> Iterator[str]:
    """Yields the lines of lists of what can be added to a building, and of what its parts can be made of."""
    pieces = Scene(building).piece_kinds.values() if building else usual_pieces()
    lists: dict[str, Iterable[str]] = {"Rooms": sorted(known_kinds()), "Pieces": sorted(pieces)}
    lists |= {f"{surface.title()}s": choices_for(surface) for surface in ("roof", "wall", "floor")}
    for title, names in lists.items():
        yield from wrap(
            f"{title}: {', '.join(names)}.", WIDTH, subsequent_indent="  ", break_on_hyphens=False
        )


def _scene(building: Building) -> Scene:
    if faults := checks.malformed(building):
        raise HousewrightError(f"The building is malformed: {faults[0]}. Run `housewright mend` on it first.")
    return Scene(building)


def _row(name: str, scene: Scene, room: str | None) -> tuple[str, ...]:
    """A thing's id, its cell and what it is like, as seen from a room if one is given."""
    thing, _, (x, y) = scene.things[name]
    others = " and ".join(each or "outside" for each in scene.rooms(name) if each != room)
    joins = f"to {others}" if room else f"between {others}"
    facts: list[object]
    if isinstance(thing, Opening):
        side = scene.side_of(name, room)
        front = "the front door" * (name == scene.front_door)
        facts = [side and f"{side} wall", joins, f"{thing.span.length} wide", front, thing.lock and "locked"]
        facts += ["secret" * thing.secret, "opens" * thing.opens]
    elif isinstance(thing, Stair):
        facts = [thing.form, joins, "storeys {} and {}".format(*thing.levels), "trapdoor" * thing.hatch]
        facts.append("secret" * thing.secret)
    elif isinstance(thing, Furniture):
        facts = [f"{thing.rect.w}x{thing.rect.h}", f"facing {thing.facing}", others and f"in {others}"]
    elif isinstance(thing, Roof):
        facts = [thing.form, thing.covering, thing.pitch and f"{thing.pitch:g} degrees"]
    else:
        assert isinstance(thing, Loot | Key | Guard)
        worth = isinstance(thing, Loot) and f"worth {thing.value}" + ", the prize" * thing.prize
        facts = [" ".join((thing.name or "").split()), worth, others and f"in {others}"]
    return name, f"at {x},{y}", ", ".join(map(str, filter(None, (*facts, "pinned" * thing.pinned))))


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip()
