"""Writes a change as a phrase that names things by their ids, and that reads back as the same change."""

import re

from housewright.model import edits
from housewright.model.edits import OUTSIDE, Edit, Where
from housewright.model.geometry import Side
from housewright.model.kinds import RoomKind
from housewright.model.openings import OPENINGS
from housewright.model.room_names import known_kinds, loose_match
from housewright.readers.edits.nouns import sort_of
from housewright.readers.edits.scene import usual_pieces

_ID = r"[a-z]+(?:-[a-z]+){0,5}-\d{1,9}(?:-piece)?"
_PLAIN_TEXT = (
    r"[A-Z][a-z]+(?:'s)?(?: [A-Z][a-z]+(?:'s)?)*"  # it has no word that a phrase would take for its own
)
_KINDS = {"open": "opening", "flight": "straight stair", "spiral": "spiral stair"}
_SPREADS = {None: "", "fill": "as many as fit", "line": "in a row", "pair": "as a pair"}
_RELATIONS = {None: "beside", "before": "in front of"}


def phrase_of(edit: Edit) -> str:
    """A phrase that `read_edits` reads as just this change."""
    return " ".join(filter(None, _parts(edit)))


def _parts(edit: Edit) -> list[str]:
    name = _id(getattr(edit, "id", None))
    match edit:
        case edits.Rename(name=text):
            is_plain = re.fullmatch(_PLAIN_TEXT, text) and not re.search(
                "Please|Pls|Thank|Too|Well|Instead|Me|Again", text
            )
            return (
                ["rename", name, "to", text if is_plain else _quoted(text)]
                if text
                else ["remove the name of", name]
            )
        case edits.Note(text=text):
            return [f"note on {name}:", _quoted(text)] if text else ["remove the notes on", name]
        case edits.Pin():
            return ["pin" if edit.pinned else "unpin", name]
        case edits.Remove():
            return ["remove", name, _with("and give its floor to", edit.into)]
        case edits.Move(toward=toward):
            return [
                "move",
                name,
                f"{edit.cells} {toward}" if toward else _where(edit.to, "to") or "elsewhere",
            ]
        case edits.Turn():
            return ["turn", name, f"to face {edit.facing}" if edit.facing else _turn(edit.quarters)]
        case edits.Resize(to=None):
            return [
                "enlarge" if edit.by > 0 else "shrink",
                name,
                f"by {abs(edit.by)}",
                _sides(edit.sides, "to the"),
            ]
        case edits.Resize(to=(width, depth)):
            size = f"{width}x{depth}" if width and depth else f"{width} wide" if width else f"{depth} deep"
            return ["make", name, size, _sides(edit.sides, "to the")]
        case edits.Lock():
            return ["lock" if edit.locked else "unlock", name]
        case edits.Hide():
            return ["hide" if edit.hidden else "reveal", name, _disguise(edit.disguise)]
        case edits.Convert(to=kind):
            return ["turn", name, "into", _a(_KINDS.get(kind) or _piece(kind))]
        case edits.Repurpose():
            return ["make", name, _purpose(edit.purpose)]
        case edits.Revalue():
            return ["make", name, f"worth {edit.value}"]
        case edits.SetEntrance():
            return ["make", name, "the main entrance"]
        case edits.SetHeight():
            return ["make", name, f"{edit.storeys} storeys high"]
        case edits.AddColumns():
            return ["add columns in", name]
        case edits.Swap():
            return ["swap", name, "and", _id(edit.other)]
        case edits.MoveWall():
            return _wall(edit)
        case edits.Split():
            side = _sides(edit.sides, "on the", " or ") and f"{_sides(edit.sides, 'on the', ' or ')} side"
            cut = [_purpose(edit.new), "off", name] if edit.new else [name, "in two"]
            rest = f"leaving {_purpose(edit.rest)}" if edit.rest else ""
            return ["split", *cut, side, f"{edit.cells} deep" if edit.cells else "", rest]
        case edits.Merge(wall_only=True):
            return ["remove the wall between", name, "and", _id(edit.other)]
        case edits.Merge():
            return ["merge", _id(edit.other), "into", name]
        case edits.RemoveStorey():
            return [f"remove storey {edit.level}"]
        case edits.Reorient(mirror=None):
            return [f"turn the building {edit.quarters % 4 * 90} degrees"]
        case edits.Reorient():
            turn = f"and turn it {edit.quarters % 4 * 90} degrees" if edit.quarters % 4 else ""
            return [
                "mirror the building",
                "east-west" if edit.mirror == "left-right" else "north-south",
                turn,
            ]
        case edits.SetRoof():
            return _roof(edit)
        case edits.SetCladding():
            whole = "the building" if edit.level is None else f"storey {edit.level}"
            return ["clad", _id(edit.room) if edit.room else whole, "in", edit.name]
        case edits.SetFloor():
            return ["floor", name, "with", edit.floor]
        case edits.Redraw():
            within = " and ".join(
                f"storey {each}" if isinstance(each, int) else _id(each) for each in edit.within
            )
            seed = "" if edit.seed is None else f"with seed {edit.seed}"
            level = f"as {edit.heist}" if edit.heist else ""
            return ["redo the", " and ".join(edit.stages), within and f"in {within}", level, seed]
    return ["add", *_addition(edit)]


