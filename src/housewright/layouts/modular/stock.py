"""What a kit offers to one brief: its modules at the brief's cell, and the walls that each may have."""

from functools import cache
from random import Random

from housewright.errors import DoesNotFit, HousewrightError, suggestion
from housewright.layouts.modular.pieces import KitPattern
from housewright.model.brief import Brief
from housewright.model.fabric import Construction, Fabric
from housewright.model.kit import Kit, Module
from housewright.solids.stacks import Walling, choose_stack, wallings_for


class KitStock:
    """The modules of a kit that one brief may use, and the walls (construction and cladding) allowed to each."""

    def __init__(self, kit: Kit, brief: Brief, fabric: Fabric) -> None:
        self.kit, self.brief = kit, brief
        self.patterns = {
            name: KitPattern(
                name, module, role, brief.kind(module.kind or name.replace("-", " ")), brief.cell
            )
            for name, module in kit.modules.items()
            if (role := kit.role(module.role))
        }
        self._asked = [wallings_for(brief, level, fabric) for level in range(brief.storey_count)]
        self.fabric = fabric
        self.wallings = cache(self._allowed)
        self._own = {name: self._wallings(name, module) for name, module in kit.modules.items()}

    def parts(self, part: str) -> list[KitPattern]:
        """The modules of rooms, of roofs or of undercrofts that are found in the brief's place."""
        return [each for each in self.patterns.values() if each.role.part == part and self._own[each.name]]

    def general(self) -> list[KitPattern]:
        """Returns the rooms that may be added unasked: all but entrances, workshops and those of no commonness."""
        common = (each for each in self.parts("room") if each.module.commonness)
        return [each for each in common if not (each.role.entrance or each.module.craft)]

    def entrances(self) -> list[KitPattern]:
        if found := [each for each in self.parts("room") if each.role.entrance and each.module.commonness]:
            return found
        if unfit := [each.name for each in self.patterns.values() if each.role.entrance]:
            raise HousewrightError(
                f"No primary module of the kit ({', '.join(unfit)}) has a commonness and a cladding that is found "
                f"on {self._place}. Give one of them such a cladding, or build elsewhere."
            )
        raise HousewrightError(
            'The kit has no module with role = "primary", to hold the main door. Add one, or start the kit with '
            'extends = "village".'
        )

    def workshops(self, craft: str) -> list[KitPattern]:
        known = {module.craft for module in self.kit.modules.values() if module.craft}
        if craft not in known:
            way_out = suggestion(craft, known) if known else "It has no workshops. Leave out the crafts."
            raise HousewrightError(f"The kit has no workshop for the craft {craft!r}. {way_out}")
        if found := [each for each in self.parts("room") if each.module.craft == craft]:
            return found
        raise HousewrightError(
            f"The {craft}'s workshop has no cladding that is found on {self._place}. Give it one in the kit."
        )

    def _allowed(self, pattern: KitPattern, level: int) -> list[Walling]:
        """Returns the walls that a module may have on a storey: those that the brief allows, or else its own."""
        own, asked = self._own[pattern.name], self._asked[min(level, len(self._asked) - 1)]
        particular = pattern.module.claddings or pattern.module.load is not None
        if not (self.brief.cladding or self.brief.construction) and pattern.module.claddings:
            return own
        claddings = {walling.cladding for walling in asked}
        alike = [each for each in own if each.cladding in claddings and not self.brief.construction]
        return [each for each in own if each in asked] or alike or (own if particular else [])

    def scheme(self, entrance: KitPattern, rng: Random) -> list[Walling]:
        """Chooses and returns the usual walls of each storey, which its modules have where they can."""
        choices, storeys = [self.wallings(entrance, 0)], len(self._asked)
        for level in range(1, storeys):
            rooms = [each for each in self.general() if each.goes_on(level) and not each.module.railed]
            climbing = [each for each in rooms if each.module.stair or level == storeys - 1]
            if not climbing:
                raise HousewrightError(
                    f"The kit has no module{' with a stair' * bool(rooms)} for storey {level} on {self._place}. "
                    f"Add one, or use at most {level + bool(rooms)} storeys."
                )
            wallings = [walling for each in climbing for walling in self.wallings(each, level)]
            usual = [walling for walling in wallings if walling in self._asked[level]]
            choices.append(list(dict.fromkeys(usual or wallings)))
        try:
            return choose_stack(choices, self.fabric, rng)
        except HousewrightError as refusal:  # another entrance may be stronger
            raise DoesNotFit(str(refusal)) from None

    @property
    def _place(self) -> str:
        return f"{self.brief.terrain} terrain with the {self.brief.culture} culture"

    def _wallings(self, name: str, module: Module) -> list[Walling]:
        """Returns every construction and cladding that a module may have in the brief's terrain and culture.

        If no construction of a cladding has the module's load, one is made for the module and added to `fabric`.
        """
        terrain, culture, claddings = self.brief.terrain, self.brief.culture, self.fabric.claddings
        listed = [
            facing.name
            for facing in module.claddings
            if terrain in (facing.terrains or (terrain,)) and culture in (facing.cultures or (culture,))
        ]
        built = self.fabric.constructions
        backings = {
            cladding: claddings[cladding].constructions or tuple(self.kit.fabric.constructions)
            for cladding in (listed if module.claddings else claddings)
            if claddings[cladding].is_found(terrain, culture)
        }
        every = [Walling(each, cladding) for cladding, backing in backings.items() for each in backing]
        if module.load is None:
            return every
        thinnest = min((built[each.construction].thickness for each in every), default=1)
        own = Construction(module.load, module.bears, thinnest)
        found = [
            each
            for each in every
            if (built[each.construction].load, built[each.construction].capacity) == (own.load, own.capacity)
        ]
        if module.claddings or not found:
            served = {walling.cladding for walling in found}
            found += [Walling(f"{name}-walls", cladding) for cladding in backings if cladding not in served]
            self.fabric |= Fabric(constructions={f"{name}-walls": own})
        return found
