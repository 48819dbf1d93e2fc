"""Reads what a roof, a wall or a floor is made of. A word such as "slate" may suit more than one of them."""

from housewright.model.building import Building
from housewright.model.fabric import usual_fabric
from housewright.readers.edits.scene import spelt
from housewright.readers.edits.words import MOST_IN_A_TERM, Words, spellings

TABLES = {
    "roof": ("roof_forms", "coverings"),
    "wall": ("claddings",),
    "floor": ("floorings",),
}  # of the vocabulary
Material = dict[str, str]  # its term in each table that has it. A slot adds the words as "typed"


def read_material(words: Words, building: Building) -> Material:
    """Reads the longest name of a material. If there is none, the result is empty."""
    first, found, fabric = words.at, dict[int, Material](), usual_fabric()
    for table in (table for tables in TABLES.values() for table in tables):
        words.at = first
        if term := words.take(table):
            found.setdefault(words.at, {})[table] = term
    claddings = fabric.claddings | building.claddings
    variants = (variant for cladding in claddings.values() for variant in cladding.variants)
    names = (*variants, *fabric.constructions, *building.constructions, *claddings)
    known = {spelt(name): name for name in names}
    for end in range(first + 1, min(words.end, first + MOST_IN_A_TERM) + 1):
        if words.words[end - 1].text[-1:].isalnum() and (name := known.get(spelt(words.typed(first, end)))):
            found.setdefault(end, {})["claddings"] = name
    words.at = max(found, default=first)
    return found.get(words.at, {})


def choices_for(surface: str) -> list[str]:
    """The built-in materials of a roof, a wall or a floor."""
    if surface == "wall":
        return list(dict.fromkeys((*usual_fabric().claddings, *usual_fabric().constructions)))
    return list(dict.fromkeys(term for table in TABLES[surface] for term in spellings(table).values()))
