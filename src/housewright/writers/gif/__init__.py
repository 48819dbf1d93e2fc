"""The heist, played out as a GIF."""

from housewright.draw.film import Film
from housewright.draw.heist.scene import HeistScene
from housewright.errors import HousewrightError, warn
from housewright.model.building import Building
from housewright.play import Game
from housewright.writers.gif.frames import gif_of
from housewright.writers.options import Options
from housewright.writers.pictures import is_battle_map

MAX_STEPS = 100_000  # the turns, times the thief and the guards


def write(building: Building, options: Options) -> bytes:
    return gif_of(heist_film(building, options))


def heist_film(building: Building, options: Options) -> Film:
    """The stored solution, as the rules play it."""
    if (heist := building.heist) is None:
        raise HousewrightError(
            "An animation plays out a heist, and this building has none. Build it with --heist normal, "
            "or write a still picture."
        )
    if (steps := len(heist.solution) * (len(heist.guards) + 1)) > MAX_STEPS:
        raise HousewrightError(
            f"The thief and the guards take {steps:,} steps, and an animation may have {MAX_STEPS:,}. "
            "Draw the way to win on a still picture, with --solution."
        )
    if options.view == "players":
        raise HousewrightError("An animation gives the heist away. Leave out --view players, or --animate.")
    game = Game(building)
    if not (states := list(game.replay(heist.solution))):
        raise HousewrightError(
            "The heist has no solution to play from its start. `housewright redo FILE heist` makes a new heist."
        )
    if not states[-1].won:
        warn(f"The solution does not win, and the animation stops at turn {states[-1].turn}. check says why.")
    if is_battle_map(options):
        warn("A battle map is never animated, so the animation is of the plan.")
    return HeistScene(game, options.storey, options.font).film(states, trail=bool(options.solution))
