"""The phrases by example: as the command's help, and as the forms that are closest to one that was not understood."""

from difflib import SequenceMatcher

from housewright.readers.edits.words import spellings, split

MOST_OFFERED = 3  # examples, in a refusal
LEAST_LIKENESS = 1.0  # of one that is offered: the same verb counts 0.5, and the same words 1
WIDTH = 100  # letters, in a line of the help

EXAMPLES = {
    "labels": (
        "rename room 3 to The Snug",
        "make the buttery a pantry",
        "swap the kitchen and the stable",
        "note on the kitchen: smells of fish",
    ),
    "walls": (
        "move the wall between the kitchen and the pantry 1 east",
        "move the north wall of the kitchen 2 outward",
        "make the kitchen bigger",
        "extend the kitchen 2m north",
        "make the stable 6x4",
    ),
    "rooms": (
        "add a 3x4 study north of the kitchen",
        "add a bedroom upstairs",
        "add a secret passage from the snug to the parlour",
        "split the taproom in three",
        "split a store off the taproom on the west side 2 deep",
        "merge the pantry into the kitchen",
        "remove the wall between the kitchen and the pantry",
        "remove the laundry",
    ),
    "storeys": (
        "add a storey",
        "add an attic",
        "add a wine cellar under the kitchen",
        "remove the top floor",
    ),
    "doors": (
        "add a door between the kitchen and the pantry",
        "add a back door to the kitchen",
        "add a secret door between 3 and 6 behind a bookcase",
        "move the front door 2 east",
        "widen the front door",
        "lock the pantry",
        "hide door-3",
        "flip door-3",
        "make door-3 an arch",
        "remove door-3",
    ),
    "windows": ("add 2 windows to the south wall of the taproom", "remove the north window of the kitchen"),
    "stairs": (
        "add a spiral stair up in the taproom",
        "add a trapdoor in the kitchen",
        "move the stairs to the taproom",
        "make stair-1 a ladder",
    ),
    "pieces": (
        "put a chest in the north-west corner of room 5",
        "add 3 barrels beside the bar",
        "move the table in the kitchen 1 north",
        "put a stuffed bear in the hall",
        "fill the snug with crates",
        "move chest-1 to 4,7",
        "turn bed-1 to face east",
        "remove a table from the taproom",
        "empty the taproom",
    ),
    "heist": (
        "hide a ruby worth 500 in the parlour",
        "the prize is worth 900",
        "move the prize to room 5",
        "add a key to door-3 in the kitchen",
        "add a guard called Bob in the hall",
        "add a hard heist",
    ),
    "whole": ("mirror east-west", "rotate 90", "make the front face north"),
    "finish": (
        "thatch the roof",
        "make the roof hipped",
        "change the walls to stone",
        "give the kitchen a flagstone floor",
    ),
    "again": ("refurnish the kitchen", "reroll the upper floor", "pin the bar", "unpin it"),
}
NAMING = (
    "To see the rooms' numbers, ids, cells and sizes, run `housewright list SAVED.json`, and add a room's name to see "
    "its doors, windows and pieces. `housewright list --kinds` gives all the rooms, pieces and materials.\n\n"
    "Name a room by its name, its id (kitchen-1) or its number on the map of --view gm (room 3). Numbers stay as they "
    'are until the command ends. Narrow a name with words: "the largest bedroom upstairs", "the door between 3 and 5", '
    '"all the chairs in the hall". "It" is what was last added or changed. North is up. A bare length counts cells, '
    "and 2m or 10ft is rounded to cells. A size is west to east by north to south, and a cell is x,y from the "
    "north-west corner, so building on to the north or the west changes the cells. The ground is storey 0. "
    'Join changes with "and". What a building can\'t hold, such as that a door is iron, is kept as a note.'
)


def phrases_help() -> str:
    """The phrases, by example, for the command's help."""
    lines = []
    for topic, examples in EXAMPLES.items():
        lines.append(f"  {topic:8} {examples[0]}")
        for example in examples[1:]:
            if len(lines[-1]) + len(example) + len(" | ") > WIDTH:
                lines.append(f"  {'':8} {example}")
            else:
                lines[-1] += f" | {example}"
    rows = "\n".join(lines)
    return f"\b\nChanges, by example. Give as many as you like, and in your own words:\n{rows}\n\n{NAMING}"


def closest_examples(phrase: str) -> str:
    """A sentence with the examples that are most like a phrase."""
    typed = _terms(phrase)

    def likeness(example: str) -> float:
        terms = _terms(example)
        is_same_verb = bool(typed) and SequenceMatcher(None, typed[0], terms[0]).ratio() > 0.7
        return is_same_verb / 2 + SequenceMatcher(None, typed, terms).ratio()

    every = sorted(
        (example for examples in EXAMPLES.values() for example in examples), key=likeness, reverse=True
    )
    some = ", ".join(
        f'"{example}"' for example in every[:MOST_OFFERED] if likeness(example) >= LEAST_LIKENESS
    )
    if not some:
        return "`housewright edit --help` has the forms of phrases."
    return f"The closest forms are {some}. `housewright edit --help` has them all."


def _terms(phrase: str) -> list[str]:
    """The first words of a phrase that matter, with one word for all the spellings of its verb."""
    words = [word.text[:20] for word in split(phrase[:200]) if word.text not in ("the", "a", "an", "please")]
    return [
        spellings("verbs").get((word,), word) if not at else word.removesuffix("s")
        for at, word in enumerate(words)
    ]
