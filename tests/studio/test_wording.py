"""No message in the studio names a flag or a command."""

import ast
import re
from pathlib import Path

import pytest

import housewright
from housewright.studio.wording import for_the_page

SOURCE = Path(housewright.__file__).parent
FLAG_OR_COMMAND = re.compile(r"(?<![^\s(`])(--[a-z]|housewright [a-z])")


def texts_in(node):
    """Each string but the docstrings, with a 3 for each value that is filled in."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else "3" for part in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from texts_in(child)


def test_no_advice_in_the_library_reaches_the_page_with_a_flag_or_a_command():
    files = [
        file for file in SOURCE.rglob("*.py") if not {"cli", "studio"} & {*file.relative_to(SOURCE).parts}
    ]
    texts = [text for file in files for text in texts_in(ast.parse(file.read_text("utf-8")))]
    advice = [text for text in texts if FLAG_OR_COMMAND.search(text) and (text[0].isupper() or ". " in text)]
    assert len(advice) > 30
    assert [text for text in advice if FLAG_OR_COMMAND.search(for_the_page(f"It failed. {text}"))] == []


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("No heist. Build it with --heist normal.", "No heist. Build it with normal under “Heist”."),
        ("Too small. Try --set pixel=0.25.", "Too small. Try 0.25 under “Side of a pixel or letter”."),
        ("Two. Pick one with --feature N, from 0 to 1.", "Two. Pick one with “Outline number”, from 0 to 1."),
        ("No way. Set fewer with --set guards=N, or try another seed.", "No way. Try another seed."),
        ("It has 2 faults. `housewright check` lists all.", "It has 2 faults."),
        ("Bad setting: size can't be '--big'. Use 4x4.", "size can't be '--big'. Use 4x4."),
        (
            "storey 2: the stair of storey 0 is shut",
            "The second floor: the stair of the ground floor is shut",
        ),
        ("A fault on storey -1, over storey -2.", "A fault in the cellar, over the lower cellar."),
        (
            "No room. Give --no-attic, or --set jetty=false.",
            "No room. Give No under “Attic”, or No under “Jetty”.",
        ),
        ("There is no storey 40.", "There is no storey 40."),
    ],
)
def test_a_message_is_put_in_the_terms_of_the_page(message, shown):
    assert for_the_page(message) == shown
