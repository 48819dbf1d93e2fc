"""Tries each limit of size just under and just over, and prints the table of docs/limits.md.

python benchmarks/limits.py [WORD...]

Words pick the rows that hold any of them. Each command runs in a process of its own, under a cap on memory and on
processor time. Exits with 1 if one at a limit fails, or if one past it is not refused at once. It needs Linux.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir
from typing import NamedTuple

import limit_inputs as inputs

from housewright import batch
from housewright.art import settings as art
from housewright.draw.battlemap import frame
from housewright.model import heist, kit, limits, town_charter
from housewright.readers import furniture, heightmap, models, queries, saved, tables, theme
from housewright.readers.footprint import drawing, files, image, polygons, snapping, tracing
from housewright.readers.maps import documents, layers
from housewright.rectangles import cover
from housewright.studio import limits as studio
from housewright.writers import art as posters
from housewright.writers import lattice, pictures, towns
from housewright.writers.pdf import booklet

CAP_BYTES = 6 * 10**9  # of address space
CAP_S = 600
AT_ONCE_S = 3  # of processor time, with Python's start

# A process starts with the peak of its parent's memory, so a small one stands between this and the command.
LAUNCHER = f"""
import resource, subprocess, sys
resource.setrlimit(resource.RLIMIT_AS, ({CAP_BYTES},) * 2)
resource.setrlimit(resource.RLIMIT_CPU, ({CAP_S},) * 2)
done = subprocess.run([sys.executable, "-m", "housewright", *sys.argv[1:]], stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(done.returncode, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)
"""


class Limit(NamedTuple):
    what: str
    most: int
    job: str = ""  # what is done at the limit, in words
    command: str = ""  # in which {n} is the amount. With no job, it is only tried past the limit
    make: Callable[[int], object] | None = None  # writes the command's files, for an amount
    steps: tuple[int, int] | None = None  # the two {n}, where they are not the limit and one more
    studio: bool = (
        False  # the command does the same work, but has a higher limit. tests/studio goes past these
    )


class Outcome(NamedTuple):
    status: int
    seconds: float
    megabytes: float
    said: str


BUILD = "build --seed 1 -o out.json"
ON_HILL = f"{BUILD} house --heightmap a.png --set heightmap_scale=200"
THEMED = "build cottage --seed 1 --theme a.toml -o out.glb"
LIMITS = (
    Limit(
        "cells along a side of a building",
        limits.MAX_SIDE_CELLS,
        "a `house` 12 m deep",
        f"{BUILD} house --storeys 1 --size {{n}}x12",
    ),
    Limit(
        "cells in a building, over all storeys",
        limits.MAX_CELLS,
        "a furnished `house` of 500 × 500 m",
        f"{BUILD} house --size 500x{{n}} --storeys 4",
        steps=(500, 501),
    ),
    Limit("storeys", limits.MAX_STOREYS, "a `manor`", f"{BUILD} manor --storeys {{n}}"),
    Limit(
        "entries in a list of rooms",
        limits.MAX_ROOM_ENTRIES,
        "a house of them",
        f"{BUILD} a.toml --size 200x14 --storeys 6",
        inputs.room_list,
    ),
    Limit(
        "rooms of one entry",
        limits.MAX_ROOM_COUNT,
        "a house of them",
        f"{BUILD} a.toml --size 200x14 --storeys 6",
        inputs.bedrooms,
    ),
    Limit("modules in a building", limits.MAX_MODULES, "`modular`", f"{BUILD} modular --modules {{n}}"),
    Limit(
        "cells in a heist, with its margin, over the main storeys",
        heist.MAX_BOARD_CELLS,
        "a `house`",
        f"{BUILD} house --storeys 1 --heist normal --size {{n}}x194",
        steps=(290, 310),
    ),
    Limit(
        "guards",
        limits.MAX_GUARDS,
        "a `house` of 80 × 60 m",
        f"{BUILD} house --size 80x60 --heist normal --set guards={{n}}",
    ),
    Limit(
        "bytes in a TOML file",
        tables.MAX_TOML_BYTES,
        "a furnished `house`",
        f"{BUILD} house --furniture a.toml",
        inputs.many_designs,
    ),
    Limit(
        "entries in a table of a kit",
        kit.MAX_KIT_MODULES,
        "`modular`",
        f"{BUILD} modular --kit a.toml",
        inputs.large_kit,
    ),
    Limit(
        "names in a table of furniture",
        furniture.MAX_NAMES,
        "a furnished `house`",
        f"{BUILD} house --furniture a.toml",
        inputs.many_lists,
    ),
    Limit(
        "bytes in a saved file",
        saved.MAX_FILE_BYTES,
        "read and saved again",
        "export a.json -o out.json",
        inputs.crowded_building,
    ),
    Limit(
        "bytes in a file of footprints",
        files.MAX_FILE_BYTES,
        "a `house` on one of them",
        f"{BUILD} house --footprint a.geojson --feature 0 --set projection=metres",
        inputs.large_export,
    ),
    Limit(
        "points in a footprint",
        polygons.MAX_POINTS,
        "a round `house`",
        f"{BUILD} house --footprint a.wkt",
        inputs.round_tower,
    ),
    Limit(
        "pixels in a footprint's image",
        image.MAX_PIXELS,
        "a `house`",
        f"{BUILD} house --footprint a.png --set pixel=0.005",
        inputs.blot,
    ),
    Limit(
        "letters along a side of a footprint's drawing",
        drawing.MAX_SIDE_LETTERS,
        "a `house`",
        f"{BUILD} house --footprint a.txt --set pixel=0.01",
        inputs.square_drawing,
    ),
    Limit(
        "corners in a footprint's image or drawing",
        tracing.MAX_CORNERS,
        "a `house`",
        f"{BUILD} house --footprint a.png --set pixel=0.005",
        inputs.serrated,
        (49_996, 50_004),
    ),
    Limit(
        "cells of wall round a footprint",
        snapping.MAX_WALL_CELLS,
        "a comb of one room",
        f"{BUILD} split --layout undivided --footprint a.wkt",
        inputs.comb,
        (99_900, 100_100),
    ),
    Limit(
        "samples along a side of a heightmap",
        heightmap.MAX_SIDE_SAMPLES,
        "a `house` on it",
        ON_HILL,
        inputs.wide_heightmap,
    ),
    Limit(
        "bytes in a heightmap's PNG",
        heightmap.MAX_PNG_BYTES,
        "a `house` on it",
        ON_HILL,
        inputs.heavy_heightmap,
    ),
    Limit("triangles in a model", models.MAX_TRIANGLES, "the doors of a `cottage`", THEMED, inputs.door),
    Limit("bytes in a model", models.MAX_MODEL_BYTES, "the doors of a `cottage`", THEMED, inputs.heavy_door),
    Limit(
        "pixels along a side of a texture",
        theme.MAX_TEXTURE_PX,
        "the floors of a `cottage`",
        THEMED,
        inputs.texture,
    ),
    Limit(
        "bytes in a texture",
        theme.MAX_TEXTURE_BYTES,
        "the floors of a `cottage`",
        THEMED,
        inputs.heavy_texture,
    ),
    Limit(
        "cells in a map", cover.MAX_CELLS, "`cover` of a PNG", "cover a.png -o out.json", inputs.pictured_map
    ),
    Limit(
        "bytes in a map's file",
        documents.MAX_FILE_BYTES,
        "`cover` of a Tiled map",
        "cover a.tmx -o out.json",
        inputs.tiled_map,
    ),
    Limit(
        "different values in a map's layer",
        layers.MAX_TILES,
        "`cover`",
        "cover a.npy -o out.json",
        inputs.varied_map,
    ),
    Limit(
        "bytes in a file of queries",
        queries.MAX_FILE_BYTES,
        "`path` for each",
        "path a.txt --queries a.csv -o out.json",
        inputs.many_queries,
    ),
    Limit(
        "houses in a town",
        town_charter.MAX_HOUSES,
        "built and furnished",
        "town --seed 1 --houses {n} -o out.json",
    ),
    Limit(
        "footprints in a district",
        town_charter.MAX_HOUSES,
        "laid out, not built",
        "town --seed 1 --footprints a.geojson --set projection=metres --no-build -o out.json",
        inputs.district,
    ),
    Limit(
        "buildings with interiors in a town's model",
        towns.MAX_INTERIORS,
        "built and furnished",
        "town --seed 1 --houses {n} --interiors -o out.glb",
        steps=(295, 296),  # beside five temples
    ),
    Limit(
        "m² of floor with interiors in a town's model",
        towns.MAX_INTERIORS_M2,
        "100 Palladian villas",
        "export a.json --interiors -o out.glb",
        inputs.villas,
        steps=(100, 120),
    ),
    Limit("m² of floor as shells in a town's model", towns.MAX_SHELLS_M2),
    Limit(
        "pixels along a side of a town's map",
        pictures.MAX_SIDE_PX,
        "a village",
        "town village --seed 1 --no-build --pixels {n} -o out.png",
        steps=(61, 62),
    ),
    Limit(
        "pixels in a battle map",
        frame.MAX_AREA_PX,
        "a `house`",
        "build house --seed 1 --storeys 1 --size 20x20 --style battlemap --pixels {n} -o out.png",
        steps=(344, 345),
    ),
    Limit(
        "pixels along a side of a battle map",
        frame.MAX_SIDE_PX,
        "a `house`",
        "build house --seed 1 --storeys 1 --size 76x8 --style battlemap --pixels {n} -o out.png",
        steps=(195, 196),
    ),
    Limit(
        "pages of a battle map",
        booklet.MAX_TILES,
        "`split`",
        "export a.json --style battlemap --paper a4 -o out.pdf",
        inputs.long_dungeon,
        steps=(260, 290),
    ),
    Limit(
        "tiles in a Tiled or text map, over all storeys",
        lattice.MAX_TILES,
        "one room, for Tiled",
        "export a.json -o out.tmx",
        inputs.one_room,
        steps=(550, 570),
    ),
    Limit(
        "cells in a work of art",
        art.MAX_CELLS,
        "`mondrian`",
        "art mondrian --seed 1 --size {n}x512 -o out.png",
        steps=(512, 513),
    ),
    Limit(
        "pixels in a work of art",
        posters.MAX_PIXELS,
        "`mondrian` on A0",
        "art mondrian --seed 1 --paper a0 --dpi {n} -o out.png",
        steps=(311, 312),
    ),
    Limit("buildings in a batch", batch.MAX_COUNT, "", "batch cottage --count {n} --out out"),
    Limit(
        "bytes in an upload to the studio",
        studio.MAX_UPLOAD_BYTES,
        "footprints, by the command",
        f"{BUILD} house --footprint a.geojson --feature 0 --set projection=metres",
        inputs.large_export,
        studio=True,
    ),
    Limit(
        "cells along a side of a building in the studio",
        studio.MAX_SIDE_CELLS,
        "a `house` as a GLB, by the command",
        "build house --seed 1 --size {n}x12 -o out.glb",
        studio=True,
    ),
    Limit(
        "cells in a building in the studio, over the main storeys",
        studio.MAX_CELLS,
        "the same",
        "build house --seed 1 --size {n}x100 --storeys 2 -o out.glb",
        steps=(150, 151),
        studio=True,
    ),
    Limit(
        "cells along a side of a work of art in the studio",
        studio.MAX_ART_SIDE_CELLS,
        "`rectangles`, animated by the command",
        "art rectangles --seed 1 --size {n}x{n} --scanner --animate -o out.svg",
        studio=True,
    ),
)


def tried(limit: Limit, amount: int) -> Outcome:
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        if limit.make:
            limit.make(amount)
        words = limit.command.format(n=amount).split()
        done = subprocess.run(
            [sys.executable, "-c", LAUNCHER, *words], capture_output=True, text=True, check=True
        )
    status, seconds, megabytes = done.stdout.split()
    return Outcome(int(status), float(seconds), float(megabytes), done.stderr.strip()[-300:])


def measured(limit: Limit) -> tuple[str, list[str]]:
    """Its row of the table, and what went wrong."""
    under, over = limit.steps or (limit.most, limit.most + 1)
    cells, failures = [limit.what, f"{limit.most:,}", limit.job, "", "", ""], []
    if limit.job:
        done = tried(limit, under)
        cells[3:5] = f"{done.seconds:.1f}", f"{done.megabytes:,.0f}"
        if done.status:
            failures.append(f"At the limit, it ended with {done.status}: {done.said}")
    if limit.command and not limit.studio:
        refused = tried(limit, over)
        cells[5] = f"{refused.seconds:.1f}"
        names_it = any(figure in refused.said for figure in (f"{limit.most:,}", f"{limit.most / 1e6:g}"))
        if refused.status != 2 or not names_it or refused.seconds > AT_ONCE_S:
            failures.append(f"Past the limit, it ended with {refused.status} in {cells[5]} s: {refused.said}")
    return f"| {' | '.join(cells)} |", failures


if __name__ == "__main__":
    print("| what | at most | tried with | s | MB | refused in, s |\n|---|--:|---|--:|--:|--:|")
    is_sound = True
    for limit in LIMITS:
        if any(word in limit.what for word in sys.argv[1:] or [""]):
            row, failures = measured(limit)
            print(row, *failures, sep="\n", flush=True)
            is_sound &= not failures
    sys.exit(not is_sound)
