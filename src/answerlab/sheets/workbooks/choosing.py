"""Which sheet of a workbook is meant."""

import re
from collections.abc import Iterable
from pathlib import Path

from answerlab.errors import InputError
from answerlab.sheets.sheet import Recogniser
from answerlab.sheets.table import plain
from answerlab.sheets.workbooks.grid import Grid

# "Answer key" and "Key for test 2" name a key. In "Key Stage 3" the word only describes another.
KEY_NAME = re.compile(r"\bkeys?\b(?! (?!(for|to|of|sheet|unit|test|quiz)\b)[^\W\d]{2})")


def choose_grid(
    path: Path, grids: list[Grid], wanted: str | None, recognise: Recogniser, is_key: bool
) -> Grid:
    """The sheet that the user `wanted`, or else the only visible one with known headings."""
    if wanted is not None:
        for grid in grids:
            if grid.name.casefold().strip() == wanted.casefold().strip():
                return grid
        raise InputError(f"{path} has no sheet {wanted!r}. It has {_listed(grids)}.")
    filled = [grid for grid in grids if grid.cells and not grid.own]
    if not filled:
        has_ours = any(grid.cells for grid in grids)
        raise InputError(f"{path} {'holds marks, but no answers' if has_ours else 'is empty'}.")
    tables = [grid for grid in filled if grid.is_visible and len(grid.cells) > 1]
    # One workbook may hold both the answers and, on a sheet named so, their key.
    named = [grid for grid in tables if bool(KEY_NAME.search(plain(grid.name))) == is_key]
    found = [(grid, recognise(grid.headings(recognise))) for grid in named or tables or filled]
    enough = min(2, max(count for _, count in found))
    likely = [grid for grid, count in found if count >= enough]
    if len(likely) == 1:
        return likely[0]
    remedy = "Name the right one 'Key'" if is_key else "Choose one with --sheet NAME"
    raise InputError(f"{path} has several sheets that could be meant: {_listed(likely)}. {remedy}.")


def _listed(grids: Iterable[Grid]) -> str:
    return ", ".join(repr(grid.name) for grid in grids)
