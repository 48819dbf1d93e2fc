"""A plan or a map as SVG. Its text is drawn by the viewer, in our font if it has it."""

from housewright.model.building import Building
from housewright.model.town import Town
from housewright.writers.options import Options
from housewright.writers.pictures import picture_of


def write(subject: Building | Town, options: Options) -> bytes:
    if options.animate and isinstance(subject, Building):
        from housewright.writers.gif import heist_film

        return heist_film(subject, options).svg().encode()
    return picture_of(subject, options).svg().encode()
