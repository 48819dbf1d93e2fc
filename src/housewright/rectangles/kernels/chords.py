# cython: boundscheck=False, wraparound=False, infer_types=True, annotation_typing=False
"""Finds the chords of a map, and which of them meet.

A chord is a straight cut along a grid line from one concave corner to another. It is stored as three numbers:
its grid line, and where it starts and ends along that line.
"""

from housewright.rectangles.walls import EAST, NORTH, NORTH_WEST, SOUTH, SOUTH_EAST, WALLS, WEST


def find_chords(
    walls: memoryview, across: memoryview, down: memoryview, below: memoryview
) -> tuple[int, int, int]:
    """Lists the chords from the bottom of the map up, and counts concave corners, chords across and chords down.

    `below` has a zero for each column. It comes to hold the row of a corner that looks north along that column.
    """
    corners = acrosses = downs = 0
    for y in range(walls.shape[0] - 1, -1, -1):
        behind = 0  # the column of a corner that looks east along this row
        for x in range(walls.shape[1]):
            point = walls[y, x]
            meeting = point & WALLS
            if not meeting:
                continue
            if meeting == SOUTH | EAST:
                concave = point & NORTH_WEST
            elif meeting == SOUTH | WEST or meeting == NORTH | EAST or meeting == NORTH | WEST:
                concave = point & SOUTH_EAST
            else:
                concave = 0
            if not concave:
                behind = below[x] = 0
                continue
            corners += 1
            if behind:
                across[acrosses, 0], across[acrosses, 1], across[acrosses, 2] = y, behind, x
                acrosses += 1
            if below[x]:
                down[downs, 0], down[downs, 1], down[downs, 2] = x, y, below[x]
                downs += 1
            behind = x if point & WEST else 0
            below[x] = y if point & SOUTH else 0
    return corners, acrosses, downs


def find_meetings(
    across: memoryview, down: memoryview, latest: memoryview, starts: memoryview, met: memoryview
) -> None:
    """Lists the chords down that chord `i` across meets, in `met[starts[i] : starts[i + 1]]`.

    Both lists run from the top of the map down. `latest` has a -1 for each column, and comes to hold the last
    chord down that began in it.
    """
    begun = count = 0
    for chord in range(len(across)):
        y = across[chord, 0]
        while begun < len(down) and down[begun, 1] <= y:
            latest[down[begun, 0]] = begun
            begun += 1
        starts[chord] = count
        for x in range(across[chord, 1], across[chord, 2] + 1):
            other = latest[x]
            if other >= 0 and down[other, 2] >= y:
                met[count] = other
                count += 1
    starts[len(across)] = count
