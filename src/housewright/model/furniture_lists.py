"""Finds the list of furniture that a room takes, among the built-in lists, its style's and the user's own.

It also finds the flaws in a user's lists. The lists' own types are in `furnishing`.
"""

from collections.abc import Iterator, Mapping

from housewright.errors import unknown_names
from housewright.model.brief import Brief
from housewright.model.furnishing import (
    MAX_ENTRIES,
    Catalogue,
    RoomList,
    choices,
    entry_of,
    usual_furnishings,
    word_of,
)
from housewright.model.furniture import Design, usual_designs
from housewright.model.kinds import RoomKind
from housewright.model.layouts import LAYOUTS
from housewright.model.room_names import lineage
from housewright.model.style import style_of

MAX_LIKES = 8  # rooms in a chain, each like the next


def lists_of(own: Catalogue, brief: Brief) -> dict[str, RoomList]:
    """Returns the lists for a brief's building, by name: the user's, over its style's, over the built-in ones."""
    return usual_furnishings().rooms | style_of(brief).furniture | _users_lists(own, brief)


def _users_lists(own: Catalogue, brief: Brief) -> dict[str, RoomList]:
    return own.rooms | own.layouts.get(brief.layout, {})


def styled_lists() -> dict[str, dict[str, RoomList]]:
    """Returns the styles' lists as a user's file would hold them, by the name of each layout whose style has any."""
    return {layout: lists for layout in LAYOUTS if (lists := style_of(Brief(layout=layout)).furniture)}


def list_name(room: RoomKind, own: Catalogue, brief: Brief) -> tuple[str, bool]:
    """Returns the name of the list that a room takes, and whether it is named for the room or is a last resort."""
    lists, kind, name = lists_of(own, brief), room.kind.casefold(), (room.name or room.kind).casefold()
    last_words = (text.rpartition(" ")[2] for text in (name, kind))
    in_own = [word for word in last_words if word in _users_lists(own, brief)]
    for key in (f"{kind}: {name}", name, kind, *in_own, *lineage(kind), *lineage(name)):
        if key in lists:
            return key, True
    return "courtyard" if not room.roofed else "hall" if room.access == "circulation" else "chamber", False


def flaws(own: Catalogue, designs: Mapping[str, Design]) -> Iterator[str]:
    """Yields what is amiss in a user's entries, given their designs. Each flaw says where, and a way out."""
    usual, kinds = usual_furnishings(), {**usual_designs(), **designs}
    yield from unknown_names("used", own.used, kinds, "piece")
    for name, group in own.groups.items():
        words = [word for row in (*(group.rows or [name]), *group.coarse) for word in row.split()]
        pieces = [kind for kind, _ in map(word_of, words) if kind is not None]
        if not pieces or not all(map(str.split, group.rows + group.coarse)):
            yield f"group {name!r} has no piece, or an empty row. Write a piece's name, or a dot for free floor."
        yield from unknown_names(f"group {name!r}", [*pieces, *filter(None, [group.rug])], kinds, "piece")
    for name, group in (usual.groups | own.groups).items():
        if group.rug in kinds and kinds[group.rug].blocks:
            yield f"the rug of group {name!r} would block the floor. Give it a design with blocks = false."
    things = {*kinds, *usual.groups, *own.groups}
    for layout in ("", *styled_lists(), *own.layouts):
        lists = lists_of(own, Brief(layout=layout))
        lengths: dict[str, int] = {}
        for name, lines in (own.rooms | own.layouts.get(layout, {})).items():
            for entry in map(entry_of, lines):
                if (entry.put is None) == (entry.like is None):
                    yield f"an entry of room {name!r} needs either put or like. Give one of them."
                yield from unknown_names(f"room {name!r}", _names(entry.put), things, "piece or group")
                yield from unknown_names(f"room {name!r}", _names(entry.counting), kinds, "piece")
                yield from unknown_names(f"room {name!r}", _names(entry.like), lists, "room")
            if _length(name, lists, lengths, MAX_LIKES) > MAX_ENTRIES:
                yield (
                    f"room {name!r} is like itself, or goes through over {MAX_LIKES} other rooms, "
                    f"or comes to over {MAX_ENTRIES} entries. Shorten its list."
                )


def _names(line: str | None) -> list[str]:
    return [name for tier in choices(line) for name in tier] if line else []


def _length(name: str, lists: dict[str, RoomList], lengths: dict[str, int], likes: int) -> int:
    """Returns the most entries that a list can come to. A ring of likes, or too long a chain, is too many."""
    if name not in lengths:
        lengths[name] = MAX_ENTRIES + 1
        if likes >= 0:
            lengths[name] = sum(
                max((_length(other, lists, lengths, likes - 1) for other in _names(entry.like)), default=1)
                for entry in map(entry_of, lists.get(name, ()))
            )
    return lengths[name]
