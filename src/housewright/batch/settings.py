"""Records in a batch's folder all that decides its files, so that it is never finished with other settings."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import structs

from housewright.errors import HousewrightError
from housewright.readers.brief import Request
from housewright.readers.references import named_by
from housewright.release import RELEASE
from housewright.writers.files import write_whole
from housewright.writers.options import Options

NAME = ".housewright-batch"

Settings = dict[str, Any]


def settings_of(request: Request, extensions: Sequence[str], options: Options) -> Settings:
    """A batch's settings as plain values. An input file is a digest of it and of the files that it names."""
    chosen = structs.asdict(options)
    digests = {
        f"the contents of the {role}": [_digest(one) for one in (file, *named_by(role, file))]
        for role, file in (request.files | options.files).items()
    }
    chosen |= {role: file.name for role, file in options.files.items()}
    settings = (
        {"the release": RELEASE, "format": extensions} | structs.asdict(request.brief) | chosen | digests
    )
    return dict(msgspec.json.decode(msgspec.json.encode(settings, enc_hook=str)))


def recorded(folder: Path) -> Settings | None:
    try:
        settings = msgspec.json.decode((folder / NAME).read_bytes(), type=Settings)
        msgspec.convert(settings.get("seed"), int)
    except FileNotFoundError:
        return None
    except msgspec.DecodeError:
        raise HousewrightError(f"{folder / NAME} is damaged. Give --out a new folder.") from None
    return settings


def record(folder: Path, settings: Settings) -> None:
    write_whole({folder / NAME: msgspec.json.format(msgspec.json.encode(settings)) + b"\n"})


def refuse_other(folder: Path, old: Settings, new: Settings) -> None:
    if changes := [
        _change(key, old.get(key), new.get(key)) for key in new | old if old.get(key) != new.get(key)
    ]:
        raise HousewrightError(
            f"{folder} holds a batch with other settings: {'; '.join(changes)}. "
            "Use the same settings to finish it, or give --out a new folder."
        )


def _change(key: str, old: object, new: object) -> str:
    was, now = ("not set" if value is None else msgspec.json.encode(value).decode() for value in (old, new))
    return f"{key} was {was} and is now {now}" if len(was + now) < 60 else f"a change in {key}"


def _digest(file: Path) -> str:
    if not file.is_file():
        raise HousewrightError(
            f"{file} is not a plain file, which a batch needs to read again. Save it as one."
        )
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").hexdigest()
