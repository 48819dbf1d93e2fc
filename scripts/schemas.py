"""Writes the JSON Schemas of the building file, the town file and the brief. Run it after any change to the model."""

import json
from typing import Any

import msgspec

from housewright import data
from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.town import Town
from housewright.release import FORMAT

Schema = dict[str, Any]

DIALECT = "https://json-schema.org/draft/2020-12/schema"
WITH_UNIT = {
    "type": "string",
    "pattern": "[0-9]",
    "description": "As text, such as 5ft, 24x16, 12-20 or 30%.",
}
ONE_VALUE = {"type": "number", "exclusiveMinimum": 0, "description": "One value in place of a range."}
WORDS = {"type": "string", "description": "One word, or several with commas between."}
ONE_DRAWING = {"type": "string", "description": "The drawing of a building of one storey."}
KIND_ALONE = {"type": "string", "description": "A room of this kind, as it usually is."}

# What a person may write in a brief, besides the plain numbers and lists that the model holds.
SHORTHANDS = {
    "Brief": {
        **dict.fromkeys(("size", "cell", "height", "pixel", "loops", "quit", "paint"), (WITH_UNIT,)),
        **dict.fromkeys(("area", "proportion"), (WITH_UNIT, ONE_VALUE)),
        **dict.fromkeys(("blind", "shapes", "rooms"), (WORDS,)),
        "drawings": (ONE_DRAWING,),
    },
    "RoomKind": {
        **dict.fromkeys(("per", "width"), (WITH_UNIT,)),
        **dict.fromkeys(("adjoins", "serves"), (WORDS,)),
        "area": (WITH_UNIT, ONE_VALUE),
    },
}


def saved_schema(kind: type[Building | Town]) -> Schema:
    schema = {"$schema": DIALECT, **msgspec.json.schema(kind)}
    saved = schema["$defs"][kind.__name__]
    saved["required"].insert(0, "format")
    saved["properties"]["format"] = {"type": "integer", "minimum": 1, "maximum": FORMAT}
    saved["properties"]["$schema"]["description"] = "Where an editor finds this schema."
    return schema


def brief_schema() -> Schema:
    schema = {"$schema": DIALECT, **msgspec.json.schema(Brief)}
    brief = schema["$defs"]["Brief"]["properties"]
    brief["extends"] = {"type": "string", "description": "The built-in brief that this one amends."}
    brief["size"]["anyOf"][0]["prefixItems"] = [
        {"anyOf": [side, WITH_UNIT]} for side in brief["size"]["anyOf"][0]["prefixItems"]
    ]
    brief["rooms"]["items"] = {"anyOf": [brief["rooms"]["items"], KIND_ALONE]}
    for title, shorthands in SHORTHANDS.items():
        fields = schema["$defs"][title]["properties"]
        for key, forms in shorthands.items():
            default = fields[key].pop("default")
            fields[key] = {"anyOf": [*fields[key].get("anyOf", [fields[key]]), *forms], "default": default}
    return schema


def texts() -> dict[str, str]:
    """By the name of its file."""
    schemas = {
        "building.schema.json": saved_schema(Building),
        "town.schema.json": saved_schema(Town),
        "brief.schema.json": brief_schema(),
    }
    return {name: json.dumps(schema, indent=2, ensure_ascii=False) + "\n" for name, schema in schemas.items()}


if __name__ == "__main__":
    for name, text in texts().items():
        (data.FOLDER / "schemas" / name).write_text(text, "utf-8", newline="\n")
