"""The controls at the side of the studio's Build view."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import get_args

from nicegui import ui

from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.fabric import TERRAINS, usual_fabric
from housewright.model.heist import Difficulty
from housewright.model.limits import MAX_CELLARS, MAX_STOREYS
from housewright.model.roofs import RoofForm
from housewright.readers import images
from housewright.readers.brief import OF_HEIGHTMAP
from housewright.studio.building_page import BuildingPage
from housewright.studio.controls import button, div, icon_button, section
from housewright.studio.extension_controls import add_extension_controls
from housewright.studio.form import SettingsForm, titled
from housewright.studio.order import OF_FEATURES, OF_LAYOUTS, OF_WALLS
from housewright.studio.painter import paint_footprint
from housewright.studio.seed_sheet import browse_seeds
from housewright.studio.upload_controls import LIMIT, UploadRow, uploader
from housewright.studio.wording import CONTROLS, YES_OR_NO

MAPS = (".geojson", ".json", ".wkt")  # the footprints that have no pixels
OWN_FILES = ("own_brief", "kit", "furniture", "theme", "heightmap")
CHOSEN = {"": "As the seed chooses"}
USUAL = {"": "As usual"}
# The most that each list offers, of the features that are counted. An address may hold more.
COUNTED = {"cellars": MAX_CELLARS, "secrets": 4, "towers": 4, "bays": 4, "balconies": 4, "oriels": 4}
CHIEF_FEATURES = ("cellars", "attic", "secrets", "tall_hall")
FOLDED_FEATURES = tuple(key for key in OF_FEATURES if key not in CHIEF_FEATURES)


def _add_features(form: SettingsForm, keys: Iterable[str]) -> None:
    with div("pair"):
        for key in keys:
            if key in COUNTED:
                choices = {str(count): str(count or "None") for count in range(COUNTED[key] + 1)}
            else:
                choices = titled(("round", "polygonal")) if key == "tower_shape" else YES_OR_NO
            form.choice(key, CONTROLS[key], USUAL | choices)


class Sidebar:
    def __init__(self, page: BuildingPage) -> None:
        self.page, form = page, page.form
        page.add_saved()
        with section() as self.choice, page.add_brief_and_seed():
            icon_button("Browse a sheet of seeds", "grid_view", lambda: browse_seeds(page))
        with self.choice:
            self.about = ui.label().classes("about")
        with section("Walls") as self.walls:
            self._add_walls(form)
        with section("Features") as self.features:
            _add_features(form, CHIEF_FEATURES)
            with ui.expansion("Towers, balconies and more").props("dense").classes("more") as self.more:
                _add_features(form, FOLDED_FEATURES)
        self._unfolded_for: set[str] = set()
        with section("Inside"):
            with div("pair"):
                form.choice("furnished", "Furniture", USUAL | {"true": "Furnished", "false": "Bare"})
                form.choice("heist", "Heist", self._heists)
            with div("pair"):
                with form.field("furniture_seed"):
                    self.refurnish = button("Refurnish", "chair", lambda: page.roll("furniture_seed"))
                with form.field("heist_seed"):
                    self.new_heist = button("New heist", "key", lambda: page.roll("heist_seed"))
        with section("Place") as self.place:
            with div("pair"):
                form.choice("terrain", "Terrain", TERRAINS)
                form.choice("culture", "Culture", self._cultures)
            form.choice("roof", "Roof", {"": "As the climate favours"} | titled(get_args(RoofForm)))
            form.slider("slope", "Slope", 0, 40, unit="%")
        with section("Your own files"):
            self._add_uploads(form)

    def _add_uploads(self, form: SettingsForm) -> None:
        self.rows = {key: UploadRow(self.page, key) for key in OWN_FILES}
        form.text("heightmap_scale", CONTROLS["heightmap_scale"], "such as 20m")
        form.text("heightmap_pixel", CONTROLS["heightmap_pixel"], "1m")
        form.text("heightmap_at", CONTROLS["heightmap_at"], "metres east and south, such as 40x25")
        ui.label(
            f"Up to {LIMIT} each. Choose a file with the models and others that it names, or a zip."
        ).classes("hint")

    def _cultures(self) -> dict[str, str]:
        """The built-in cultures, and those of the kit of the building that is shown."""
        kit = self.page.made.building.kit if self.page.made else None
        return titled([Brief().culture, *usual_fabric().cultures, *(kit.cultures if kit else ())])

    def _add_walls(self, form: SettingsForm) -> None:
        page = self.page
        add_extension_controls(form, lambda: page.brief_of(page.asked).extensions)
        with div("pair"):
            form.size("size", "Size", lambda: "ft" if page.asked.get("cell", "").endswith("ft") else "m")
            form.choice("cell", "Cell", self._cells)
        form.slider("storeys", "Storeys", 1, MAX_STOREYS)
        form.lines("rooms", "Rooms", "e.g. kitchen, three bedrooms and a yard")
        form.choice("symmetry", "Symmetry", {"": "Left and right", "both": "Both ways", "none": "None"})
        form.choice("grid", "Grid of rooms", CHOSEN | {"3x3": "3 × 3", "5x3": "5 × 3"})
        form.choice("front", "Front", CHOSEN | titled(("portico", "loggia")))
        form.slider("courts", "Courts", 1, 4)
        form.slider("modules", "Modules", 2, 30)
        form.slider("cutoff", "Cutoff", 1, 8)
        form.slider("quit", "Quit", 0, 1, 0.05)
        form.slider("paint", "Painted", 0, 1, 0.05)
        with form.field("footprint", also="painted"):
            ui.label("Footprint").classes("caption")
            button("Paint", None, lambda: paint_footprint(page))
            button("Upload", None, uploader(page, "footprint", ("painted", "size")))
            self.unpaint = icon_button(
                "Remove the footprint", "close", lambda: page.change({"footprint": "", "painted": ""})
            )
        form.text("projection", CONTROLS["projection"], "metres, or a code such as EPSG:3067", ["metres"])
        form.text("pixel", CONTROLS["pixel"], "such as 0.5m")
        form.text("feature", CONTROLS["feature"], "from 0, if the file has several")

    def _cells(self) -> dict[str, str]:
        usual = self.page.brief_of(self.page.asked).cell
        return {"": f"{usual:.4g} m"} | ({} if usual == 1 else {"1": "1 m"}) | {"1.2": "1.2 m", "5ft": "5 ft"}

    def _heists(self) -> dict[str, str]:
        """The choices of heist, with their titles. That of a brief or a saved building can only be replaced."""
        usual = "As in the brief" if self.page.brief_of(self.page.asked).heist else "None"
        return {"": "As saved" if "saved" in self.page.values else usual} | titled(get_args(Difficulty))

    def show(self, building: Building | None) -> None:
        """Shows the controls that bear on the brief, at the values asked for, or else at the brief's own."""
        page, form = self.page, self.page.form
        values, asked, is_saved = page.values, page.asked, page.is_on_saved
        brief = page.brief_of(asked)
        form.show(asked)
        page.show_saved()
        self.about.text = brief.description
        self.choice.visible = self.walls.visible = self.features.visible = self.place.visible = not is_saved
        form.fields["furnished"].visible = not is_saved
        in_use = values.keys() | {change.key for change in page.refused}
        for key in OF_LAYOUTS:
            form.fields[key].visible = key in brief.traits.own_keys or key in in_use
        if (folded := in_use.intersection(FOLDED_FEATURES)) - self._unfolded_for:
            self.more.value = True  # once for each, so that no setting or refusal starts out of sight
        self._unfolded_for = folded
        file = page.backend.uploads.get(asked.get("footprint", ""))
        suffix = PurePath(file.name).suffix.lower() if file else ""
        for key in ("projection", "feature"):
            form.fields[key].visible = key in asked or bool(file and suffix not in images.EXTENSIONS)
        form.fields["pixel"].visible = "pixel" in asked or bool(file and suffix not in MAPS)
        for key, row in self.rows.items():
            row.show()
            form.fields[key].visible = not (is_saved and key in OF_WALLS)
        for key in OF_HEIGHTMAP:
            form.fields[key].visible = not is_saved and (key in asked or "heightmap" in asked)
        form.fields["slope"].visible = "slope" in in_use or not ("heightmap" in values or brief.heightmap)
        self.unpaint.visible = "footprint" in values or "painted" in values
        self.refurnish.enabled = bool(building and (is_saved or building.brief.is_furnished))
        self.new_heist.enabled = bool(building and building.heist)
