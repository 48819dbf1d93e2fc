"""Lays out a command's help: its flags under headings, and the tables that follow them."""

from collections.abc import Callable, Iterable
from typing import Any

from typer.core import TyperCommand

from housewright.api.extensions import stages_and_rules
from housewright.model.layouts import ADDED_LAYOUTS
from housewright.model.room_names import known_kinds
from housewright.writers import formats, writers_of

_UNWRAPPED = "\b\n"  # starts a paragraph whose lines are kept
_ADDED: dict[str, Callable[[], Iterable[str]]] = {
    "layout": ADDED_LAYOUTS.working,
    "extensions": stages_and_rules,
}


class Sectioned(TyperCommand):
    """A command whose plain help has its flags under headings. Typer does that only in boxes, which grep badly."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                if parameter.param_type_name == "argument":
                    sections["Arguments"].append((str(parameter.metavar), record[1]))
                else:
                    section = getattr(parameter, "rich_help_panel", None) or "Options"
                    added = ", ".join(_ADDED.get(str(parameter.name), tuple)())
                    text = f"{record[1]} From extensions: {added}." if added else record[1]
                    sections.setdefault(section, []).append((record[0], text))
        for heading, records in sections.items():
            if records:
                with formatter.section(heading):
                    formatter.write_dl(records)


def ending_with(epilog: Callable[[], str] | None) -> type[Sectioned]:
    """The class of a command whose help ends with some text, which is written only when the help is shown."""

    class Command(Sectioned):
        def format_epilog(self, ctx: Any, formatter: Any) -> None:
            self.epilog = epilog() if epilog else None
            super().format_epilog(ctx, formatter)

    return Command


def formats_table() -> str:
    """Returns the table of formats that ends a command's help, with a row for each purpose."""
    extensions: dict[str, list[str]] = {}
    for extension, each in formats().items():
        if each.building:
            extensions.setdefault(each.purpose, []).append(extension)
    rows = "\n".join(f"  {' '.join(some):16} {purpose}" for purpose, some in extensions.items())
    return f"{_UNWRAPPED}The formats of a building:\n{rows}\n\nOf a town: {' '.join(writers_of(town=True))}"


def kinds_of_room() -> str:
    return (
        "A room may be of any kind. These bring their own size, place and furniture: "
        f"{', '.join(sorted(known_kinds()))}."
    )
