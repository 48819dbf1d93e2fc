"""The verifier passes a sound cover, and names each way of spoiling one or its proof."""

from dataclasses import replace

import numpy as np
import pytest
from rectangles.boards import drawn

from housewright.rectangles.cover import Cover
from housewright.rectangles.optimal import Proof
from housewright.rectangles.verify import verify

# Its four chords make a square, from 1, 1 to 3, 3.
CROSS = drawn("""
    #..#
    ....
    ....
    #..#
""")
TOP, MIDDLE, BOTTOM = [1, 0, 2, 1], [0, 1, 4, 2], [1, 3, 2, 1]
HALVES = [[0, 1, 2, 2], [2, 1, 2, 2]]
PROOF = Proof(
    concave_corners=4, independent_chords=2, components=1, holes=0, matching=np.array([[1, 1], [3, 3]])
)


def faults(rects=(TOP, MIDDLE, BOTTOM), proof=None):
    return " ".join(verify(CROSS, Cover(np.array(rects, int).reshape(-1, 4), proof=proof)))


def test_a_cover_and_proof_made_without_the_solver_pass():
    assert faults(proof=PROOF) == ""
    assert faults(proof=replace(PROOF, matching=np.array([[3, 1], [1, 3]]))) == ""


@pytest.mark.parametrize(
    ("rects", "fault"),
    [
        ([TOP, MIDDLE], "x=1, y=3 is not covered"),
        ([], "x=1, y=0 is not covered"),
        ([[1, 0, 2, 4], MIDDLE], "x=1, y=1 is covered more than once"),
        ([TOP, TOP, MIDDLE], "x=1, y=0 is covered more than once"),  # the area is right
        ([[1, 0, 3, 1], MIDDLE, BOTTOM], "x=3, y=0 is covered, and should not be"),
        ([TOP, MIDDLE, [1, 3, 2, 2]], "[1, 3, 2, 2] is empty or leaves the map"),
        ([TOP, [-1, 1, 5, 2], BOTTOM], "leaves the map"),
        ([TOP, [0, 1, 5, 2], BOTTOM], "leaves the map"),
        ([[1, -1, 2, 2], MIDDLE, BOTTOM], "leaves the map"),
        ([TOP, MIDDLE, BOTTOM, [1, 1, 0, 1]], "is empty"),
        ([TOP, MIDDLE, [1, 4, 2, -1]], "is empty"),
    ],
)
def test_a_wrong_cover_is_named(rects, fault):
    assert fault in faults(rects)


def test_an_exact_cover_with_one_too_many_passes_only_without_a_proof():
    rects = [TOP, *HALVES, BOTTOM]
    assert faults(rects) == ""
    assert "4 rectangles, but the matching proves a bound of 3" in faults(rects, PROOF)


def test_a_proof_bent_to_suit_a_wasteful_cover_fails():
    rects = [TOP, *HALVES, BOTTOM]
    assert "1 independent chords, not 2" in faults(rects, replace(PROOF, independent_chords=1))
    padded = replace(PROOF, independent_chords=1, matching=np.array([[1, 1], [3, 3], [1, 3]]))
    assert "uses a chord twice" in faults(rects, padded)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"concave_corners": 5}, "5 concave corners, not 4"),
        ({"concave_corners": 5, "independent_chords": 3}, "3 independent chords, not 2"),
        ({"components": 2}, "2 components less holes, not 1"),
        ({"holes": 1}, "0 components less holes, not 1"),
        ({"matching": np.array([[1, 1]])}, "proves a bound of 2"),
    ],
)
def test_a_wrong_count_in_the_proof_is_named(change, fault):
    assert fault in faults(proof=replace(PROOF, **change))


@pytest.mark.parametrize(
    "point",
    [[1, 1], [3, 1], [1, 3], [2, 3], [3, 2], [2, 2], [4, 3], [8, 2], [-2, 4], [99, 99]],
    ids=str,
)
def test_a_pair_must_be_two_unused_chords_that_meet(point):
    assert "The matching" in faults(proof=replace(PROOF, matching=np.array([[1, 1], point])))


@pytest.mark.parametrize(
    ("rects", "kinds", "fault"),
    [
        ([[0, 0, 3, 1]], [5], "x=2, y=0 is not of its rectangle's kind"),
        ([[0, 0, 2, 1], [2, 0, 1, 1]], [6, 5], "x=0, y=0 is not of its rectangle's kind"),
        ([[0, 0, 2, 1], [2, 0, 1, 1]], [5], "1 kinds for 2 rectangles"),
    ],
)
def test_a_wrong_kind_is_named(rects, kinds, fault):
    assert fault in " ".join(verify([[5, 5, 6]], Cover(np.array(rects), np.array(kinds))))
