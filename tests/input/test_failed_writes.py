"""A write that fails, at whichever of its files, leaves the folder as it was."""

import errno
import os
from itertools import count

import pytest
from sketches import sketch

import housewright as hw


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("is_there", [True, False])
@pytest.mark.parametrize("step", ["fsync", "replace"])
@pytest.mark.parametrize("name", ["hut.tmx", "hut.tscn"])
def test_a_format_of_several_files_is_written_whole_or_not_at_all(
    tmp_path, monkeypatch, name, step, is_there
):
    hut, real = sketch("A"), getattr(os, step)
    hw.save(hut, tmp_path / name)
    files = contents(tmp_path)
    assert len(files) > 1
    for file, content in files.items():
        file.write_bytes(content[:-9]) if is_there else file.unlink()
    before = contents(tmp_path)

    for failing in range(len(files)):

        def fails_once(*arguments, calls=count(), failing=failing):  # noqa: B008
            if next(calls) == failing:
                raise OSError(errno.EACCES, "another program has it open")
            real(*arguments)

        monkeypatch.setattr(os, step, fails_once)
        with pytest.raises(hw.HousewrightError, match="another program has it open"):
            hw.save(hut, tmp_path / name)
        assert contents(tmp_path) == before

    monkeypatch.undo()
    hw.save(hut, tmp_path / name)
    assert contents(tmp_path) == files
