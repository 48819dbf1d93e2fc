"""The size and spacing of the columns of a portico, a loggia and a barchessa."""

SLENDERNESS = 10  # a column with its entablature, in diameters: the Ionic order
SPACING = 3.4  # from centre to centre, in diameters: a little over two are clear
CLOSEST_COLUMNS_M = 1.6
CLEAR_M = 1.1  # between two shafts, at least


def spacing_for(height: float) -> float:
    """Returns the distance in metres from centre to centre of columns so many metres high."""
    return max(CLOSEST_COLUMNS_M, SPACING * height / SLENDERNESS)


def diameter_for(height: float, spacing: float) -> float:
    return round(min(height / SLENDERNESS, spacing - CLEAR_M), 2)
