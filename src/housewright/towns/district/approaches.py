"""Finds how each footprint of a block is reached: from the street, by a lane, or through others to its court."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from housewright.readers.footprint.polygons import polygons_in
from housewright.towns.district.lanes import Lanes, kept_clear

NEAR_M = 5.0  # how much of its surroundings a footprint keeps
LEAST_FRONT_M = 2.0  # of wall on the street
LEAST_COURT_M = 4.0  # and on a court
SLACK_M = 0.2  # by which footprints that are meant to touch, or to be so far apart, may miss


class Approach(NamedTuple):
    street: BaseGeometry  # the open ground that a building is entered from
    courts: BaseGeometry  # any that it must lead through to
    lanes: BaseGeometry  # the middles of the narrow lanes near it, which are kept clear


def approaches_to(grounds: Mapping[int, BaseGeometry], passage: float) -> dict[int, Approach]:
    """The approach to each footprint that can be reached.

    One that stands behind others is entered by a lane if it has one, and otherwise from a court, on which those
    nearer the street then have doors.
    """
    tree = shapely.STRtree(list(grounds.values()))
    blocked = [widened(_with_yards(ground, tree), passage / 2) for ground in grounds.values()]
    built_up = shapely.union_all(blocked)
    enclosed = filled(built_up)
    opens = [widened(enclosed.envelope, NEAR_M) - enclosed, *polygons_in(enclosed - built_up)]
    edges = shapely.STRtree([widened(each, passage / 2 + 0.1) for each in opens])
    fronts: dict[int, set[int]] = {index: set() for index in grounds}  # the open ground that each lies on
    for index, ground in grounds.items():
        for place in edges.query(ground).tolist():
            wall = (ground.boundary & edges.geometries[place]).length
            if wall >= (LEAST_COURT_M if place else LEAST_FRONT_M):
                fronts[index].add(place)

    def united(places: Iterable[int]) -> BaseGeometry:
        return shapely.union_all([opens[place] for place in sorted(places)])

    streets = {index: opens[0] for index, places in fronts.items() if 0 in places}
    steps, reached, served = shapely.STRtree([]), {0}, []
    if behind := [index for index in grounds if index not in streets]:
        lanes, reach = Lanes(list(grounds.values()), opens[0]), passage / 2 + SLACK_M
        ends = {index: lanes.way_to(grounds[index], united(fronts[index]), reach) for index in behind}
        served = [index for index in behind if ends[index]]
        steps = lanes.steps_to(end for index in served for end in ends[index])
    clear = {index: kept_clear(steps, widened(ground, NEAR_M)) for index, ground in grounds.items()}
    for index in served:
        courts = {place for place in fronts[index] if steps.query(opens[place], "intersects").size}
        streets[index], reached = clear[index] | united(courts), reached | courts

    onward: dict[int, set[int]] = {}  # the courts that each leads to, ring by ring from the street
    needed: set[int] = set()
    while ring := streets.keys() - onward.keys():
        onward |= {index: fronts[index] - reached for index in ring}
        courts = {place for index in ring for place in onward[index]}
        for index in grounds.keys() - streets.keys():
            if entries := fronts[index] & courts:
                streets[index], needed = united(entries), needed | entries
        reached |= courts
    return {
        index: Approach(street, united(needed & onward[index]), clear[index])
        for index, street in streets.items()
    }


def _with_yards(ground: BaseGeometry, footprints: shapely.STRtree) -> BaseGeometry:
    """The footprint with its own courtyards filled. One in which another building stands is left open."""
    yards = polygons_in(filled(ground) - ground)
    empty = [yard for yard in yards if not footprints.query(yard.buffer(-SLACK_M), "intersects").size]
    return shapely.union_all([ground, *empty])


def widened(shape: BaseGeometry, margin: float) -> BaseGeometry:
    return shape.buffer(margin, quad_segs=3)


def filled(shape: BaseGeometry) -> BaseGeometry:
    return shapely.union_all([shapely.Polygon(part.exterior) for part in polygons_in(shape)])
