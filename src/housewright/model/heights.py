"""The heights of sills, heads and ceilings above a storey's floor, where a file gives none."""

from housewright.model.storey import Opening, Storey

SLAB_M = 0.14  # what a floor or a flight takes from the height under it
# In a tall room a head rises to a share of the ceiling's height, until the opening would look like a slot.
MOST_SLENDER = 2.5  # height ÷ width
ATTIC_DOOR_HEAD_M = 1.95  # lower than others, so that a door fits under a slope


def ceiling_of(storey: Storey) -> float:
    return storey.height - SLAB_M


def ceiling_level(storey: Storey) -> float:
    """The height of a storey's ceiling above the ground, and not above its floor."""
    return storey.elevation + ceiling_of(storey)


def sill_and_head(opening: Opening, storey: Storey, cell: float) -> tuple[float, float]:
    """The heights of an opening's sill and head above the floor, in metres.

    No head is above the ceiling. A colonnade has no wall over it, as its columns carry an entablature.
    """
    usual, ceiling = opening.traits, ceiling_of(storey)
    sill = usual.sill if opening.sill is None else opening.sill
    if opening.head is not None:
        head = opening.head
    elif usual.head is None or storey.is_colonnade(opening):
        head = ceiling
    elif storey.attic:
        head = ATTIC_DOOR_HEAD_M
    else:
        tall = min(usual.share_of_ceiling * ceiling, sill + MOST_SLENDER * opening.span.length * cell)
        head = max(usual.head, round(tall, 2))
    return sill, min(head, ceiling)
