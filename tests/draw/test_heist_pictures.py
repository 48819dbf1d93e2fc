"""A heist on the plan, and played out by night."""

from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image
from sketches import sketch

import housewright as hw
from housewright.draw.heist.marks import takings
from housewright.draw.heist.scene import HeistScene
from housewright.draw.heist.tracks import Track, in_lanes
from housewright.draw.plan.sheet import plan_sheet
from housewright.errors import HousewrightWarning
from housewright.model.geometry import Side, Span
from housewright.model.heist import Guard, Heist, Key, Loot
from housewright.model.storey import Opening
from housewright.play import Game
from housewright.writers import png

# The thief comes in by the south door, takes the key and the spoon, unlocks B, takes the crown and leaves.
WAY = [
    (1, 4),
    (1, 3),
    (1, 2),
    (1, 1),
    (1, 1),
    (1, 1),
    (2, 1),
    (3, 1),
    (4, 1),
    (3, 1),
    (2, 1),
    (1, 1),
    (1, 2),
    (1, 3),
]
ROUND = tuple(
    (0, x, 0, side) for x, side in [(7, Side.EAST), (8, Side.EAST), (8, Side.SOUTH), (8, Side.WEST)]
)
DOORS = [Opening("front", "door", Span(1, 3, 2, 3)), Opening("inner", "door", Span(3, 1, 3, 2), lock="brass")]
HOUSE = replace(
    sketch("AAABBBCCCC AAABBBCCCC AAABBBCCCC", openings=[DOORS]),
    heist=Heist(
        start=(0, 1, 4),
        loot=(Loot((0, 5, 1), 900, "crown <of> & gold", prize=True), Loot((0, 1, 0), 15, "spoon")),
        keys=(Key("brass", (0, 0, 2), "brass key"),),
        guards=(Guard("guard-1", ROUND, "the cook"),),
        solution=tuple((0, x, y) for x, y in WAY),
    ),
)


def words(picture):
    return [text.text for text in ElementTree.fromstring(picture.svg()).iterfind(".//{*}text")]


def with_heist(**changes):
    return replace(HOUSE, heist=replace(HOUSE.heist, **changes))


def test_the_legend_names_everything_and_a_key_has_its_locks_letter():
    shown = words(plan_sheet(HOUSE))
    named = {"Crown <of> & gold", "The prize, worth 900", "Spoon", "Brass key", "Opens lock A", "The cook"}
    assert named <= set(shown)
    assert shown.count("A") == 3 and shown.count("G1") == 2  # on the plan and in the legend
    assert "1st" not in shown


def test_the_solution_gives_the_order_of_takings_and_its_waits():
    order = [(thing.name, *taking) for thing, taking in takings(HOUSE).items()]
    assert order == [("brass key", 2, "1st"), ("spoon", 3, "2nd"), ("crown <of> & gold", 8, "3rd")]
    assert {"1st", "2nd", "3rd", "Worth 15 · 2nd, at turn 3"} <= set(words(plan_sheet(HOUSE, solution=True)))
    assert Track(HOUSE.heist.solution, 0, 1).pauses(0) == {(0, 1, 1): 2}


def test_a_plan_without_secrets_is_that_of_the_house_with_no_heist():
    bare = sketch("AAABBBCCCC AAABBBCCCC AAABBBCCCC", openings=[[replace(way, lock=None) for way in DOORS]])
    assert plan_sheet(HOUSE, secrets=False, solution=True).svg() == plan_sheet(bare).svg()


def test_walkers_who_share_a_cell_keep_apart_and_within_it():
    heist = hw.build("manor", seed=3, heist="hard").heist
    routes = [[pose[:3] for pose in guard.route] for guard in heist.guards] + [heist.solution]
    shared = 0
    for level in (0, 1):
        for one, other in combinations(in_lanes(routes, level, 1.0), 2):
            if {a for a, _ in one.steps(level)} & {a for a, _ in other.steps(level)}:
                shared += 1
                assert 0.08 < abs(one.lane - other.lane) <= 0.6 + 1e-9
    assert shared > 5


def test_a_moment_tints_just_the_cells_that_the_guard_sees():
    game, alone = Game(HOUSE), Game(with_heist(guards=()))
    scene, cell = HeistScene(game), HeistScene(game).night.canvas.scale
    left, top = scene.night.origins[0]
    for state in list(game.replay(HOUSE.heist.solution))[:4]:
        watched, unwatched = (
            Image.open(BytesIO(png.render(each.moment(state), 1))) for each in (scene, HeistScene(alone))
        )
        spots = {
            (0, x, y): (left + (x + 0.12) * cell, top + (y + 0.12) * cell)
            for x in range(10)
            for y in range(3)
        }
        tinted = {at for at, spot in spots.items() if watched.getpixel(spot) != unwatched.getpixel(spot)}
        assert game.watched(state.turn) and tinted == game.watched(state.turn) | {ROUND[state.turn][:3]}


def test_a_film_is_its_moments_and_counts_the_turns_and_the_loot():
    game = Game(HOUSE)
    scene, states = HeistScene(game), list(game.replay(HOUSE.heist.solution))
    film = scene.film(states)
    assert all(film.at(state.turn).body == scene.moment(state).body for state in states)
    assert {"0/2 · 0", "The prize: crown <of> & gold"} <= set(words(film.at(0)))
    assert {"1/2 · 15", "7"} <= set(words(film.at(7)))
    assert {"2/2 · 915", "Away unseen, in 13 turns"} <= set(words(film.at(13)))


def test_a_heist_is_saved_as_a_gif_and_as_an_svg_that_plays(tmp_path):
    hw.save(HOUSE, tmp_path / "a.gif", solution=True)
    hw.save(HOUSE, tmp_path / "a.svg", animate=True)
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 3 * 13 + 1
    assert ElementTree.parse(tmp_path / "a.svg").find(".//{*}animateTransform") is not None


@pytest.mark.parametrize(
    ("building", "cause"),
    [(replace(HOUSE, heist=None), "has none.*--heist"), (with_heist(solution=()), "no solution.*redo")],
)
def test_with_nothing_to_play_an_animation_is_refused(building, cause, tmp_path):
    for name, options in (("a.gif", {}), ("a.svg", {"animate": True})):
        with pytest.raises(hw.HousewrightError, match=cause):
            hw.save(building, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_an_animation_is_never_passed_off_as_the_players_view(tmp_path):
    with pytest.raises(hw.HousewrightError, match="gives the heist away"):
        hw.save(HOUSE, tmp_path / "a.svg", animate=True, view="players")


def test_a_solution_that_fails_is_played_as_far_as_it_goes(tmp_path):
    watchful = with_heist(guards=(Guard("guard-1", ((0, 1, 0, Side.SOUTH),), "the cook"),))
    with pytest.warns(HousewrightWarning, match="stops at turn 2"):
        hw.save(watchful, tmp_path / "a.svg", animate=True)
    assert "Caught: the cook sees the thief" in (tmp_path / "a.svg").read_text("utf-8")
