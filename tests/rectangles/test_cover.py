"""The optimal cover is exact, and as small as brute force, an integer program or a known table says it can be."""

import numpy as np
import pytest
from rectangles.boards import (
    assert_exact,
    best_by_integer_program,
    drawn,
    fewest_on_every_4x4,
    sample,
    seeded,
)
from rectangles.kernel_forms import either_form  # noqa: F401
from scipy import ndimage

import housewright as hw
from housewright.rectangles.verify import verify

both_forms = pytest.mark.usefixtures("either_form")

# The fewest rectangles for the free cells, and for the blocked ones.
KNOWN = {
    "gridmancer.txt": (29, 30),
    "pinch.txt": (3, 2),
    "pinwheel.txt": (4, 5),
    "diagonal.txt": (6, 5),
    "arena.map": (33, 40),
    "den520d.map": (580, 565),
    "AR0011SR.map": (688, 706),
    "brc202d.map": (1358, 1347),
    "Berlin_0_256.map": (1468, 1394),
    "16room_000.map": (2685, 2480),
    "AcrosstheCape.map": (4788, 4454),
    "Aurora.map": (10872, 10838),
}


@pytest.fixture(scope="module")
def every_4x4():
    boards = (np.arange(2**16)[:, None] >> np.arange(16) & 1).astype(bool).reshape(-1, 4, 4)
    return boards, fewest_on_every_4x4()


@pytest.fixture(scope="module", params=[1, 3], ids=["plain map", "three kinds"])
def solved(request):
    boards = [seeded(seed, kinds=request.param) for seed in range(50)]
    return request.param > 1, [
        (board, best_by_integer_program(board, with_seams=False)[0]) for board in boards
    ]


def test_every_4x4_board_is_covered_exactly_by_the_fewest(every_4x4):
    for bits, (board, fewest) in enumerate(zip(*every_4x4, strict=True)):
        cover = hw.cover(board)
        assert len(cover.rects) == cover.proof.lower_bound == fewest, board
        cells = [
            4 * (y + row) + x + column
            for x, y, w, h in cover.rects.tolist()
            for row in range(h)
            for column in range(w)
        ]
        assert sorted(cells) == [cell for cell in range(16) if bits >> cell & 1], board


@both_forms
def test_every_4x4_board_gets_the_fewest_as_an_island_of_one_map(every_4x4):
    boards, fewest = every_4x4
    spaced = np.pad(boards, [(0, 0), (0, 1), (0, 1)])
    islands = spaced.reshape(256, 256, 5, 5).swapaxes(1, 2).reshape(1280, 1280)
    cover = hw.cover(islands)
    assert verify(islands, cover) == []
    assert np.bincount(cover.rects[:, 1] // 5 * 256 + cover.rects[:, 0] // 5).tolist() == fewest


@both_forms
def test_larger_boards_match_an_integer_program(solved):
    by_class, answers = solved
    for board, fewest in answers:
        cover = hw.cover(board, by_class=by_class)
        assert_exact(board, cover)
        assert len(cover.rects) == cover.proof.lower_bound == fewest, board
        assert verify(board, cover) == []


@both_forms
@pytest.mark.parametrize("obstacles", [0.01, 0.05, 0.1, 0.3, 0.6])
def test_a_noisy_map_comes_with_a_proof_that_holds(obstacles):
    board = np.random.default_rng(7).random((150, 170)) >= obstacles
    cover = hw.cover(board)
    assert_exact(board, cover)
    assert verify(board, cover) == []


@both_forms
def test_a_hall_of_alcoves_where_every_chord_crosses_every_other():
    hall = np.ones((41, 61), bool)
    hall[::2, [0, -1]] = hall[[0, -1], ::2] = False
    cover = hw.cover(hall)
    assert verify(hall, cover) == []
    # A strip for each of the 59 inner columns, and the 20 alcoves on each side.
    assert len(cover.rects) == 59 + 2 * 20


@pytest.mark.parametrize("name", KNOWN)
def test_the_sample_maps_need_their_known_counts(name):
    free = sample(name)
    for board, fewest in zip((free, ~free), KNOWN[name], strict=True):
        cover = hw.cover(board)
        assert len(cover.rects) == fewest
        assert verify(board, cover) == []


@both_forms
@pytest.mark.parametrize(
    ("board", "corners", "chords", "components", "holes"),
    [
        ("... .#. ...", 4, 0, 1, 1),
        ("#.# ... #.#", 4, 2, 1, 0),
        (".# #.", 0, 0, 2, 0),
        ("..# .#. ...", 3, 0, 1, 0),  # the yard is open at a corner
        (".... .#.. ..#. ....", 6, 0, 1, 1),  # two obstacles that touch at a corner make one hole
        ("..... .###. .#.#. .###. .....", 4, 0, 2, 1),
    ],
)
def test_the_proof_counts_what_can_be_seen(board, corners, chords, components, holes):
    proof = hw.cover(drawn(board)).proof
    counts = (proof.concave_corners, proof.independent_chords, proof.components, proof.holes)
    assert counts == (corners, chords, components, holes)


@both_forms
def test_components_and_holes_match_a_labelling_of_each_kind():
    for seed in range(40):
        board = seeded(seed, most=40, kinds=3)
        masks = [np.pad(board == kind, 1) for kind in (1, 2, 3)]
        proof = hw.cover(board, by_class=True).proof
        assert proof.components == sum(ndimage.label(mask)[1] for mask in masks)
        assert proof.holes == sum(ndimage.label(~mask, np.ones((3, 3)))[1] - 1 for mask in masks)


@both_forms
@pytest.mark.parametrize("method", ["optimal", "scanner"])
class TestEitherMethod:
    @pytest.mark.parametrize("shape", [(1, 1), (1, 7), (7, 1), (30, 20), (0, 0), (0, 3), (3, 0)])
    def test_an_empty_map_needs_none_and_a_full_one_needs_one(self, method, shape):
        height, width = shape
        for filled in False, True:
            board = np.full(shape, filled)
            cover = hw.cover(board, method)
            assert cover.rects.shape[1] == 4
            assert cover.rects.tolist() == ([[0, 0, width, height]] if board.any() else [])
            assert verify(board, cover) == []

    def test_kinds_merge_only_when_not_by_class(self, method):
        board = [[7, 7, -2], [7, 7, -2], [0, 0, 2**40]]
        cover = hw.cover(board, method, by_class=True)
        assert cover.rects.tolist() == [[0, 0, 2, 2], [2, 0, 1, 2], [2, 2, 1, 1]]
        assert cover.kinds.tolist() == [7, -2, 2**40]
        merged = hw.cover(board, method)
        assert (len(merged.rects), merged.kinds) == (2, None)

    def test_every_cell_may_be_a_kind_of_its_own(self, method):
        board = np.arange(1, 601).reshape(20, 30)
        assert hw.cover(board, method, by_class=True).kinds.tolist() == list(range(1, 601))

    def test_rectangles_come_in_reading_order(self, method):
        for seed in range(10):
            corners = hw.cover(seeded(seed, most=30), method).rects[:, [1, 0]].tolist()
            assert corners == sorted(corners)
