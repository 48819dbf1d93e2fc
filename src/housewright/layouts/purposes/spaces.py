"""What a layout hands over to be given purposes: its spaces, each with what the layout knows of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from housewright.model.geometry import Rect
from housewright.model.kinds import RoomKind


@dataclass(eq=False, slots=True)
class Space:
    """A room whose walls are settled. A layout fills in the traits that it knows, and leaves the rest."""

    level: int
    rects: tuple[Rect, ...]
    area: float  # in m²
    width: float  # in metres
    purpose: RoomKind | None = None  # what the layout made it for, and in the end what it is given
    spare: bool = True  # it may be given a purpose other than the one that it was made for
    quarter: str = ""  # the part of the house that it lies in, as purposes.toml names it
    closet: bool = False  # it was cut from the end of a larger room
    on_axis: bool = False
    depth: float = 0.5  # 0 at the front door, and 1 deep inside or far upstairs
    rearward: float = 0.5  # 0 at the front, and 1 at the back or wherever else the servants work
    airy: bool = False  # it has a window on the open air, or a wall that could take one
    glazed: bool = False  # it has a window that can't be taken away
    in_facade: bool = False  # it would leave a blank in a row of windows if it had none
    gloomy: bool = False  # it is too dark to live in, unless it is airy and given a window
    on_street: bool = False  # it has a wall that could take an outside door
    # Each space that it shares a wall with, and whether a door may be added in that wall.
    neighbours: dict["Space", bool] = field(default_factory=dict, repr=False)
    doors: list["Space"] = field(default_factory=list, repr=False)  # the spaces that it opens into
    source: "Space | None" = field(default=None, repr=False)  # the space that it is reached from
    images: list["Space"] = field(default_factory=list, repr=False)  # its twin in each mirror of the plan

    @property
    def roofed(self) -> bool:
        return self.purpose is None or self.purpose.roofed

    @property
    def is_dead_end_closet(self) -> bool:
        return self.closet and len(self.doors) == 1

    def is_already(self, entry: RoomKind) -> bool:
        """Whether the layout made it as a room of an entry's kind, or labelled it as one."""
        made = self.purpose
        return made is not None and not {made.kind, made.name}.isdisjoint({entry.kind, entry.name} - {None})

    def ways_in(self) -> int:
        """Returns the number of its doors, without those to closets that could be its own."""
        return sum(
            not other.is_dead_end_closet or (other.purpose is not None and other.purpose.access != "closet")
            for other in self.doors
        )

    def beyond(self) -> list["Space"]:
        """Returns the spaces that are reached through it."""
        found = [self]
        for here in found:
            found += [there for there in here.doors if there.source is here]
        return found[1:]

    def may_open_into(self, other: "Space") -> bool:
        """Whether it has a door to a neighbour, or could have one whose mirror images intrude on nobody."""
        return other in self.doors or (
            self.neighbours[other]
            and all(
                space.purpose.passable if space.purpose else not space.closet
                for space in (self, other, *self.images, *other.images)
            )
        )

    def open_into(self, other: "Space") -> None:
        """Records a door to a neighbour, and the mirror images of that door."""
        for here, there in zip((self, *self.images), (other, *other.images), strict=True):
            if there not in here.doors:
                here.doors.append(there)
                there.doors.append(here)


def find_neighbours(spaces: Iterable[Space]) -> None:
    """Records which spaces share a wall, for a layout that takes no further doors."""
    rects = [(space, rect) for space in spaces for rect in space.rects]
    space_at = {(space.level, cell): space for space, rect in rects for cell in rect.cells()}
    for space, rect in rects:
        for cell in rect.rim():
            if (other := space_at.get((space.level, cell))) and other is not space:
                space.neighbours[other] = False
