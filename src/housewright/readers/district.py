"""Chooses the settings and the briefs for a town that is built on the footprints of a real district."""

from msgspec.structs import replace

from housewright import data
from housewright.errors import warn
from housewright.model.district import zoning
from housewright.model.kinds import usual
from housewright.model.town_charter import MAX_HOUSES
from housewright.readers.brief import OF_HEIGHTMAP, Request, read_brief
from housewright.readers.tables import Settings
from housewright.readers.values import printable

# What the footprints settle, or what the file can't place: a district has no streets, and stands on level ground.
_SETTLED = ("terraced", "lane", "walls", "harbour", "temples", "slope", "heightmap", *OF_HEIGHTMAP)


def settings_for(settings: Settings, given: Settings, usual_town: Settings) -> Settings:
    """A district's settings: those that the user chose, without those left as they are in the usual town."""
    chosen = {key: value for key, value in settings.items() if key in given or value != usual_town.get(key)}
    for key in _SETTLED:
        if chosen.pop(key, None):
            warn(f"{key} has no effect on a district of footprints.")
    return {"name": printable(settings["footprints"].stem), "houses": MAX_HOUSES, "mix": []} | chosen


def usual_briefs() -> dict[str, Request]:
    names = dict.fromkeys(size.brief for use in zoning().uses for size in use.sizes)
    return {name: _usual_brief(name) for name in names}


def _usual_brief(name: str) -> Request:
    path = data.FOLDER / "district" / f"{name}.toml"
    if not path.is_file():
        return read_brief(name, {"seed": 0})
    brief, files, _ = read_brief(path, {"seed": 0})
    listed = {entry.kind for entry in brief.rooms}
    barred = (replace(usual(kind), count=0) for kind in zoning().domestic if kind not in listed)
    return Request(replace(brief, rooms=(*brief.rooms, *barred)), files, path)
