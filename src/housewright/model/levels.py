"""Where a storey stands in a building, by its level."""

GROUND_LEVEL = 0


def on_ground(level: int) -> bool:
    """Whether a level is that of the storey that one enters from the ground outside."""
    return level == GROUND_LEVEL


def above_ground(level: int) -> bool:
    return level > GROUND_LEVEL


def below_ground(level: int) -> bool:
    return level < GROUND_LEVEL
