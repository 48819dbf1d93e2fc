"""The command that lists what other packages have added."""

import typer

from housewright.api.extensions import REGISTRIES, flaws
from housewright.cli.terminal import tell

SOME_BROKEN = 1
_ASKED_FOR = {"layout": "--layout {}", "format": "-o FILE.{}"}


def extensions() -> None:
    """List what other packages add, and name any that is broken.

    Each layout, stage, rule and format is shown with the flag that asks for it, and does nothing until then.
    The exit status is 1 if any is broken.
    """
    rows = [
        (registry.noun, _ASKED_FOR.get(registry.noun, "--extensions {}").format(name), each)
        for registry in REGISTRIES
        for name, each in registry.working().items()
    ]
    width, broken = max((len(flag) for _, flag, _ in rows), default=0), flaws()
    tell(*(f"{noun:6}  {flag:{width}}  {each.about} ({each.package})" for noun, flag, each in rows), *broken)
    if not (rows or broken):
        tell("No extensions are installed. A package adds them through its entry points.")
    raise typer.Exit(SOME_BROKEN if broken else 0)
