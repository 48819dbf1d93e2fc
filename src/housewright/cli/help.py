"""The shape of a command's help: its flags under headings, and the tables that follow them."""

from typing import Any

from typer.core import TyperCommand

from housewright.model.room_names import known_kinds
from housewright.writers import towns

# What the files of a building are for, in the words that someone would search the help for.
PURPOSES = {
    (".png", ".svg", ".pdf"): "the plan, or with --style battlemap a battle map",
    (".dd2vtt", ".uvtt"): "for a virtual tabletop, with walls, doors and lights",
    (".glb",): "the 3D model, for Blender or any engine",
    (".tscn",): "a Godot scene. To walk through it, see: housewright godot -h",
    (".tmx", ".tmj"): "a Tiled map",
    (".txt",): "a roguelike's map",
    (".colliders.json",): "boxes, for an engine of your own",
    (".navmesh.json",): "the floor that can be walked, for the same",
    (".gif",): "the heist, played out",
    (".json",): "the whole building, for export, redo, grow, check and path",
}
_UNWRAPPED = "\b\n"  # starts a paragraph whose lines are kept


class Sectioned(TyperCommand):
    """Typer heeds a flag's section only in its boxed help, which can't be read through a pager or grep as well."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                if parameter.param_type_name == "argument":
                    sections["Arguments"].append((str(parameter.metavar), record[1]))
                else:
                    section = getattr(parameter, "rich_help_panel", None) or "Options"
                    sections.setdefault(section, []).append(record)
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)


def formats_table() -> str:
    rows = "\n".join(f"  {' '.join(extensions):16} {purpose}" for extensions, purpose in PURPOSES.items())
    return f"{_UNWRAPPED}The formats of a building:\n{rows}\n\nOf a town: {' '.join(towns.FORMATS)}"


def kinds_of_room() -> str:
    return (
        "A room may be of any kind. These bring their own size, place and furniture: "
        f"{', '.join(sorted(known_kinds()))}."
    )
