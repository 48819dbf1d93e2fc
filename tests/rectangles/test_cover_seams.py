"""Of the covers with the fewest rectangles, one with few seams is chosen, with a cap on their size or without."""

import numpy as np
import pytest
from rectangles.boards import assert_exact, best_by_integer_program, drawn, seams_of, seeded
from rectangles.kernel_forms import either_form  # noqa: F401

import housewright as hw

both_forms = pytest.mark.usefixtures("either_form")

COMB = drawn("#..... #.#### #.#### #...## #.#### #.....")


@pytest.mark.parametrize("turns", range(4))
def test_the_back_of_a_comb_is_one_piece_however_it_is_turned(turns):
    board = np.rot90(COMB, turns)
    cover = hw.cover(board)
    assert cover.seams == 0 and len(cover.rects) == 4
    assert sorted(sorted(rect[2:]) for rect in cover.rects.tolist()) == [[1, 2], [1, 4], [1, 4], [1, 6]]


def test_the_maps_own_edge_is_no_face():
    ell = drawn(".. .#")
    assert hw.cover(ell).seams == 0 and hw.cover(np.pad(ell, 1)).seams == 1


@pytest.fixture(scope="module")
def solved():
    boards = [np.pad(seeded(seed, most=8, kinds=1 + seed % 2), min(seed % 3, 1)) for seed in range(60)]
    return [(board, best_by_integer_program(board)) for board in boards]


@both_forms
def test_small_boards_get_the_fewest_seams_that_an_integer_program_finds(solved):
    for board, best in solved:
        cover = hw.cover(board, by_class=True)
        assert_exact(board, cover)
        assert (len(cover.rects), cover.seams) == best, board
        assert cover.seams == seams_of(board, cover.rects.tolist())


def test_a_large_map_loses_most_of_its_seams():
    board = np.random.default_rng(2).random((200, 200)) > 0.3
    cover, scanned = hw.cover(board), hw.cover(board, "scanner")
    assert cover.seams == seams_of(board, cover.rects.tolist()) < seams_of(board, scanned.rects.tolist()) / 3


@pytest.mark.parametrize("method", ["optimal", "scanner"])
@pytest.mark.parametrize(("cap", "count"), [(5, 6), ((15, 2), 5), ([4, 100], 4), (10**30, 1), (1, 150)])
def test_a_floor_is_cut_to_the_cap(method, cap, count):
    floor = np.pad(np.ones((10, 15), bool), ((3, 0), (2, 1)))
    cover = hw.cover(floor, method, max_size=cap)
    assert len(cover.rects) == count and cover.verify(floor) == []
    assert cover.lower_bound == (count if method == "optimal" else None)
    assert (cover.proof is not None) == (method == "optimal" and count == 1)


@both_forms
def test_a_capped_cover_keeps_to_the_cap_and_its_bound_is_true():
    excess = 0
    for seed in range(18):
        board, cap = seeded(seed, most=8, kinds=1 + seed % 2), (2 + seed % 3, 2 + seed // 3 % 3)
        cover, (fewest, _) = (
            hw.cover(board, by_class=True, max_size=cap),
            best_by_integer_program(board, cap, False),
        )
        assert_exact(board, cover)
        assert (cover.rects[:, 2:] <= cap).all() and cover.verify(board) == []
        assert cover.lower_bound <= fewest and cover.seams == seams_of(board, cover.rects.tolist())
        excess += len(cover.rects) - fewest
    assert excess <= 1


@pytest.mark.parametrize("cap", [0, -1, 2.5, "4", True, (1, 2, 3), (4, None)])
def test_a_cap_that_is_no_size_is_refused(cap):
    with pytest.raises(hw.HousewrightError, match="max_size must be"):
        hw.cover([[1]], max_size=cap)
