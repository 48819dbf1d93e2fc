"""How Tiled spells its XML and its JSON, for the maps of buildings and for the layer that a cover adds."""

from collections.abc import Mapping
from typing import Any
from xml.sax.saxutils import escape

import msgspec

FORMAT_VERSION = "1.8"  # also given as the version of Tiled, without which pytiled_parser fails
NEW_OBJECT = {"name": "", "type": "", "rotation": 0, "visible": True}

_ENTITIES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}

Table = dict[str, Any]


def laid_out(value: object, margin: bytes = b"\n") -> bytes:
    """JSON with a line for each key and for each table of a list. A layer's numbers stay on one."""
    inner = margin + b" "
    if isinstance(value, dict) and value:
        pairs = (msgspec.json.encode(key) + b":" + laid_out(item, inner) for key, item in value.items())
        return b"{%s%s}" % (b",".join(inner + pair for pair in pairs), margin)
    if isinstance(value, list) and value and isinstance(value[0], dict | msgspec.Raw):
        return b"[%s%s]" % (b",".join(inner + laid_out(item, inner) for item in value), margin)
    return msgspec.json.encode(value)


def tag(name: str, attributes: Mapping[str, object], *, closed: bool = True) -> str:
    pairs = "".join(f" {key}={quoted(value)}" for key, value in attributes.items())
    return f"<{name}{pairs}{'/' * closed}>"


def quoted(value: object) -> str:
    return f'"{escape(str(value), _ENTITIES)}"'
