"""Split lines into records, without letting a pupil's stray quote swallow the rows below it."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from answerlab.errors import InputError
from answerlab.sheets import limits

LINE = r"(?!\Z)[^\r\n]*(?:\r\n?|\n)?"
GAP = r'(?=[ \t,;|"\r\n]{100})(?:(?:[ \t,;|]|"")*+[\r\n]++)++'


class Lines(NamedTuple):
    texts: list[str]
    numbers: list[int]


def _line_ends(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def split_lines(path: Path, content: str, number: int) -> Lines:
    """The lines, numbered from `number`. Excel saves a million empty rows if they are formatted,
    so a file with more lines than a sheet may have rows loses its long gaps."""
    gap = GAP if _line_ends(content) > limits.ROWS else "(?!)"
    lines = Lines([], [])
    for match in re.finditer(f"({gap})|{LINE}", content):
        if not match[1]:
            lines.texts.append(match[0])
            lines.numbers.append(number)
            limits.check(path, len(lines.texts), limits.LINES, "lines")
        number += _line_ends(match[1]) if match[1] else 1
    return lines


class Splitter:
    """`csv` reads every well-formed record. In any other line, quotes are text."""

    def __init__(self, path: Path, lines: Lines, separator: str) -> None:
        self.path, self.lines, self.separator = path, lines, separator
        first = "".join(lines.texts[:1])
        self._is_spaced = first.count(f"{separator} ") == first.count(separator) > 0

    def records(
        self, header: int | None = None, multiline: bool | None = None
    ) -> Iterator[tuple[int, list[str]]]:
        """Each record's line number and cells. Those after number `header` are held to its width.

        `multiline` says whether a quoted cell may run over several lines.
        """
        start = count = width = 0
        while start < len(self.lines.texts):
            cells, span = self._read(start, width, multiline)
            limits.check(self.path, len(cells), limits.COLUMNS, "columns")
            yield self.lines.numbers[start], cells
            if count == header:
                width = len(cells)
            start, count = start + span, count + 1

    def _read(self, start: int, width: int, multiline: bool | None) -> tuple[list[str], int]:
        """The cells of the record at line `start`, and how many lines it takes.

        `width` is 0 down to the header, where the separator may yet be the wrong one.
        """
        end = start + 1 if width and multiline is False else len(self.lines.texts)
        lines = map(self.lines.texts.__getitem__, range(start, end))
        reader = csv.reader(
            lines, delimiter=self.separator, skipinitialspace=self._is_spaced, strict=True
        )
        try:
            cells, span = next(reader), reader.line_num
        except csv.Error as error:
            if "field limit" in str(error) and (width or reader.line_num > 1):
                raise InputError(
                    f"{self._place(start)} has more than {limits.CELL_CHARACTERS:,} characters in "
                    "one cell, which is the limit. Shorten it, or add --multiline no if a quote "
                    "there is never closed."
                ) from None
            if width and self._has_a_quoted_cell(start):
                raise InputError(
                    f"{self._place(start)} has both quoted cells and a stray quote, or is cut "
                    'short. Put that cell in quotes too, and write "" for each quote in it.'
                ) from None
            return self._split(start), 1
        if span == 1 or not width or multiline or not self._swallows(start, span, cells, width):
            return cells, span
        if self.separator == "\t":  # Nobody types a tab in a cell, but commas they do.
            return self._split(start), 1
        raise InputError(
            f"{self._place(start)}: a quote opens here and closes on line "
            f"{self.lines.numbers[start + span - 1]}. If these lines are separate rows add "
            "--multiline no, and if they are one, --multiline yes."
        )

    def _has_a_quoted_cell(self, line: int) -> bool:
        """If so, a separator may be text. Google's TSV quotes nothing, so tabs are exempt."""
        edge = re.escape(self.separator)
        quoted = rf'(^|{edge}) ?"([^"]|"")*+"{edge}'
        return self.separator != "\t" and bool(
            re.search(quoted, self.lines.texts[line].rstrip() + self.separator)
        )

    def _split(self, line: int) -> list[str]:
        return self.lines.texts[line].rstrip("\r\n").split(self.separator)

    def _place(self, line: int) -> str:
        return f"{self.path.name}, line {self.lines.numbers[line]}"

    def _swallows(self, start: int, span: int, cells: list[str], width: int) -> bool:
        """Does a cell of several lines hold what look like whole rows?"""
        inside = "\n".join(cell for cell in cells if "\n" in cell or "\r" in cell)
        if self.separator == "\t":
            return "\t" in inside and len(self._split(start)) >= width - 1 > 0
        # In prose a space follows each comma.
        return bool(re.search(rf"{re.escape(self.separator)}\S", inside)) and all(
            len(self._split(line)) >= width for line in (start, start + span - 1)
        )
