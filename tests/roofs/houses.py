"""Sketched buildings with roofs on."""

from random import Random

from msgspec.structs import replace
from sketches import sketch

from housewright.model.brief import Brief
from housewright.model.plan import Plan
from housewright.model.slopes import RoofShape
from housewright.stages.roofs.roofing import add_roofs
from housewright.stages.windows.glazing import glaze

BAR = "AAAAAAAAAA " * 6
ELL = "AAAAA....... " * 6 + "AAAAAAAAAAAA " * 6
COURT = "AAAAAAAAAAAA " * 4 + "AAAAYYYYAAAA " * 4 + "AAAAAAAAAAAA " * 4
WELL = "AAAAAAA " * 3 + "AAAYAAA " + "AAAAAAA " * 3
PINCHED = "AAAAAA... " * 3 + "AAAYYYAAA " * 3 + "AAAAAAAAA " * 3
WEDGE = " ".join("A" * (6 + row) + "." * (9 - row) for row in range(10))
# A low range of 8 × 8 cells, south of a block of two storeys whose middle room looks only over that.
ANNEXED = "AAAAAAAA " * 12, "UUUUUUUU UUBBBBUU UUBBBBUU UUBBBBUU " + "........ " * 8


def roofed(*drawings, kinds=None, openings=(), asked=(), seed=0, cell=1.0, **brief):
    """With windows. Y is a courtyard."""
    kinds = {"Y": "courtyard", **(kinds or {})}
    bare = sketch(*drawings, kinds=kinds, openings=openings, brief=Brief(layout="drawn", **brief), cell=cell)
    return reroofed(replace(bare, roofs=tuple(asked)), seed, glazed=True)


def reroofed(building, seed=0, glazed=False):
    plan = Plan(building.size, building.storeys)
    building = add_roofs(building, plan, Random(seed))
    return glaze(building, plan) if glazed else building


def surface(building, index=0):
    return RoofShape(building, building.roofs[index])


def edges(roof, kind):
    """The two ends of each of its edges of some kind."""
    return [
        (edge.start, following.start)
        for ring in roof.outline
        for edge, following in zip(ring, ring[1:] + ring[:1], strict=True)
        if edge.kind == kind
    ]
