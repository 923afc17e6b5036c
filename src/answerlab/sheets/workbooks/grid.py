"""From a sheet's scattered cells and merged ranges to a table."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from answerlab.sheets import limits
from answerlab.sheets.columns import letter
from answerlab.sheets.sheet import HEADER_WITHIN, Recogniser, Row, Sheet, find_header, text
from answerlab.sheets.table import OPEN_COLOUR, REVIEW, own_kind


class Merge(NamedTuple):
    """A merged range, counted from 0. `bottom` and `right` lie just outside it."""

    top: int
    bottom: int
    left: int
    right: int


@dataclass
class Worksheet(Sheet):
    unit = "row"
    source: Any = None
    """The openpyxl worksheet, with its formulas and formatting, if the file is XLSX."""
    merges: Sequence[Merge] = ()
    workbook: Sequence["Grid"] = ()
    """Every sheet of the file, this one included."""

    @property
    def first_free(self) -> int:
        """A merged cell cannot be written to, so new columns start beyond any beside the table."""
        last = max(self.body, default=self.header)
        beside = (m.right for m in self.merges if m.bottom > self.header and m.top <= last)
        return max([self.width, *beside])


@dataclass
class Grid:
    """One sheet of a workbook. Only filled cells are kept, so that far corners cost nothing."""

    name: str
    is_visible: bool
    cells: dict[int, dict[int, Any]] = field(default_factory=dict)
    """By row, then by column."""
    merges: list[Merge] = field(default_factory=list)
    uncomputed: set[tuple[int, int]] = field(default_factory=set)
    source: Any = None

    def put(self, row: int, column: int, value: Any) -> None:
        """Keep a value, unless it is only white space."""
        if text(value).strip():
            self.cells.setdefault(row, {})[column] = value

    @cached_property
    def own(self) -> tuple[str, int] | None:
        """Which of answerlab's sheets this is, if any, and its header's row."""
        # A sort may have taken the header along.
        rows = sorted(self.cells)[: None if self.name.startswith(REVIEW) else HEADER_WITHIN]
        kinds = ((own_kind(self.cells[row].values()), row) for row in rows)
        return next(((kind, row) for kind, row in kinds if kind), None)

    def was_open(self, row: int, column: int) -> bool:
        """Does the cell have the colour of points that nobody has given? Only XLSX says."""
        fill = self.source and self.source.cell(row + 1, column + 1).fill
        return bool(
            fill and fill.fill_type == "solid" and str(fill.fgColor.rgb).endswith(OPEN_COLOUR)
        )

    def headings(self, recognise: Recogniser) -> list[str]:
        """The likeliest header, from the top rows alone."""
        numbers = sorted(self.cells)[:HEADER_WITHIN]
        rows = [[value for _, value in sorted(self.cells[row].items())] for row in numbers]
        return (
            [text(cell).strip() for cell in rows[find_header(rows, recognise)[1]]] if rows else []
        )

    def table(self, path: Path, recognise: Recogniser, workbook: Sequence["Grid"]) -> Worksheet:
        """A merged cell counts on each of its rows, and a merged heading over each column."""
        rows = self._rows(path)
        merges = [m for m in self.merges if m.left in self.cells.get(m.top, ())]
        self._fill_down(path, rows, merges)
        header = find_header(rows, recognise)[1]
        banners = set(self._banners(rows, header, merges))
        body = (row for row in self.cells if row > header and row not in banners)
        used = {c for row in body for c, value in enumerate(rows[row]) if value is not None}
        for merge in merges:
            if merge.top <= header < merge.bottom:
                for column in used.intersection(range(merge.left + 1, merge.right)):
                    rows[header][column] = rows[header][merge.left]
        return Worksheet(
            path,
            rows,
            range(1, len(rows) + 1),
            header,
            title=f"sheet {self.name!r}",
            banners=banners,
            uncomputed=self.uncomputed,
            source=self.source,
            merges=self.merges,
            workbook=workbook,
        )

    def _rows(self, path: Path) -> list[Row]:
        if not self.cells:
            return []
        last, row = max((max(cells), row) for row, cells in self.cells.items())
        remedy = f"Split it up, or clear any stray cell: {letter(last)}{row + 1} is the widest."
        limits.check(path, len(self.cells) * (last + 1), limits.CELLS, "cells", remedy)
        limits.check(path, max(self.cells), limits.LINES, "rows")
        rows: list[Row] = [[]] * (max(self.cells) + 1)
        for row, cells in self.cells.items():
            rows[row] = list(map(cells.get, range(last + 1)))
        return rows

    def _fill_down(self, path: Path, rows: list[Row], merges: list[Merge]) -> None:
        """Rows with nothing of their own stay empty: they only make the row above taller."""
        filled, covered = sorted(self.cells), 0
        for top, bottom, left, right in merges:
            width = min(right, len(rows[top])) - left
            inside = filled[bisect_left(filled, top) : bisect_left(filled, bottom)]
            covered += width * len(inside)
            limits.check(path, covered, limits.CELLS, "merged cells", "Unmerge them.")
            for row in inside:  # LibreOffice keeps what a merge hides.
                rows[row][left : left + width] = [self.cells[top][left], *[None] * (width - 1)]

    def _banners(self, rows: list[Row], header: int, merges: list[Merge]) -> Iterator[int]:
        """Rows such as "Group B", which are one cell across the whole table."""
        named = [c for c, cell in enumerate(rows[header] if rows else ()) if cell is not None]
        for merge in merges:
            if merge.top > header and merge.left <= named[0] < named[-1] < merge.right:
                yield merge.top
