"""A teacher's table, whatever file it came from."""

import datetime
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, ClassVar

from answerlab.errors import InputError
from answerlab.sheets import limits
from answerlab.sheets.table import Table

HEADER_WITHIN = 50  # Filled rows that are searched for the header.
NAMED_IN_WARNINGS = 5
# A failed formula.
ERROR = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)|Err:\d{3}")
DATES = (datetime.datetime, datetime.date, datetime.time, datetime.timedelta)
# Why a row was not scored: its status, and what to do about it.
FAULTS = {
    "no_references": "there are no references to compare with.",
    "unknown_question": "the key does not have this question.",
    "extra_cells": "there are more cells than the header has. Put quotes around any cell "
    "that holds the separator.",
    "altered": "the spreadsheet turned the answer into a date or an error, and what was typed is "
    "lost. Mark it yourself.",
    "no_name": "this first row has no name, and looks like a second header. Give it a name, or "
    "delete it.",
    "unreadable": "this is not a valid JSON object.",
}

Row = list[Any]
"""Text, or the numbers, dates and lists that workbooks and JSON can hold."""
Recogniser = Callable[[Sequence[str]], int]
"""Counts the cells of a row that are the names of wanted columns."""


@dataclass(frozen=True)
class Formatted:
    """A workbook's number or date, whose format is part of what it says: 2.50, $5, 3-May."""

    value: Any
    shown: str
    pattern: str | None = None
    """The number format, where the file has one that XLSX understands."""

    def __str__(self) -> str:
        return self.shown


@dataclass(frozen=True)
class Hints:
    """What the user has settled about a file. None leaves it to be worked out."""

    worksheet: str | None = None
    encoding: str | None = None
    multiline: bool | None = None


@dataclass
class Sheet:
    """Every row of a file, titles and empty rows included, so that it can be written back."""

    unit: ClassVar[str] = "line"
    path: Path
    rows: list[Row]
    numbers: Sequence[int]
    """The line or row on which the user finds each of `rows`."""
    header: int
    faults: dict[int, str] = field(default_factory=dict)
    """The status of each row that could not be read properly."""
    warnings: list[str] = field(default_factory=list)
    uncomputed: set[tuple[int, int]] = field(default_factory=set, kw_only=True)
    """A workbook's formulas that were saved without a value. In `rows` they are text."""
    banners: set[int] = field(default_factory=set, kw_only=True)
    """Rows below the header that only divide the table."""
    title: str = field(default="", kw_only=True)
    """Which part of the file this is, if it has several."""

    def __post_init__(self) -> None:
        self.width = max(map(len, self.rows), default=0)
        filled = [index for index, row in enumerate(self.rows) if row and is_filled(row)]
        limits.check(self.path, len(filled) * self.width, limits.CELLS, "cells")
        for index in filled:
            longest = max(len(text(cell)) for cell in self.rows[index])
            unit = "characters in one cell"
            limits.check(self.place(index), longest, limits.CELL_CHARACTERS, unit, "Shorten it.")
        self.names = [text(cell).strip() for cell in self.padded(self.header)] if self.rows else []
        self.body = self._without_headers(
            [index for index in filled if index > self.header and index not in self.banners]
        )
        limits.check(self.path, len(self.body), limits.ROWS, "rows")

    def _without_headers(self, rows: list[int]) -> list[int]:
        """Where tables are pasted one below another, each must have the first one's columns."""
        names, kept = [name.casefold() for name in self.names], []
        headings = set(names) - {""}
        for row in rows:
            cells = [text(cell).strip().casefold() for cell in self.padded(row)]
            if cells == names:
                continue
            found = headings.intersection(cells)
            if len(found) > len(headings) * 0.7:
                # Headings such as 1 or B may well be answers.
                moved = {c for c, name in zip(cells, names, strict=True) if c != name} & found
                if len(moved) > 1 and any(len(heading) > 3 for heading in found):
                    raise InputError(
                        f"{self.place(row)} starts another table, with its columns in other "
                        "places. Line them up with the first table's, or give it its own file."
                    )
            kept.append(row)
        return kept

    @property
    def first_free(self) -> int:
        """The column at which new ones can start in a workbook."""
        return self.width

    @property
    def label(self) -> str:
        """What to call the table in a message."""
        return f"{self.path.name}, {self.title}" if self.title else self.path.name

    def place(self, row: int) -> str:
        """Where a row is, for a message."""
        return f"{self.path.name}, {self.unit} {self.numbers[row]}"

    def places(self, rows: Iterable[int]) -> str:
        """Where some rows are, as in "class.csv, lines 4, 7, 9 and 2 more"."""
        rows = sorted(set(rows))
        numbers = some([str(self.numbers[row]) for row in rows])
        return f"{self.path.name}, {self.unit}{'s' * (len(rows) > 1)} {numbers}"

    def padded(self, row: int) -> Row:
        """A row with a cell for every column."""
        return self.rows[row] + [None] * (self.width - len(self.rows[row]))

    def cell(self, row: int, column: int | None) -> Any:
        """A cell's value: None in a column that the row or the sheet lacks."""
        cells = self.rows[row]
        return cells[column] if column is not None and column < len(cells) else None

    def text(self, row: int, column: int | None) -> str:
        """A cell as text, without the space around it."""
        return text(self.cell(row, column)).strip()

    def check_computed(self, row: int, columns: Iterable[int | None]) -> None:
        """Refuse a formula with no value, in cells that decide marks."""
        if any((row, column) in self.uncomputed for column in columns):
            raise InputError(
                f"{self.place(row)} has a formula that was saved without its value. "
                "Open the workbook in a spreadsheet program and save it again."
            )


