"""Turns the settings in a studio tab's address into a request for a building, and into the command that makes it."""

import re
from pathlib import PurePath
from typing import NamedTuple

from housewright import api
from housewright.errors import HousewrightError, command_line
from housewright.model.brief import FEATURES
from housewright.readers.brief import OF_FOOTPRINT, OF_HEIGHTMAP, built_in
from housewright.readers.settings import FILES
from housewright.studio.file_cache import File, FileCache
from housewright.studio.limits import PAINTED_CELLS
from housewright.studio.uploads import ROLES, placed

# The keys of a brief that an address may hold. None names a file.
FLAGS = (
    "seed",
    "layout",
    "extensions",
    "size",
    "cell",
    "storeys",
    "cellars",
    "secrets",
    "feature",
    "terrain",
    "culture",
    "slope",
    "modules",
    "heist",
    "rooms",
)
OF_LAYOUTS = ("symmetry", "grid", "front", "courts", "modules", "cutoff", "quit", "paint")
OF_FEATURES = (*FEATURES, "tower_shape")
SETTINGS = tuple(
    dict.fromkeys(
        (*FLAGS, *OF_LAYOUTS, *OF_FEATURES, *OF_FOOTPRINT, *OF_HEIGHTMAP, "roof", "furnished", "guards")
    )
)
# New furniture keeps a heist, so in this order neither seed changes what the other gave.
REDONE = {"heist_seed": "heist", "furniture_seed": "furniture"}
# Besides those: a built-in brief, a painted footprint, the tokens of the uploads, and that of the edits.
KEYS = ("brief", *SETTINGS, *REDONE, "painted", *ROLES, "edits")
OF_WALLS = ("own_brief", "footprint", "painted", "heightmap", "kit")  # a saved building has no use for these
PAINTED_FILE = "footprint.txt"

Values = dict[str, str]


class BuildRequest(NamedTuple):
    """All that a worker needs to make a building. It reads no file but these, and the built-in brief."""

    brief: str
    settings: Values
    seeds: Values  # of the stages that are drawn again
    phrases: tuple[str, ...] = ()  # the edits that were then made
    snapshot: bytes = b""  # what they made, which is opened in place of making it all again
    footprint: File | None = None
    saved: File | None = None
    own_brief: File | None = None  # in place of the built-in one
    heightmap: File | None = None
    kit: File | None = None
    furniture: File | None = None
    theme: File | None = None

    @staticmethod
    def of(values: Values, uploads: FileCache) -> "BuildRequest":
        """The request for the values in an address, with its uploaded files looked up by their tokens."""
        if "saved" in values:
            values = {key: text for key, text in values.items() if key not in OF_WALLS}
        files = {key: file for key in ROLES if (file := uploads.get(values.get(key, "")))}
        if lost := next((key for key in ROLES if key in values and key not in files), None):
            raise HousewrightError(
                f"The {ROLES[lost].noun} that was uploaded is no longer held. "
                "Choose it again, and all is as you left it."
            )
        if not re.fullmatch(r"[\w :-]*", values.get("projection", "")):  # a longer one could name a file
            raise HousewrightError("Give the projection as metres, or as a code such as EPSG:3067.")
        if "painted" in values:
            files["footprint"] = File(PAINTED_FILE, "\n".join(rows_in(values["painted"])).encode())
        settings = {key: values[key] for key in SETTINGS if key in values}
        seeds = {stage: values[key] for key, stage in REDONE.items() if key in values}
        own = files.get("own_brief")
        brief = PurePath(own.name).stem if own else built_in(values.get("brief", api.DEFAULT_BRIEF)).stem
        return BuildRequest(brief, settings, seeds, (), b"", **placed(files))

    @property
    def uploads(self) -> dict[str, File]:
        """The user's own files by their keys, each named as it lies in the working folder."""
        return {key: file for key in ROLES if (file := getattr(self, key))}

    @property
    def named_files(self) -> Values:
        """The names of the uploads that are settings of a brief, by their keys."""
        return {key: file.name for key, file in self.uploads.items() if key in FILES}

    @property
    def stem(self) -> str:
        """The name, without an extension, for the files that are downloaded."""
        return PurePath(self.saved.name).stem if self.saved else f"{self.brief}-{self.settings.get('seed')}"

    def command(self) -> str:
        """The command line that makes the same building, given any uploaded or painted file in the working folder."""
        commands = []
        if self.saved:
            name = self.saved.name
            for stage, settings in self.redoings():
                commands.append(
                    ["redo", name, stage, *_flags(settings), "-o", name := f"{self.stem}-{stage}.json"]
                )
            words = ["edit", name, *self.phrases] if self.phrases else ["export", name]
        else:
            words = ["build", self.own_brief.name if self.own_brief else self.brief, *_flags(self.settings)]
            if self.seeds:
                words += _flags({"seeds": ",".join(f"{stage}={seed}" for stage, seed in self.seeds.items())})
            words += _flags(self.named_files)
            if self.phrases:
                commands.append([*words, "-o", name := f"{self.stem}-unedited.json"])
                words = ["edit", name, *self.phrases]
        words += ["--theme", self.theme.name] if self.theme else []
        commands.append([*words, "-o", f"{self.stem}.glb"])
        return " && ".join(command_line(["housewright", *each]) for each in commands)

    def redoings(self) -> list[tuple[str, Values]]:
        """The stages to redo on a saved building, in order, each with its settings."""
        own = {"heist": self.settings.get("heist"), "furniture": self.named_files.get("furniture")}
        return [
            (stage, {"seed": seed} | ({stage: text} if (text := own[stage]) else {}))
            for stage, seed in self.seeds.items()
        ]


def _flags(settings: Values) -> list[str]:
    pairs = (
        (f"--{key}", text) if key in (*FLAGS, *FILES) else ("--set", f"{key}={text}")
        for key, text in settings.items()
    )
    return [word for pair in pairs for word in pair]


def painted(rows: list[str]) -> str:
    """A drawing in # and dots as text that is short enough for an address: a hexadecimal number for each row."""
    numbers = (int("0" + row[::-1].replace("#", "1").replace(".", "0"), 2) for row in rows)
    return "-".join(f"{number:x}" for number in numbers)


def rows_in(painting: str) -> list[str]:
    """The drawing in # and dots that `painted` encoded."""
    width, depth = PAINTED_CELLS
    try:
        numbers = [int(row, 16) for row in painting.split("-")]
    except ValueError:
        numbers = []
    if not numbers or len(numbers) > depth or max(numbers) >> width:
        raise HousewrightError("The painted footprint in the address is damaged. Paint it again.")
    return ["".join(".#"[number >> x & 1] for x in range(width)) for number in numbers]
