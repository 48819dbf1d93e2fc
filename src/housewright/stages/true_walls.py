"""Builds a footprint's slanted and curved edges as they are."""

from housewright.model.building import Building
from housewright.model.site import Site


def follow_outline(building: Building, site: Site) -> Building:
    return building