def _addition(edit: Edit) -> list[str]:
    called = f"called {_quoted(text)}" if (text := getattr(edit, "name", None)) is not None else ""
    match edit:
        case edits.AddRoom(where=where, size=size):
            purpose = _purpose(edit.purpose, f"{size[0]}x{size[1]} " if size else "", alone=True)
            entry = _with("reached from", edit.opens_from)
            if where.beside and where.sides and not (where.room or where.middle):
                rest = _where(Where(level=where.level, cell=where.cell))
                return [purpose, _sides(where.sides, ""), "of", _id(where.beside), rest, entry]
            return [purpose, _where(where), entry]
        case edits.AddPassage():
            return [
                _a("secret " * edit.secret + "passage"),
                called,
                "from",
                _id(edit.start),
                "to",
                _id(edit.end),
            ]
        case edits.AddStorey():
            rooms = " and ".join(map(_purpose, edit.rooms))
            return [
                _a(edit.which),
                rooms and f"with {rooms}",
                _with("under" if edit.which == "cellar" else "over", edit.where.room),
            ]
        case edits.AddOpening():
            noun = "locked " * edit.locked + "secret " * edit.secret + _KINDS.get(edit.kind, edit.kind)
            width = f"{edit.width} wide" if edit.width else ""
            return [
                _a(noun),
                width,
                _between(edit.where),
                _disguise(edit.disguise),
                "that opens" * edit.opens,
            ]
        case edits.AddStair():
            noun = "secret " * edit.secret + _KINDS.get(edit.form or "stair", edit.form or "stair")
            return [
                _a(noun),
                "with a trapdoor" * edit.hatch,
                _between(edit.where),
                f"going {edit.way}" if edit.way else "",
            ]
        case edits.AddPiece(where=where):
            is_unclear = _piece(edit.kind) != edit.kind or (
                loose_match(edit.kind) and (edit.kind in known_kinds() or not (where.room or where.cell))
            )
            noun = (
                _piece(edit.kind)
                if edit.kind.endswith("s") and edit.kind != "sarcophagus"
                else _a(_piece(edit.kind))
            )
            return [
                noun,
                _where(where),
                f"facing {edit.facing}" if edit.facing else "",
                _SPREADS[edit.spread],
                "as furniture" * bool(is_unclear),
            ]
        case edits.AddLoot():
            worth = "" if edit.value is None else f"worth {edit.value}"
            return ["a prize" if edit.prize else "loot", called, worth, _where(edit.where)]
        case edits.AddKey():
            return ["a key", called, _with("for", edit.door), _where(edit.where)]
        case edits.AddGuard():
            return ["a guard", called, _where(edit.where)]
    raise TypeError(f"No phrase is known for {edit!r}.")


def _wall(edit: edits.MoveWall) -> list[str]:
    rooms = f"of {_id(edit.id)}" if edit.other is None else f"between {_id(edit.id)} and {_id(edit.other)}"
    way = "outward" if edit.cells > 0 else "inward"
    if edit.side:
        way = edit.side if edit.cells > 0 else edit.side.opposite
    elif edit.other:
        way = f"into {_id(edit.other if edit.cells > 0 else edit.id)}"
    at = f"at {edit.at[0]},{edit.at[1]} by" if edit.at else ""
    return ["move the", edit.side or "", "wall", rooms, at, str(abs(edit.cells)), way]


