"""Makes each kind of animation on some seeds, and gives the median processor time and size.

python benchmarks/films.py --seeds 5
"""

import argparse
import time
from statistics import median

import housewright as hw
from housewright.art.mondrian import compose
from housewright.art.rectangles import patch
from housewright.art.settings import Mondrian, Rectangles, read_art
from housewright.writers.art import GIF_PX, film_of
from housewright.writers.gif import gif_of, heist_film
from housewright.writers.options import Options

SUBJECTS = {
    "mondrian": lambda seed: compose(read_art(Mondrian, {"seed": seed})),
    "rectangles --scanner": lambda seed: patch(read_art(Rectangles, {"seed": seed, "scanner": True})),
    "tavern --heist normal": lambda seed: hw.build("tavern", seed=seed, heist="normal"),
    "manor --heist normal": lambda seed: hw.build("manor", seed=seed, heist="normal"),
}


def measured(subject: object, format: str) -> tuple[float, int]:
    started, heist = time.process_time(), isinstance(subject, hw.Building)
    film = heist_film(subject, Options()) if heist else film_of(subject)
    content = film.svg().encode() if format == "SVG" else gif_of(film) if heist else gif_of(film, GIF_PX)
    return time.process_time() - started, len(content)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=5, help="how many, from seed 0")
    seeds = range(parser.parse_args().seeds)
    for name, make in SUBJECTS.items():
        subjects = [make(seed) for seed in seeds]
        for format in ("SVG", "GIF"):
            times, sizes = zip(*(measured(subject, format) for subject in subjects), strict=True)
            print(f"{name:22} {format}  {median(times):5.2f} s  {median(sizes) / 1000:6,.0f} kB")


if __name__ == "__main__":
    main()
