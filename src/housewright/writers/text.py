"""A roguelike's map of each storey, in plain ASCII, with its rooms listed and a legend."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from housewright.draw.wording import plain, room_name, storey_title
from housewright.model.building import Building
from housewright.model.geometry import Cell, Rect
from housewright.model.heist import Heist, Place
from housewright.model.known import numbered
from housewright.model.levels import below_ground
from housewright.model.secrets import hidden_rooms
from housewright.model.storey import Furniture, Room, Storey
from housewright.writers.lattice import Lattice, Spot, newel_of, slices, stairs_seen
from housewright.writers.options import Options

PITCH = 2  # a letter for each cell, and one for each grid line
MARGIN_CELLS = 1

LETTERS = {
    Spot.AIR: " ",
    Spot.EARTH: " ",
    Spot.VOID: "_",
    Spot.GROUND: ",",
    Spot.GRATING: ";",
    Spot.TRAPDOOR: "T",
    Spot.LADDER_DOWN: "h",
    Spot.LADDER_UP: "H",
    Spot.STEPS: ":",
    Spot.FLOOR: ".",
    Spot.DOWN: ">",
    Spot.UP: "<",
    Spot.ARCH: "'",
    Spot.DOOR: "+",
    Spot.RAIL: "%",
    Spot.WINDOW: '"',
    Spot.WALL: "#",
}
LEGEND = {
    "#": "wall",
    '"': "window",
    "/": "window that opens",
    "%": "rail",
    "_": "open to below",
    "O": "column",
    "o": "newel of a spiral stair",
    "~": "pool",
    "=": "furniture",
    "&": "furniture to hide in",
    "+": "door",
    "X": "locked door",
    "S": "secret door",
    "'": "arch",
    ".": "floor",
    ",": "ground",
    ";": "grating",
    ":": "outside steps",
    "<": "stair up",
    ">": "stair down",
    "H": "ladder up",
    "h": "ladder down",
    "T": "trapdoor",
    "s": "secret trapdoor",
    "@": "the thief's start",
    "G": "guard",
    "`": "a guard's round",
    "$": "loot",
    "*": "the prize",
    "k": "key",
}

Letters = NDArray[np.uint8]


def write(building: Building, options: Options) -> bytes:
    storeys = building.picked(options.storey)
    secrets = options.view != "players"
    lattice = Lattice.around(building, PITCH, MARGIN_CELLS, len(storeys))
    title = plain(building.brief.name) or "Building"
    lines = [f"{title}, seed {building.brief.seed}" if secrets else title]
    used: set[str] = set()
    for storey in storeys:
        letters = _letters(building, storey, lattice, secrets)
        notes = _mark_heist(letters, building.heist, storey, lattice) if building.heist else []
        if secrets:
            notes = [*_number_rooms(letters, building, storey, lattice), *notes]
        rows = [row.tobytes().decode("ascii") for row in letters]
        used.update(*rows)
        lines += ["", f"Storey {storey.level}", *rows, *[""] * bool(notes), *notes]
    lines += ["", "Legend"]
    lines += (f"  {letter}  {meaning}" for letter, meaning in LEGEND.items() if letter in used)
    if any(map(str.isdigit, used)):
        lines.append("  1  a room's number, on its floor")
    lines += (
        f"Storey {each.level} is the {storey_title(each).lower()}." for each in storeys if not each.is_main
    )
    lines.append(f"Two letters are {building.cell:g} m. North is up.")
    return "".join(f"{line}\n" for line in lines).encode()


def _letters(building: Building, storey: Storey, lattice: Lattice, secrets: bool) -> Letters:
    letters = np.array([ord(LETTERS[spot]) for spot in Spot], np.uint8)[lattice.spots(building, storey)]
    for piece in storey.furniture:
        if letter := _letter_of(piece, secrets):
            letters[slices(lattice.within(piece.rect))] = ord(letter)
    for column in storey.columns:
        letters[lattice.tile(*column.at)[::-1]] = ord("O")
    for stair, rising in stairs_seen(building, storey.level):
        if stair.secret and not rising:
            tiles = letters[slices(lattice.within(Rect.enclosing(stair.rects)))]
            tiles[tiles == ord("T")] = ord("s")
        elif below_ground(stair.levels[0]) and not (rising or stair.hatch):
            # The way to the cellar is often under the stair that goes up, which would hide all of it.
            letters[lattice.middle(stair.path[-2])[::-1]] = ord("h" if stair.form == "ladder" else ">")
        if stair.form == "spiral" and (rising or not stair.hatch):
            letters[lattice.tile(*newel_of(stair))[::-1]] = ord("o")
    for opening in storey.openings:
        if letter := "X" if opening.lock is not None else "S" if opening.secret else "/" * opening.opens:
            letters[slices(lattice.along(opening.span))] = ord(letter)
    return letters


def _letter_of(piece: Furniture, secrets: bool) -> str | None:
    if piece.is_pool:
        return "~"
    return "&" if piece.hides and secrets else "=" if piece.blocks else None


def _mark_heist(letters: Letters, heist: Heist, storey: Storey, lattice: Lattice) -> list[str]:
    """Returns a line for each mark and each locked door, with its place."""
    for guard in heist.guards:
        for before, after in zip(guard.route, (*guard.route[1:], guard.route[0]), strict=True):
            step = Rect.around([before[1:3], after[1:3]])
            if before[0] == after[0] == storey.level and step.area < 3:
                walked = letters[slices(lattice.within(step))]
                walked[np.isin(walked, list(b".,"))] = ord("`")
    marks: list[tuple[str, Place, str]] = [("@", heist.start, "the thief starts")]
    marks += [("G", guard.route[0][:3], guard.name or guard.id) for guard in heist.guards]
    marks += [("k", key.at, f"{key.name} ({key.id})" if key.name else key.id) for key in heist.keys]
    for loot in heist.loot:
        marks.append(("*" if loot.prize else "$", loot.at, f"{loot.name}, worth {loot.value}"))
    notes = []
    for letter, (level, x, y), words in marks:
        if level == storey.level:
            letters[lattice.middle((x, y))[::-1]] = ord(letter)
            notes.append(_note(letter, lattice.middle((x, y)), words))
    locked = [way for way in storey.openings if way.lock is not None]
    return notes + [
        _note("X", lattice.along(way.span)[:2], f"{'secret, and ' * way.secret}opened by {way.lock}")
        for way in locked
    ]


def _number_rooms(letters: Letters, building: Building, storey: Storey, lattice: Lattice) -> Iterator[str]:
    """Writes each room's number on its floor, where some is bare, and gives the room's line."""
    contents: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for piece in storey.furniture:
        if room := storey.room_at.get(piece.rect[:2]):
            contents[room.id][piece.kind] += 1
    hidden = hidden_rooms(building)
    for number, room in ((number, room) for number, own, room in numbered(building) if own is storey):
        digits = str(number).encode()
        if bare := _bare_floor(letters, room, lattice, len(digits)):
            letters[slices(Rect(*bare, len(digits), 1))] = list(digits)
        words = f"{room_name(building, room) or 'Room'}, {room.area * building.cell**2:.0f} sq m"
        words += ", hidden" * (room.id in hidden)
        pieces = [kind if count == 1 else f"{kind} ({count})" for kind, count in contents[room.id].items()]
        place = bare or lattice.middle(room.rects[0][:2])
        yield _note(str(number), place, f"{words}: {', '.join(pieces)}" if pieces else words)


def _bare_floor(letters: Letters, room: Room, lattice: Lattice, length: int) -> Cell | None:
    """The start of a run of some length, near the middle of the room's largest part that has one."""
    for rect in sorted(room.rects, key=lambda rect: -rect.area):
        tiles = lattice.within(rect)
        if tiles.w >= length:
            bare = np.isin(letters[slices(tiles)], list(b".`"))
            rows, columns = np.nonzero(sliding_window_view(bare, length, axis=1).all(axis=2))
            if rows.size:
                best = np.hypot(rows - (tiles.h - 1) / 2, columns - (tiles.w - length) / 2).argmin()
                return tiles.x + int(columns[best]), tiles.y + int(rows[best])
    return None


def _note(sign: str, tile: Cell, words: str) -> str:
    return f"{sign:>3}  {f'{tile[0]},{tile[1]}':<7}  {plain(words)}"
