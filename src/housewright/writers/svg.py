"""A plan or a map as SVG. Its text is drawn by the viewer, in our font if it has it."""

from housewright.model.building import Building
from housewright.model.town import Town
from housewright.writers import pictures
from housewright.writers.options import Options


def is_for_players(building: Building, options: Options) -> bool:
    """An animation is never the players', and refuses their view."""
    return not options.animate and pictures.is_for_players(building, options)


def write(subject: Building | Town, options: Options) -> bytes:
    if options.animate and isinstance(subject, Building):
        from housewright.writers.gif import heist_film

        return heist_film(subject, options).svg().encode()
    return pictures.picture_of(subject, options).svg().encode()
