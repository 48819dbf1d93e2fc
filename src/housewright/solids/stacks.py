"""Stacks of constructions and claddings that can stand, under the rules of load and of cladding."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

from housewright.errors import HousewrightError, suggestion
from housewright.model.brief import Brief
from housewright.model.fabric import Fabric
from housewright.model.levels import above_ground

# The weights of the search: the chance of a change of cladding, against that of keeping the one above.
CHANGE_AT_GROUND = 0.06
CHANGE_UNDER_TIMBER = 0.8  # a masonry ground storey keeps a timber frame dry
CHANGE_HIGHER_UP = 0.0001


class Walling(NamedTuple):
    construction: str
    cladding: str


def wallings_for(brief: Brief, level: int, fabric: Fabric) -> list[Walling]:
    """What the brief and the place allow one storey."""
    _asked("culture", [brief.culture], level, fabric.cultures)
    construction = _asked("construction", brief.construction, level, fabric.constructions)
    cladding = _asked("cladding", brief.cladding, level, fabric.claddings)
    local = {
        name: each for name, each in fabric.claddings.items() if each.is_found(brief.terrain, brief.culture)
    }
    place = f"{brief.terrain} terrain with the {brief.culture} culture"
    if cladding and cladding not in local:
        wanted = fabric.claddings[cladding]
        needs = [f"{_either(wanted.terrains)} terrain"] * bool(wanted.terrains)
        needs += [f"the {_either(wanted.cultures)} culture"] * bool(wanted.cultures)
        raise HousewrightError(
            f"The cladding {cladding} needs {', and '.join(needs)}, and this is {place}. "
            f"Change those, or choose from: {', '.join(local)}."
        )
    choices = [
        Walling(built, name)
        for name, each in local.items()
        if name == cladding or (not cladding and (construction or each.commonness))
        for built in each.constructions or fabric.constructions
        if construction in (None, built)
    ]
    if choices:
        return choices
    if cladding:
        raise HousewrightError(
            f"The cladding {cladding} goes on {_either(local[cladding].constructions)}, and not on {construction}. "
            "Change the cladding or the construction."
        )
    raise HousewrightError(
        f"No cladding for {construction or 'any construction'} is found on {place}. "
        "Choose another construction or terrain."
    )


def _asked(key: str, names: Sequence[str], level: int, known: Iterable[str]) -> str | None:
    """The name that a list gives to a storey, which must be a known one. The last goes on to the top."""
    name = names[min(level, len(names) - 1)] if names else None
    if name is not None and name not in known:
        raise HousewrightError(f"There is no {key} {name!r}. {suggestion(name, known)}")
    return name


def _either(names: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def choose_stack(choices: list[list[Walling]], fabric: Fabric, rng: Random) -> list[Walling]:
    """One choice for each storey, from the ground up. Massive walls are a last resort."""

    def ordinary(walling: Walling) -> bool:
        construction = fabric.constructions[walling.construction]
        return construction.capacity <= construction.load

    for allowed in ([list(filter(ordinary, each)) for each in choices], choices):
        if stack := _search(allowed, fabric, rng):
            return stack
    raise HousewrightError(_why_not(choices, fabric))


def carries(fabric: Fabric, walling: Walling, load: int, cladding: str) -> bool:
    """Whether some walls bear a load, and the cladding of the walls over them may sit on their own."""
    bears = fabric.constructions[walling.construction].capacity >= max(1, load)
    return bears and fabric.claddings[walling.cladding].family in fabric.claddings[cladding].sits_on


def _search(choices: list[list[Walling]], fabric: Fabric, rng: Random) -> list[Walling] | None:
    """A stack that can stand, or None. It is sought from the top storey down, as the load gathers that way."""

    @cache
    def under(count: int, carried: int, above: Walling | None) -> list[Walling] | None:
        """The lowest `count` storeys, or None if none can carry what is above."""
        if count == 0:
            return []
        fit = [w for w in choices[count - 1] if not above or carries(fabric, w, carried, above.cladding)]
        fit.sort(key=lambda each: rng.expovariate(_weight(fabric, each, count - 1, above)))
        for walling in fit:
            load = fabric.constructions[walling.construction].load
            if (lower := under(count - 1, carried + load, walling)) is not None:
                return [*lower, walling]
        return None

    return under(len(choices), 0, None)


def _weight(fabric: Fabric, walling: Walling, level: int, above: Walling | None) -> float:
    cladding = fabric.claddings[walling.cladding]
    weight = cladding.commonness or CHANGE_HIGHER_UP
    if not above or above.cladding == walling.cladding:
        return weight
    if above_ground(level):
        return weight * CHANGE_HIGHER_UP
    alike = fabric.claddings[above.cladding].family == cladding.family
    return weight * (CHANGE_AT_GROUND if alike else CHANGE_UNDER_TIMBER)


def _why_not(choices: list[list[Walling]], fabric: Fabric) -> str:
    built = [{w.construction: fabric.constructions[w.construction] for w in storey} for storey in choices]
    lightest = [min(storey.items(), key=lambda item: item[1].load) for storey in built]
    for level, storey in enumerate(built[:-1]):
        name, strongest = max(storey.items(), key=lambda item: item[1].capacity)
        above = lightest[level + 1 :]
        if (carried := sum(each.load for _, each in above)) > strongest.capacity or not strongest.capacity:
            terms = " + ".join(f"{each.load} ({over})" for over, each in above)
            return (
                f"Storey {level} is of {name}, which bears {strongest.capacity or 'nothing'}, and it would carry "
                f"{terms} = {carried}. Use fewer or lighter storeys, or a construction that bears more, "
                "such as massive."
            )
    for level, (lower, upper) in enumerate(pairwise(choices)):
        families = {fabric.claddings[each.cladding].family for each in lower}
        if all(families.isdisjoint(fabric.claddings[each.cladding].sits_on) for each in upper):
            sits_on = fabric.claddings[upper[0].cladding].sits_on
            return (
                f"The {upper[0].cladding} of storey {level + 1} cannot sit on the {lower[0].cladding} below it. "
                f"It may sit on {_either(sits_on) or 'nothing'}. List the storeys from the ground up."
            )
    return (
        "No stack of these constructions and claddings can stand. Name fewer of them, or use fewer storeys."
    )
