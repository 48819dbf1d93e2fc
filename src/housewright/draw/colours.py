"""Mixes colours, each of which is written as #rrggbb."""

SHADOW = "#171226"
SUNLIGHT = "#fff4d2"


def blend(colour: str, other: str, share: float) -> str:
    """A colour mixed with some share of another."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(share * added + (1 - share) * own) for own, added in pairs).hex()


def lit(colour: str, light: float) -> str:
    """A colour in some light, from -1, which is deep shadow, to 1, which is full sun."""
    return blend(colour, SUNLIGHT if light > 0 else SHADOW, min(abs(light), 1))


def glaze(colour: str, opacity: float) -> str:
    """A colour with an opacity, as #rrggbbaa, so that what is under it shows."""
    return f"{colour}{round(255 * opacity):02x}"
