"""Gathers the files that a user chose into one upload, and lays uploads out in a folder for the readers.

A brief, a kit, a theme or a saved building may name other files. Those come with it, loose or in a zip, or are added
to it later. While the readers work on them they are confined to that folder, so no upload can name a file on the disk.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote

from housewright.errors import HousewrightError, collected_notes, listed, warn
from housewright.readers.files import confined_to
from housewright.studio.file_cache import File
from housewright.studio.limits import MAX_UNPACKED_BYTES, MAX_UPLOAD_FILES


class Role(NamedTuple):
    """What an upload is for."""

    noun: str
    extension: str = ""  # of its main file, if it may come with others that it names


# By the key that holds its token in an address.
ROLES = {
    "saved": Role("saved building", ".json"),
    "own_brief": Role("brief", ".toml"),
    "footprint": Role("footprint"),
    "heightmap": Role("heightmap"),
    "kit": Role("kit", ".toml"),
    "furniture": Role("furniture"),
    "theme": Role("theme", ".toml"),
}


def gathered(role: Role, chosen: Sequence[File], held: File | None = None) -> File:
    """The upload that some chosen files make. Those that the `held` upload names are added to that one."""
    if not role.extension:
        return File.named(*chosen[0][:2])
    new: dict[str, bytes] = {}
    for file in chosen:
        new |= _unzipped(file) if file.name.lower().endswith(".zip") else {_plain(file.name): file.content}
        _refuse_large([len(content) for content in new.values()])
    old = held.contents if held else {}
    main = _main(role, new, old)
    if held and (main is None or File.named(main, b"").name == PurePosixPath(held.name).name):
        home = PurePosixPath(held.name).parent
        new = old | {held.name if name == main else str(home / name): new[name] for name in new}
        main = held.name
        _refuse_large([len(content) for content in new.values()])
    assert main is not None
    content, path = new.pop(main), PurePosixPath(main)
    return File(str(path.with_name(File.named(path.name, b"").name)), content, tuple(sorted(new.items())))


def _main(role: Role, new: Mapping[str, bytes], old: Mapping[str, bytes]) -> str | None:
    """The name of the new file that names the others. None if they are all parts of the old upload."""
    tomls = [content for name, content in (*old.items(), *new.items()) if name.lower().endswith(".toml")]

    def is_in_quotes(name: str) -> bool:
        pattern = rb"""["'/\\]%b["']""" % re.escape(PurePosixPath(name).name.encode())
        return any(re.search(pattern, toml) for toml in tomls)

    def is_mentioned(name: str) -> bool:
        last = PurePosixPath(name).name
        return any(form.encode() in content for form in (last, quote(last)) for content in old.values())

    mains = [name for name in new if name.lower().endswith(role.extension) and not is_in_quotes(name)]
    mains = [name for name in mains if role.noun in PurePosixPath(name).stem.lower()] or mains
    if len(mains) > 1:
        raise HousewrightError(
            f"Any of {listed(mains, 5)} could be the {role.noun}. Leave out those that it does not name."
        )
    if not mains and any(map(is_mentioned, new)):
        return None
    if not mains and len(new) != 1:  # a single file is left to its reader, which says what is wrong with it
        raise HousewrightError(f"The {role.noun} is a {role.extension} file, and these files include none.")
    return next(iter(mains or new))


def _unzipped(file: File) -> dict[str, bytes]:
    """The files in a zip by their paths, less the hidden ones, and less a folder that holds them all."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            entries = [
                entry
                for entry in archive.infolist()
                if not entry.is_dir() and not re.search(r"(^|/)(\.\w|__MACOSX/)", entry.filename)
            ]
            _refuse_large([entry.file_size for entry in entries])
            files = {_plain(entry.filename): archive.open(entry).read(entry.file_size) for entry in entries}
    except HousewrightError:
        raise
    except Exception:  # each method of compression has errors of its own type
        raise HousewrightError(f"{file.name} is damaged, locked or not a zip. Pack it again.") from None
    while files and all("/" in name for name in files) and len({name.split("/")[0] for name in files}) == 1:
        files = {name.partition("/")[2]: content for name, content in files.items()}
    return files


def _plain(typed: str) -> str:
    """A path that stays within the folder that it is joined to, on any system."""
    steps = (re.sub(r'[<>:"|?*\x00-\x1f]', "_", step).rstrip(". ") for step in re.split(r"[/\\]", typed))
    return "/".join(filter(None, steps)) or "upload"


def _refuse_large(sizes: Sequence[int]) -> None:
    if len(sizes) > MAX_UPLOAD_FILES or sum(sizes) > MAX_UNPACKED_BYTES:
        raise HousewrightError(
            f"These files number {len(sizes):,}, and come to {sum(sizes) / 1e6:,.1f} MB. The studio takes "
            f"{MAX_UPLOAD_FILES} and {MAX_UNPACKED_BYTES // 10**6} MB, and the build command more."
        )


def placed(uploads: Mapping[str, File]) -> dict[str, File]:
    """The uploads, named as they lie in one folder. One whose names clash with another's has a folder of its own."""
    taken: dict[str, bytes] = {}
    places = {}
    for key, file in uploads.items():
        if any(taken.get(name.casefold(), content) != content for name, content in file.contents.items()):
            parts = tuple((f"{key}/{name}", content) for name, content in file.parts)
            file = File(f"{key}/{file.name}", file.content, parts)
        taken |= {name.casefold(): content for name, content in file.contents.items()}
        places[key] = file
    return places


def packed(name: str, contents: Mapping[str, bytes]) -> File:
    """A zip of some files, whose name is `name` with .zip added."""
    packing = io.BytesIO()
    with zipfile.ZipFile(packing, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in contents.items():
            archive.writestr(path, content)
    return File(f"{name}.zip", packing.getvalue())


@contextmanager
def unpacked(*files: File) -> Iterator[Path]:
    """Yields a temporary folder that holds some uploads. The readers open nothing else, and no message names it."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name, confined_to(folder := Path(name).resolve()):

        def plain(message: object) -> str:
            return str(message).replace(str(folder / "_")[:-1], "")

        for path, content in (each for file in files for each in file.contents.items()):
            try:
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(content)
            except OSError as error:
                raise HousewrightError(f"{path[-80:]} can't be unpacked: {error.strerror}.") from None
        try:
            with collected_notes() as notes:
                yield folder
        except HousewrightError as refusal:
            raise HousewrightError(plain(refusal)) from None
    for note in notes:
        warn(plain(note))
