"""The store of edited buildings loses none that a user can still ask for."""

import os

import pytest

from housewright.errors import HousewrightError
from housewright.studio.editor import drafts as module
from housewright.studio.editor.drafts import Drafts
from housewright.studio.file_cache import LEAST_BYTES


def after(drafts, steps, history=None):
    history = history or drafts.begin("Inn", {"seed": "1"}, b"as built")
    for step in steps:
        history = drafts.extend(history, [f"do {step}"], f"Did {step}", "Inn", str(step).encode())
    return history


def test_each_step_is_opened_by_a_short_address_after_a_restart(tmp_path):
    token = after(Drafts(tmp_path), "abc").address
    drafts = Drafts(tmp_path)
    shown = [drafts.snapshot(drafts.history(token + undone)) for undone in ("", "-1", "-3", "-99")]
    assert shown == [b"c", b"b", b"as built", b"as built"]
    assert [drafts.history(text) for text in ("", "../works", "0" * 20, f"{token}-x")] == [None] * 4


def test_an_edit_after_an_undo_takes_the_place_of_what_was_undone(tmp_path):
    drafts = Drafts(tmp_path)
    history = after(drafts, "x", after(drafts, "abc")._replace(undone=2))
    assert [step.said for step in history.done] == ["Did a", "Did x"]
    assert drafts.snapshot(history._replace(undone=1)) == b"a"
    assert [listed for _, listed in drafts.works()] == [history]


def test_neither_another_tab_nor_an_old_bookmark_takes_a_history_off_the_list(tmp_path):
    drafts = Drafts(tmp_path)
    shared = after(drafts, "a")
    one, other = after(drafts, "bc", shared), after(drafts, "x", shared)
    assert {listed.address for _, listed in drafts.works()} == {one.address, other.address}
    drafts.note(shared)
    assert {listed.address for _, listed in drafts.works()} == {one.address, other.address, shared.address}


def test_a_full_store_drops_old_steps_and_never_a_listed_building(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "MAX_LISTED_WORKS", 5)
    monkeypatch.setattr(module, "STORED_DRAFTS_BYTES", 20 * LEAST_BYTES)
    drafts = Drafts(tmp_path)
    old = after(drafts, "ab")
    for file in (tmp_path / "drafts").iterdir():
        os.utime(file, (1, 1))
    after(drafts, range(60))
    drafts = Drafts(tmp_path)
    assert drafts.snapshot(drafts.history(old.address)) == b"b"
    with pytest.raises(HousewrightError, match="no longer held"):
        drafts.snapshot(old._replace(undone=1))


def test_a_history_that_no_command_could_replay_is_marked_and_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "MAX_EDITS", 3)
    drafts = Drafts(tmp_path)
    short = after(drafts, "abc")
    long = after(drafts, "d", short)
    assert (short.latest.release, long.latest.release) == (module.RELEASE, "")
    assert (len(long.done), drafts.snapshot(long)) == (3, b"d")
    monkeypatch.setattr(module, "RELEASE", "99.0")
    assert after(drafts, "x", short._replace(undone=2)).latest.release == ""


def test_edits_go_on_in_memory_where_the_folder_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    drafts = Drafts(tmp_path / "file")
    history = after(drafts, "ab")
    assert "can't be written" in drafts.failure
    assert drafts.snapshot(history._replace(undone=1)) == b"a"
