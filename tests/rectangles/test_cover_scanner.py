"""The scanner does what its description says, in each of eight positions."""

import re
from pathlib import Path

import numpy as np
import pytest
from rectangles.boards import assert_exact, drawn, sample, seeded
from rectangles.kernel_forms import either_form  # noqa: F401
from scipy import ndimage

import housewright as hw

MANUAL = Path(__file__).parents[2] / "docs" / "cover-method.md"
MOVES = {
    "as given": np.array,
    "flipped left to right": np.fliplr,
    "flipped top to bottom": np.flipud,
    "turned 180": lambda board: np.rot90(board, 2),
    "transposed": np.transpose,
    "turned 90": lambda board: np.rot90(board, -1),
    "turned 270": np.rot90,
    "transposed and turned 180": lambda board: np.rot90(board.T, 2),
}


def scanned_cell_by_cell(board):
    left, count = np.pad(board, (0, 1)), 0
    for y, x in np.ndindex(board.shape):
        if kind := left[y, x]:
            east, south = x, y
            while left[y, east] == kind:
                east += 1
            while (left[south, x:east] == kind).all():
                south += 1
            left[y:south, x:east] = 0
            count += 1
    return count


@pytest.mark.usefixtures("either_form")
@pytest.mark.parametrize("kinds", [1, 3])
def test_each_position_is_counted_and_the_best_is_kept(kinds):
    winners = set()
    for seed in range(120):
        board = seeded(seed, most=20, kinds=kinds)
        cover = hw.cover(board, "scanner", by_class=kinds > 1)
        assert cover.positions == {name: scanned_cell_by_cell(move(board)) for name, move in MOVES.items()}
        assert len(cover.rects) == min(cover.positions.values())
        assert_exact(board, cover)
        winners.add(min(cover.positions, key=cover.positions.get))
    assert len(winners) == 4, "each of the four scans must win once, to have its rectangles checked"


def test_only_the_optimal_method_has_a_proof_and_only_the_scanner_positions():
    assert hw.cover([[1]], "scanner").proof is None
    assert hw.cover([[1]], "optimal").positions is None


def test_gridmancer_takes_29_30_31_or_33():
    counts = list(hw.cover(sample("gridmancer.txt"), "scanner").positions.values())
    assert counts[:4] == [31, 31, 33, 33]
    assert set(counts[4:]) == {29, 30}


def test_the_manual_shows_four_tees_that_the_scanner_solves_and_four_that_it_misses():
    found, missed = map(drawn, re.findall(r"```text\n([#.\n]+)```", MANUAL.read_text(encoding="utf-8")))
    for board in found, missed:
        assert ndimage.label(board)[1] == 4
        assert len(hw.cover(board).rects) == 8
    assert list(hw.cover(found, "scanner").positions.values()) == [10, 10, 9, 9, 9, 9, 8, 8]
    assert set(hw.cover(missed, "scanner").positions.values()) == {9}


def test_the_sample_tees_are_found_and_missed():
    assert len(hw.cover(sample("tees-found.txt"), "scanner").rects) == 8
    assert len(hw.cover(sample("tees-missed.txt")).rects) == 8
    assert set(hw.cover(sample("tees-missed.txt"), "scanner").positions.values()) == {9}
