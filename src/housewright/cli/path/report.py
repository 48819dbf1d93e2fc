"""Puts the path command's answers into lines for the terminal, and into files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from housewright.cli.path.searches import Answer, Search
from housewright.errors import counted
from housewright.writers.json import laid_out


def _in_full(search: Search, answer: Answer) -> list[str]:
    """The lines for one answer: the length and then each point, or why there is no route."""
    if answer.length is not None and answer.points is not None:
        heading = f"Length {_number(answer.length)} {search.unit}, through {len(answer.points):,} points"
        return [heading, *map(_place, answer.points.tolist())]
    start, goal, _ = answer.query
    radius, reasons = search.mesh.agent_radius, []
    for name, end in (("start", start), ("goal", goal)):
        if not search.mesh.holds(end):
            nearest = search.mesh.nearest(end)
            advice = (
                f"The nearest clear place is {_place(nearest)}." if nearest else "No place there is clear."
            )
            reasons.append(f"The {name} is {'too near' if radius else 'in'} {search.obstacle}. {advice}")
    apart = f"They are not connected{f' for an agent of radius {radius:g}' if radius else ''}."
    return [f"No route from {_place(start)} to {_place(goal)}.", *(reasons or [apart])]


def lines(search: Search, answers: Sequence[Answer], many: bool) -> list[str]:
    """The lines to print. If there are `many` queries, each has one: its length and its points, or its two ends."""
    if not many:
        return [line for answer in answers for line in _in_full(search, answer)]
    return [
        f"no route  {_place(query.start)} {_place(query.goal)}"
        if length is None or points is None
        else f"{_number(length)}  {' '.join(map(_place, points.tolist()))}"
        for query, length, points, _ in answers
    ]


def render(extension: str, search: Search, answers: Sequence[Answer], many: bool, font: Path | None) -> bytes:
    if extension == ".navmesh.json":
        return laid_out(search.navmesh(), depth=0) + b"\n"
    if extension == ".json":
        entries = [answer.as_dict() for answer in answers]
        fields = {"agent_radius": search.mesh.agent_radius} | ({"paths": entries} if many else entries[0])
        return laid_out(fields, depth=0) + b"\n"
    return search.drawn(extension, answers, _caption(search, answers), font)


def _caption(search: Search, answers: Sequence[Answer]) -> str:
    lengths = [answer.length for answer in answers if answer.length is not None]
    if len(answers) == 1:
        what = f"Shortest route: {lengths[0]:,.2f} {search.unit}" if lengths else "No route"
    else:
        what = f"{counted(len(lengths), 'route')} for {len(answers):,} queries" if answers else "Navmesh"
    radius = search.mesh.agent_radius
    return what + f" · agent radius {radius:g} {search.unit}" * bool(radius)


def _place(place: Iterable[float]) -> str:
    return ",".join(map(_number, place))


def _number(value: float) -> str:
    return f"{round(value, 9) + 0.0:.9f}".rstrip("0").rstrip(".")