def _roof(edit: edits.SetRoof) -> list[str]:
    roof = (
        "the roof"
        if edit.id is None
        else edit.id
        if re.fullmatch(r"roof-\d+", edit.id)
        else f"the roof of {_id(edit.id)}"
    )
    steeper = (
        f"{abs(edit.steeper):g} degrees {'steeper' if edit.steeper > 0 else 'flatter'}"
        if edit.steeper
        else ""
    )
    pitch = f"at {edit.pitch:g} degrees" if edit.pitch else steeper
    return ["make", roof, " and ".join(filter(None, (edit.form, edit.covering))), pitch]


def _between(where: Where) -> str:
    """Where an opening or a stair is."""
    stem = (where.beside or "").rpartition("-")[0]
    if (
        where.room is None
        or where.beside is None
        or where.relation
        or stem in (*OPENINGS, "stair", *usual_pieces())
    ):
        return _where(where)
    rest = _where(Where(None, None, where.level, where.cell, where.sides, where.middle))
    return f"between {_id(where.room)} and {_id(where.beside)} {rest}".rstrip()


def _where(where: Where, first: str = "in") -> str:
    parts = []
    if where.middle:
        parts.append(f"{first} the middle")
    if sides := _sides(where.sides, "the"):
        is_corner = "-" in sides
        lead = "of" if parts else first if is_corner or first == "to" else "on"
        parts.append(f"{lead} {sides} {'corner' if is_corner else 'side'}")
    if where.room is not None:
        parts.insert(
            len(parts) if first == "to" else 0,
            f"{'of' if parts and first == 'to' else first} {_id(where.room)}",
        )
    if where.cell:
        parts.append(f"{'to' if first == 'to' and not parts else 'at'} {where.cell[0]},{where.cell[1]}")
    if where.level is not None:
        parts.append(f"{'to' if first == 'to' and not parts else 'on'} storey {where.level}")
    if where.beside is not None:
        how = _RELATIONS.get(where.relation, where.relation)
        parts.append("outside" if where.beside == OUTSIDE else f"{how} {_id(where.beside)}")
    return " ".join(parts + ["away from the wall"] * (where.relation == "away"))


def _sides(sides: tuple[Side, ...], lead: str, between: str = " and ") -> str:
    is_corner = len(sides) == 2 and sides[0].step[1] and sides[1].step[0] and between == " and "
    return f"{lead} {('-' if is_corner else between).join(sides)}".lstrip() if sides else ""


def _turn(quarters: int) -> str:
    return "" if quarters == 1 else f"{quarters % 4 * 90} degrees"


def _disguise(disguise: str | None) -> str:
    return f"behind a {disguise}" if disguise else ""


def _purpose(purpose: RoomKind, size: str = "", alone: bool = False) -> str:
    """A kind of room with its article. Where it stands `alone`, a word that names other things too is quoted."""
    kind = purpose.kind
    is_shared = alone and (kind in usual_pieces() or sort_of(kind, "pieces")[0] or sort_of(kind, "levels")[0])
    noun = kind if kind in known_kinds() and not is_shared else _quoted(kind)
    return _a(size + noun) + ("" if purpose.name is None else f" called {_quoted(purpose.name)}")


def _piece(kind: str) -> str:
    return kind if kind in (*usual_pieces(), *OPENINGS, "ladder") else _quoted(kind)


def _a(noun: str) -> str:
    return f"an {noun}" if re.match(r"'?([aeio]|8|1[18]x)", noun) else f"a {noun}"


def _with(lead: str, name: str | None) -> str:
    return "" if name is None else f"{lead} {_id(name)}"


def _id(name: str | None) -> str:
    if name is None or name == OUTSIDE:
        return "the building" if name is None else "outside"
    return name if re.fullmatch(_ID, name) else _quoted(name)


def _quoted(text: str) -> str:
    doubled = re.sub(r"(?<!\w)'|'(?!\w)", "''", text)
    return f"'{doubled}'"
