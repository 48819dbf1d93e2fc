"""Chooses the form, pitch and covering of a building's roofs: those of its style, or else of its climate."""

from functools import cache
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from housewright import data
from housewright.model.building import Building
from housewright.model.style import RoofCustom, style_of

HUMBLE_M2 = 200.0  # of all its floors


class RoofRules(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of data/roofs.toml, which explains each key."""

    fires: tuple[str, ...]
    warmed: tuple[str, ...]
    groups: tuple[tuple[RoofCustom, ...], ...]


@cache
def roof_rules() -> RoofRules:
    return data.read("roofs.toml", RoofRules)


def suited_roofs(building: Building) -> list[RoofCustom]:
    """The ways to roof a building that its style has, or else its climate."""
    brief = building.brief
    area = sum(len(storey.room_at) for storey in building.main_storeys) * building.cell**2
    humble = area <= HUMBLE_M2 and not brief.blind and not any(s.pediments for s in building.storeys)

    def suits(custom: RoofCustom) -> bool:
        asked = ((brief.terrain, custom.terrains), (brief.culture, custom.cultures))
        return all(not names or name in names for name, names in asked) and (humble or not custom.humble)

    groups = (style_of(brief).roofs, *roof_rules().groups)
    return next(found for group in groups if (found := list(filter(suits, group))))


def choose_roof(building: Building, rng: Random) -> RoofCustom:
    """Returns how to roof a building. One that has been roofed before keeps its covering and its pitch."""
    brief, suited = building.brief, suited_roofs(building)
    (custom,) = rng.choices(suited, [custom.commonness for custom in suited])
    laid = [roof for roof in building.roofs if roof.outline and roof.covering != "canvas" and not roof.spire]
    if main := max(laid, key=lambda roof: len(roof.cells()), default=None):
        custom = replace(custom, covering=main.covering or custom.covering, pitch=main.pitch or custom.pitch)
        custom = replace(custom, form=main.form) if building.attic else custom
    form = brief.roof or ("hipped" if brief.pitch and custom.form == "flat" else custom.form)
    return replace(custom, form=form, pitch=brief.pitch or custom.pitch)
