"""A batch keeps what the user has done in its folder."""

from pathlib import Path

import pytest
from batch.runs import batch, contents, rows

LINE = "cottage --set furnished=false --seed 4 --out out --jobs 1 --format json,txt --count"
OUT = Path("out")


def test_files_that_are_edited_or_the_users_own_stay_and_are_named_until_they_are_deleted(capsys):
    batch(LINE, "3", "--out", "whole")
    batch(LINE, "2")
    made = contents(OUT)
    mine = {
        "cottage-4.json": made["cottage-4.json"].replace(b'"cottage"', b'"Rose Cottage"'),
        "cottage-5.txt": made["cottage-5.txt"].partition(b"Legend")[0],
        "cottage-6.json": b"my own",
    }
    for name, content in mine.items():
        (OUT / name).write_bytes(content)
    (OUT / "cottage-4.txt").unlink()
    assert batch(LINE, "3") == 0 and contents(OUT) == contents(Path("whole")) | mine
    assert "Kept 3 files" in (said := capsys.readouterr().err) and all(name in said for name in mine)

    for name in mine:
        (OUT / name).unlink()
    assert batch(LINE, "3") == 0 and contents(OUT) == contents(Path("whole"))


def test_an_edit_of_the_same_size_outlasts_a_lost_manifest():
    batch(LINE, "1")
    file = OUT / "cottage-4.json"
    file.write_bytes(mine := file.read_bytes().replace(b'"cottage"', b'"my home"'))
    (OUT / "manifest.csv").unlink()
    assert batch(LINE, "1") == 0 and file.read_bytes() == mine and len(rows(OUT)) == 1


@pytest.mark.parametrize("line", [b"total,,,7\n", b"4,the best of them\n", b"try 4 again"])
def test_a_manifest_with_a_users_own_line_is_not_written_over(line, capsys):
    batch(LINE, "1")
    (manifest := OUT / "manifest.csv").write_bytes(mine := manifest.read_bytes() + line)
    assert batch(LINE, "2") == 2 and "line 3" in capsys.readouterr().err and manifest.read_bytes() == mine
