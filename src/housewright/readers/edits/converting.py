"""Reads the other kind that a room, a piece, an opening or a stair is to become."""

from msgspec.structs import replace

from housewright.errors import HousewrightError
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening, Room
from housewright.readers.edits.named import Named
from housewright.readers.edits.new_things import OPENINGS, STAIRS, read_new
from housewright.readers.edits.nouns import piece_called
from housewright.readers.edits.purposes import read_purpose, unknown_purpose
from housewright.readers.edits.slots import Slots


def read_kind(named: Named, slots: Slots) -> None:
    """Reads what follows "into" or "a", if that is another kind of the same sort of thing."""
    words, scene, start = slots.words, slots.scene, slots.words.at
    words.take("prepositions", "to", "into", "as", "with", "for", "by") or words.skip("=", ":")
    words.skip("be", "is", "becomes")
    words.skip("now")
    if words.sees("fillers") and not words.skip("should") + words.skip("be"):
        words.at = start
        return
    has_article, first = bool(words.skip("a", "an", "the", "another")), words.at
    things = [scene.thing(name) for name in named.best(scene)]
    if isinstance(things[0], Room) and (purpose := read_purpose(words, scene)):
        text = words.typed(first)
        is_name = not purpose.name and " " in text and text[0].isupper() and not text.isupper()
        slots.fill("purpose", replace(purpose, name=text) if is_name else purpose, start)
    elif isinstance(things[0], Room) and _is_a_title(words.typed(first, words.end), slots):
        slots.fill("name", words.rest(), start)
    elif isinstance(things[0], Furniture) and (piece := _read_piece(slots, has_article)):
        slots.fill("kind", piece, start)
    elif isinstance(things[0], Opening) and words.take("roles"):
        slots.fill("entrance", True, start)
    elif isinstance(things[0], Opening | Stair) and _read_sort(slots, things[0], start):
        pass
    else:
        words.at = start
        if has_article and isinstance(things[0], Room) and not reads_as_slots(slots):
            words.at = first
            raise unknown_purpose(words)


def _is_a_title(text: str, slots: Slots) -> bool:
    """Whether the rest of "the snug is now the Rat's Nest" is a name."""
    return "now" in slots.words.texts[: slots.words.at] and text[:1].isupper() and not reads_as_slots(slots)


def _read_piece(slots: Slots, has_article: bool) -> str:
    """Reads a kind of furniture. After "a", any noun is one."""
    words, scene = slots.words, slots.scene
    if (text := words.quotation()) is not None:
        return piece_called(text, scene)[0] or text
    trial = Slots(words, scene)
    new = read_new(trial)
    if not new or not new.piece or (new.is_unknown and not has_article) or {*trial.values} - {"noted"}:
        return ""
    if "noted" in trial:
        slots.fill("looks", (trial.get("noted"),))
    return new.piece


def reads_as_slots(slots: Slots) -> bool:
    """Whether the rest of a phrase can be read as slots, other than a thing."""
    start = slots.words.at
    try:
        return "thing" not in Slots(slots.words, slots.scene, numbers_are_rooms=False).read()
    except HousewrightError:
        return False
    finally:
        slots.words.at = start


def _read_sort(slots: Slots, thing: Opening | Stair, start: int) -> bool:
    trial = Slots(slots.words, slots.scene)
    new = read_new(trial)
    if not new or new.sort not in (OPENINGS if isinstance(thing, Opening) else STAIRS):
        return False
    if "noted" in trial:
        trial.fill("looks", (trial.values.pop("noted").rpartition(" ")[0] or new.sort,))
    slots.values |= trial.values
    slots.typed |= trial.typed
    if new.sort == "gate":
        slots.fill("double", True, start)
    # "Make it a secret door" asks for no other kind, and "make it a door" asks for nothing else.
    kind = {"gate": "door", "stair": "flight"}.get(new.sort, new.sort)
    is_already = kind == getattr(thing, "kind", None) or new.sort in ("stair", "hatch")
    return (is_already and bool(slots.values)) or slots.fill("kind", kind, start)
