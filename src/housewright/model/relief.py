"""A heightmap, as it was read."""

from msgspec import Struct


class Relief(Struct, frozen=True):
    pixel: float
