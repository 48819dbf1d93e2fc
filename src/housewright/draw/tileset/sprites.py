"""Paints the tiles that are drawn as rows of text: the arrows on stairs, and the people and things of a heist."""

from collections.abc import Callable

from housewright.draw.tileset.brush import Brush, Colour, shade
from housewright.draw.tileset.fabric import EDGE, GOLD


def _sprite(drawing: str, colour: str) -> Callable[[Brush], None]:
    inks: dict[str, Colour] = {
        "#": EDGE,
        "o": colour,
        "-": shade(colour, 0.72),
        "w": "#fffaf0",
        "s": "#e9b98f",
    }
    return lambda brush: brush.sprite(drawing.split(), inks | {"i": "#c3cad3", "g": GOLD})


_ARROW = """
    ....####....  ....#oo#....  ....#oo#....  ....#oo#....  .####oo####.  .#oooooooo#.
    ..#oooooo#..  ...#oooo#...  ....#oo#....  .....##.....
"""
_THIEF = """
    ......####......  .....#oooo#.....  ....#oooooo#....  ...#oo####oo#...  ...#o#w##w#o#...
    ...#o######o#...  ...#oo#ss#oo#...  ..##-oo##oo-##..  .#oo--oooo--oo#.  .#o#oooooooo#o#.
    .#s#---gg---#s#.  ..##oooooooo##..  ...#oo-##-oo#...  ...#---##---#...  ....###..###....
"""
_GUARD = """
    .....####.....#.  ....#iiii#...#i#  ...#iiwiii#..#i#  ..##########..#.  ...#s#ss#s#...#.
    ...#ssssss#...#.  ..###ssss###..#.  .#ii#oooo#ii#.#.  .#i#oogooo#i###.  .#s#ogggoo#.#s#.
    ..##oogooo#..##.  ...#------#...#.  ...#oo##oo#...#.  ...#ii##ii#...#.  ....##..##....#.
"""
_LOOT = """
    ...######...  ...#o-o-#...  ....####....  ...#oooo#...  ..#owoooo#..  .#owo--ooo#.
    #ooo-oooooo#  #oooo--ooo-#  #oooooo-oo-#  #oooo--oo--#  .#-ooooo--#.  ..########..
"""
_PRIZE = """
    ...########...  ..#wwooooo-#..  .#wwoowooo--#.  #woooowoooo--#  ##############  .#oo-oooo---#.
    ..#oo-ooo--#..  ...#o-oo--#...  ....#ooo-#....  .....#o-#.....  ......##......
"""
_KEY = """
    ..###.........  .#ooo#........  #ow#oo#######.  #o#.#oooooooo#  #oo#o-###o#o#.  .#o--#..#-#-#.
    ..###....#.#..
"""

SPRITES: dict[str, Callable[[Brush], None]] = {
    "arrow-up": _sprite(_ARROW, "#fffaf0"),
    "arrow-down": _sprite(_ARROW, GOLD),
    "thief": _sprite(_THIEF, "#4b4a6b"),
    "guard": _sprite(_GUARD, "#c2372f"),
    "loot": _sprite(_LOOT, GOLD),
    "prize": _sprite(_PRIZE, "#e0334f"),
    "key": _sprite(_KEY, "#7fd6e8"),
}
