"""Boards for the cover's tests, and the slow, plain ways to answer for them."""

from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import LinearConstraint, milp

SAMPLES = Path(__file__).parents[3] / "shared" / "data"


def drawn(text):
    """True at each dot."""
    return np.array([[letter == "." for letter in row] for row in text.split()])


def sample(name):
    """The free cells of a sample board or Moving AI map."""
    path = SAMPLES / ("maps" if name.endswith(".map") else "boards") / name
    if not path.exists():
        pytest.skip(f"the sample {name} is not beside this checkout")
    return drawn(path.read_text().split("map")[-1].replace("G", "."))


def seeded(seed, most=12, kinds=1):
    """Scattered obstacles, overlapping blocks or both, so that some chords are short and some long."""
    random = np.random.default_rng(seed)
    height, width = random.integers(5, most + 1, 2)
    board = np.ones((height, width), int)
    for _ in range(random.integers(6 * kinds)):
        x, y, w, h = random.integers([width, height, most // 2, most // 2])
        board[y : y + h + 1, x : x + w + 1] = random.integers(kinds + 1)
    scattered = random.random(board.shape) < random.choice([0, 0.05, 0.1, 0.2, 0.4])
    board[scattered] = random.integers(kinds, size=scattered.sum())
    return board


def assert_exact(board, cover):
    """Each covered cell lies under one rectangle, of its own kind, and no other cell under any."""
    painted = np.zeros_like(board)
    kinds = np.ones(len(cover.rects), int) if cover.kinds is None else cover.kinds
    for (x, y, w, h), kind in zip(cover.rects.tolist(), kinds, strict=True):
        under = painted[y : y + h, x : x + w]
        assert min(x, y) >= 0 and under.shape == (h, w) and under.size and not under.any()
        under[:] = kind
    assert np.array_equal(painted, board)


def seams_of(board, rects):
    """The rectangles' corners at which an open face runs on east or south, along another rectangle of their kind."""
    around, count = np.pad(board.astype(int), 1, constant_values=-1), 0
    for x, y, w, h in rects:
        for cells, (left, top, width, height) in (around, (x, y, w, h)), (around.T, (y, x, h, w)):
            last = left + width  # the rectangle's last column, among the padded cells
            for row, beyond in (top + 1, top), (top + height, top + height + 1):
                count += cells[row, last] == cells[row, last + 1] and not cells[beyond, last : last + 2].any()
    return count


def best_by_integer_program(board, cap=(99, 99), with_seams=True):
    """The fewest rectangles and then the fewest seams, choosing among all the rectangles of one kind."""
    height, width = board.shape
    candidates, costs, per_rect = [], [], 4 * board.size
    for y, x in np.argwhere(board):
        for south in range(y + 1, min(height, y + cap[1]) + 1):
            for east in range(x + 1, min(width, x + cap[0]) + 1):
                if (board[y:south, x:east] != board[y, x]).any():
                    break
                cells = np.zeros(board.shape)
                cells[y:south, x:east] = 1
                candidates.append(cells[board != 0])
                costs.append(per_rect + (with_seams and seams_of(board, [(x, y, east - x, south - y)])))
    if not candidates:
        return 0, 0
    once = LinearConstraint(np.transpose(candidates), 1, 1)
    best = milp(costs, constraints=once, integrality=np.ones(len(costs)), options={"mip_rel_gap": 0})
    return divmod(round(best.fun), per_rect)


def fewest_on_every_4x4():
    """By brute force, indexed by a bit for each cell: some rectangle has the first cell as its corner."""
    starting_at = [
        [
            sum(1 << 4 * row + column for row in range(y, south) for column in range(x, east))
            for south in range(y + 1, 5)
            for east in range(x + 1, 5)
        ]
        for y in range(4)
        for x in range(4)
    ]
    fewest = [0]
    for board in range(1, 2**16):
        rects = starting_at[(board & -board).bit_length() - 1]
        fewest.append(1 + min(fewest[board ^ rect] for rect in rects if board & rect == rect))
    return fewest
