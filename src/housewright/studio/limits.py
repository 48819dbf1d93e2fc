"""The limits on what the studio accepts. They are lower than the command's, so that every tab stays quick."""

import math

from housewright.errors import HousewrightError

MAX_UPLOAD_BYTES = 8_000_000  # of the files that are chosen at one time
MAX_UPLOAD_FILES = 200  # in one upload, such as a theme with its models and textures
MAX_UNPACKED_BYTES = 32_000_000  # of the same
MAX_SIDE_CELLS = 200
MAX_CELLS = 30_000  # the grid's, times its storeys
MAX_LISTED_ROOMS = 60
MAX_ART_SIDE_CELLS = 100
MAX_SETTING_LETTERS = 80
MAX_MOVES = 20_000  # in a game, whose address has a letter for each
MAX_PHRASE_LETTERS = 10_000  # of one edit, which may hold a note
MAX_LISTED_WORKS = 50  # edited buildings; the others are reached only by their addresses
MAX_WORKERS = 8
UPLOADS_BYTES = 64_000_000  # kept in memory; the oldest are forgotten
STORED_UPLOADS_BYTES = 256_000_000  # kept in the user's folder; likewise
DRAFTS_BYTES = 16_000_000  # the steps of edited buildings, in memory
STORED_DRAFTS_BYTES = 100_000_000  # and in the user's folder
MODELS_BYTES = 64_000_000
PAINTED_CELLS = (40, 28)  # the board on which a footprint is painted


def refuse_large(what: str, size: tuple[int, int], storeys: int | None, command: str = "build") -> None:
    if max(size) > MAX_SIDE_CELLS or math.prod(size) * (storeys or 1) > MAX_CELLS:
        raise HousewrightError(
            f"This {what} is {size[0]:,} × {size[1]:,} cells. The studio takes {MAX_SIDE_CELLS} a side, and "
            f"{MAX_CELLS:,} over all storeys. The {command} command takes more."
        )
