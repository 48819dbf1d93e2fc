"""All that a package needs to import to add a layout, a stage, a rule or a format. docs/extensions.md says how.

These names are public, as those of `housewright` itself are. A building and its parts are frozen values, field for
field as docs/file-format.md has them, and `replace` makes a changed copy of one.
"""

from msgspec.structs import replace

from housewright.checks import Fault
from housewright.errors import DoesNotFit, HousewrightError
from housewright.layouts.grounds import grounds, settled
from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.extensions import Format, Layout, Rule, Stage
from housewright.model.geometry import Cell, Rect, Side, Span
from housewright.model.plan import Ids, Plan, stacked
from housewright.model.site import Site
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening, Room, Storey
from housewright.model.things import exchanged, new_ids
from housewright.solids.stairs.fitting import fit_stairs

__all__ = [
    "Brief",
    "Building",
    "Cell",
    "DoesNotFit",
    "Fault",
    "Format",
    "Furniture",
    "HousewrightError",
    "Ids",
    "Layout",
    "Opening",
    "Plan",
    "Rect",
    "Room",
    "Rule",
    "Side",
    "Site",
    "Span",
    "Stage",
    "Stair",
    "Storey",
    "exchanged",
    "fit_stairs",
    "grounds",
    "new_ids",
    "replace",
    "settled",
    "stacked",
]
