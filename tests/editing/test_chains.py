"""Random chains of edits, on every brief."""

import pytest
from editing.chains import Step, chain, strays
from editing.plausible import Wish
from msgspec.structs import replace

import housewright as hw
from housewright.model.things import exchanged
from housewright.readers.brief import built_ins

VARIANTS = [{}, {"cell": "5ft", "heist": "easy"}]


@pytest.mark.parametrize("settings", VARIANTS, ids=["plain", "heist"])
@pytest.mark.parametrize("brief", sorted(built_ins()))
def test_each_of_ten_edits_is_sound_or_refused_and_moves_nothing_else(brief, settings, tmp_path):
    building, done = hw.build(brief, seed=3, **settings), 0
    for step in chain(building, f"{brief}/{settings}"):
        if step.refusal:
            assert step.refusal.reason.endswith((".", "?")), step.wish
            if step.refusal.nearest:
                assert not hw.check(hw.edit(step.before, step.refusal.nearest))
        else:
            assert not hw.check(step.after), step.wish
            assert not list(strays(step)), step.wish
            building, done = step.after, done + 1
    assert done >= 6
    hw.save(building, tmp_path / "edited.json")
    assert hw.load(tmp_path / "edited.json") == building


def test_a_piece_or_a_window_that_moves_in_another_room_is_noticed():
    before = hw.build("tavern", seed=7)
    held = before.contents("taproom-1")
    piece, window = held.furniture[0], held.windows[0]
    after = exchanged(before, {piece.id: replace(piece, rect=piece.rect.moved(1, 0)), window.id: None})
    assert len(list(strays(Step(Wish("rename", "", ("privy-1",)), before, after)))) == 2
    assert not list(strays(Step(Wish("rename", "", ("taproom-1",)), before, after)))