@dataclass(frozen=True)
class Addition:
    """Columns of results for the right of a sheet."""

    names: list[str]
    rows: dict[int, Row]
    answer_cells: Sequence[tuple[int, int]] = ()
    """The row and column of each answer. None of these may be written as a formula."""
    reused: Mapping[str, int] = field(default_factory=dict)
    """For some of the names, the column that an earlier run left, and that is filled anew."""
    tables: Sequence[Table] = ()
    """More sheets, if the output is a workbook."""

    @property
    def new_names(self) -> list[str]:
        return [name for name in self.names if name not in self.reused]

    def columns(self, start: int) -> list[int]:
        """The column of each name, if new ones begin at `start`."""
        places = {name: column for column, name in enumerate(self.new_names, start)}
        return [self.reused.get(name, places.get(name, 0)) for name in self.names]

    def joined(self, sheet: Sheet) -> Iterable[Row]:
        """The sheet's rows with the results. Blank lines and plain titles stay short."""
        columns, room = self.columns(sheet.width), [None] * len(self.new_names)
        for index, row in enumerate(sheet.rows):
            added = self.names if index == sheet.header else self.rows.get(index, [])
            cells = sheet.padded(index) + room if added or len(row) > 1 else row
            for column, value in zip(columns, added, strict=False):
                cells[column] = value
            yield cells


def text(cell: Any) -> str:
    """A cell as a spreadsheet shows it."""
    if isinstance(cell, str):
        return cell
    if cell is None or cell != cell:  # NaN is how data tools export an empty cell.
        return ""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, list):
        return "|".join(map(text, cell))
    if isinstance(cell, dict):
        return json.dumps(cell, ensure_ascii=False)
    if isinstance(cell, datetime.datetime | datetime.time):
        return str(cell).removesuffix(" 00:00:00").removesuffix(":00")
    return str(cell)


def some(items: Sequence[str], separator: str = ", ") -> str:
    """The first few of a list, for a message, and how many more there are."""
    rest = len(items) - NAMED_IN_WARNINGS
    return separator.join(items[:NAMED_IN_WARNINGS]) + (f" and {rest:,} more" if rest > 0 else "")


def split_values(cell: object) -> list[str]:
    """The values in one cell: a list, or text with | between them."""
    if isinstance(cell, str) and (cell.startswith('["') or cell == "[]"):  # Pasted JSON.
        with suppress(ValueError, RecursionError):
            cell = json.loads(cell)
    return list(map(text, cell)) if isinstance(cell, list) else text(cell).split("|")


def is_filled(row: Row) -> bool:
    """Is there anything but white space in this row?"""
    return any(text(cell).strip() for cell in row)


def find_header(rows: Iterable[Row], recognise: Recogniser) -> tuple[tuple[int, int], int]:
    """How good the likeliest header is (names recognised, cells filled), and its index."""
    filled = ((index, row) for index, row in enumerate(rows) if row and is_filled(row))
    best, header = (0, 0), 0
    for index, row in islice(filled, HEADER_WITHIN):
        names = [name for cell in row if (name := text(cell)[: limits.CELL_CHARACTERS].strip())]
        found = recognise(names)
        # Among equals the first wins, unless it is narrow enough to be a title.
        if found > best[0] or (found == best[0] and best[1] <= len(names) / 2):
            best, header = (found, len(names)), index
    return best, header
