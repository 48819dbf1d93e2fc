"""The form, pitch and covering that a building's climate favours."""

import tomllib
from functools import cache
from random import Random

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from housewright import data
from housewright.model.building import Building
from housewright.model.fabric import Terrain
from housewright.model.roofs import Covering, RoofForm

HUMBLE_M2 = 200.0  # of all its floors


class Style(Struct, frozen=True, forbid_unknown_fields=True):
    form: RoofForm
    covering: Covering
    pitch: float
    layouts: tuple[str, ...] = ()
    terrains: tuple[Terrain, ...] = ()
    cultures: tuple[str, ...] = ()
    humble: bool = False
    heated: bool = True
    commonness: float = 1.0


class Customs(Struct, frozen=True, forbid_unknown_fields=True):
    fires: tuple[str, ...]
    warmed: tuple[str, ...]
    groups: tuple[tuple[Style, ...], ...]


@cache
def customs() -> Customs:
    return msgspec.convert(tomllib.loads((data.FOLDER / "roofs.toml").read_text("utf-8")), Customs)


def style_of(building: Building, rng: Random) -> Style:
    """A building that has been roofed before keeps its covering."""
    brief = building.brief
    area = sum(len(storey.room_at) for storey in building.storeys) * building.cell**2
    humble = area <= HUMBLE_M2 and not brief.blind and not any(s.pediments for s in building.storeys)

    def suits(style: Style) -> bool:
        asked = (
            (brief.layout, style.layouts),
            (brief.terrain, style.terrains),
            (brief.culture, style.cultures),
        )
        return all(not names or name in names for name, names in asked) and (humble or not style.humble)

    styles = next(found for group in customs().groups if (found := list(filter(suits, group))))
    (style,) = rng.choices(styles, [style.commonness for style in styles])
    laid = [roof for roof in building.roofs if roof.outline and roof.covering != "canvas"]
    if main := max(laid, key=lambda roof: len(roof.cells()), default=None):
        style = replace(style, covering=main.covering or style.covering, pitch=main.pitch or style.pitch)
    form = brief.roof or ("hipped" if brief.pitch and style.form == "flat" else style.form)
    return replace(style, form=form, pitch=brief.pitch or style.pitch)
