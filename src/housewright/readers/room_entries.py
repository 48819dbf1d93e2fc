"""Completes a brief's list of rooms, and checks its names against each other, its legend and the known kinds."""

from msgspec import structs

from housewright.errors import HousewrightError, listed, shown, suggestion, warn
from housewright.model.brief import Brief
from housewright.model.furnishing import Catalogue
from housewright.model.furniture_lists import list_name
from housewright.model.kinds import basic_kinds
from housewright.model.room_names import described, is_known, lineage
from housewright.readers.room_lists import read_name
from housewright.readers.room_phrases import NEW_KIND, STOREY_ROOMS, Entry, suggested_spelling
from housewright.readers.units import Misread

CIRCULATION = ("hall", "corridor", "landing")  # a building has these without asking
FURNISHED_AS = {"chamber": "sitting room"}  # the lists whose own names would tell a user little


def completed(rooms: list[Entry], legend: dict[str, tuple[str, Entry]]) -> tuple[list[Entry], dict[str, str]]:
    """Returns the entries with all their keys, and the legend as the name of an entry for each letter.

    `legend` has the text and the entry of each letter. What it names and the list does not is added to the list as
    optional, so that the building's own brief says what each of its rooms is like.
    """
    rooms = list(rooms)
    known = {name for entry in rooms for name in (entry["kind"], _label(entry))}
    names = {}
    for letter, (typed, entry) in legend.items():
        names[letter] = typed if typed in known else _label(entry)
        if names[letter] not in known:
            known.add(names[letter])
            rooms.append(entry | {"optional": True})
            if entry["kind"] not in basic_kinds() and described(entry["kind"]).window == "needed":
                rooms[-1]["window"] = "welcome"  # the drawing may give it no outer wall
    spelt = [entry["kind"] for entry in rooms if not entry.get("literal")]
    if slips := {kind: meant for kind in spelt if (meant := suggested_spelling(kind))}:
        raise HousewrightError(
            f"There is no kind of room {listed(slips)}. Did you mean {listed(slips.values())}? "
            f"For a new kind of that name, write {shown(f'{next(iter(slips))} {NEW_KIND}')}."
        )
    kinds = {_label(entry): entry["kind"] for entry in rooms}
    kinds |= {kind: kind for kind in (*CIRCULATION, *(entry["kind"] for entry in rooms))}
    full = [structs.asdict(described(entry["kind"])) | entry for entry in rooms]
    for entry in full:
        entry.pop("literal", None)
        is_drawn = not {_label(entry), entry["kind"]}.isdisjoint(names.values())
        if is_drawn and entry["storey"] in STOREY_ROOMS.values():  # it stays where the drawing has it
            entry["storey"] = "any"
        entry["serves"] = [_kind_called(name, kinds) for name in entry["serves"]]
        entry["adjoins"] = [_kind_called(name, kinds) for name in entry["adjoins"]]
        for kind in entry["adjoins"]:
            if kind not in kinds:
                raise HousewrightError(
                    f"The {entry['kind']} adjoins {shown(kind)}, which is not in the list of rooms. "
                    f"{suggestion(kind, kinds)} Or add it to the list."
                )
    for entry in rooms:
        for name in entry.get("serves", ()):
            if (kind := _kind_called(name, kinds)) not in kinds and (meant := suggested_spelling(kind)):
                raise HousewrightError(f"The {entry['kind']} serves {shown(kind)}. Did you mean {meant!r}?")
    return full, names


def refuse_misplaced(brief: Brief) -> None:
    """Refuses a room that is required in a cellar or an attic which the brief rules out, or which can't hold it.

    Likewise a secret room, if the brief rules out secrets.
    """
    if brief.secrets == 0 and (hidden := next((e for e in brief.rooms if e.required and e.secret), None)):
        raise HousewrightError(
            f"The {hidden.name or hidden.kind} is a secret, and the brief has secrets = 0. "
            "Set secrets = 1, or leave the room out."
        )
    for entry in (entry for entry in brief.rooms if entry.required and (entry.in_cellar or entry.in_attic)):
        name, elsewhere = entry.name or entry.kind, 'give it storey = "ground"'
        depth = -entry.storey if isinstance(entry.storey, int) else 1
        if entry.in_cellar and brief.cellars is not None and brief.cellars < depth:
            cause = f"is below ground, and the brief has cellars = {brief.cellars}. Set cellars = {depth}"
        elif entry.in_attic and brief.attic is False:
            cause = "is in the attic, and the brief has attic = false. Set attic = true"
        elif not entry.roofed or entry.outside_door != "none":
            place = "below ground" if entry.in_cellar else "in the attic"
            need = "its own outside door" if entry.roofed else "the open sky"
            cause = f"needs {need}, which it can't have {place}. Leave it out"
        else:
            continue
        raise HousewrightError(f"The {name} {cause}, or {elsewhere}.")


def _label(entry: Entry) -> str:
    return str(entry.get("name") or entry["kind"]).lower()


def _kind_called(name: str, kinds: dict[str, str]) -> str:
    """Returns the listed kind that a name means: by its label, its kind, or the one kind that is like it."""
    if name in kinds:
        return kinds[name]
    try:
        entry = read_name(name)
    except Misread:
        return name
    kind = kinds.get(_label(entry), str(entry["kind"]))
    alike = {other for other in kinds.values() if kind in lineage(other)}
    return alike.pop() if len(alike) == 1 else kind


def note_new_kinds(brief: Brief, own: Catalogue | None) -> None:
    """Says how each room of an unknown kind is furnished, unless the user's own furniture has a list for it."""
    by_kind = {entry.kind: entry for entry in brief.rooms}
    for entry in by_kind.values() if brief.is_furnished else ():
        if is_known(entry.kind) or not (entry.count or entry.per):
            continue
        name, is_its_own = list_name(entry, own or Catalogue(), brief)
        if not is_its_own:
            warn(
                f"{shown(entry.kind)} is a new kind of room, and is furnished as a {FURNISHED_AS.get(name, name)}. "
                "To choose, end its name with a known kind, or give it a list in a furniture file."
            )
