"""The cover takes a grid however it is stored, and refuses what is not one."""

import numpy as np
import pytest
from PIL import Image
from rectangles.boards import seeded

import housewright as hw

BOARD = seeded(3, most=20) != 0


def read_only(board):
    board = board.copy()
    board.flags.writeable = False
    return board


@pytest.mark.parametrize("by_class", [False, True])
@pytest.mark.parametrize("method", ["optimal", "scanner"])
@pytest.mark.parametrize(
    "stored",
    [
        np.ndarray.tolist,
        np.asfortranarray,
        read_only,
        Image.fromarray,
        lambda board: board.repeat(2, axis=1)[:, ::2],
        lambda board: board * np.uint8(255),
        lambda board: (board * 256).astype(">i4"),
        lambda board: board * np.float16(-3),
    ],
)
def test_how_a_grid_is_stored_changes_nothing(stored, method, by_class):
    grid = stored(BOARD)
    assert np.array_equal(hw.cover(grid, method, by_class=by_class).rects, hw.cover(BOARD, method).rects)
    assert np.array_equal(np.asarray(grid) != 0, BOARD)


@pytest.mark.parametrize(
    ("grid", "settings", "message"),
    [
        ([1, 0, 1], {}, r"two dimensions.*\(3,\)"),
        (np.ones((2, 2, 3)), {}, r"two dimensions.*\(2, 2, 3\)"),
        ([[1, 0], [1]], {}, "rows differ in length"),
        ("level.tmx", {}, "read_map"),
        ([[".", "#"]], {}, "booleans or numbers"),
        ([[1, None]], {}, "booleans or numbers"),
        (None, {}, "booleans or numbers"),
        ([[1, 1], [np.nan, 1]], {}, "x=0, y=1 is nan"),
        ([[1, np.inf]], {"by_class": True}, "x=1, y=0 is inf"),
        ([[1, 1.5]], {"by_class": True}, "1.5, which names no class"),
        ([[1e30]], {"by_class": True}, "names no class"),
        ([[1]], {"method": "optimum"}, "Did you mean 'optimal'"),
        ([[1]], {"method": None}, "Choose from: optimal, scanner"),
        (np.broadcast_to(True, (8192, 8193)), {}, "8193×8192 cells, and the most is 8192×8192"),
        (np.broadcast_to(1.0, (10**6, 10**6)), {}, "the most is 8192×8192"),
        (np.empty((0, 10**12)), {}, "the most is 8192×8192"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(grid, settings, message):
    with pytest.raises(hw.HousewrightError, match=message):
        hw.cover(grid, **settings)


def test_a_long_thin_map_is_within_the_limit():
    assert hw.cover(np.ones((2, 200_000), bool)).rects.tolist() == [[0, 0, 200_000, 2]]
