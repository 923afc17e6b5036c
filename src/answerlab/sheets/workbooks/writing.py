"""Write XLSX: the teacher's own workbook with new columns, or a new workbook."""

import io
import re
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.table import TableColumn

from answerlab.sheets.columns import letter
from answerlab.sheets.sheet import Addition, Sheet, text
from answerlab.sheets.table import Table
from answerlab.sheets.workbooks.cells import WIDTH_SAMPLE, put
from answerlab.sheets.workbooks.grid import Worksheet
from answerlab.sheets.workbooks.tables import add_table


def _widen_filters(target: Any, sheet: Sheet, names: list[str]) -> None:
    """Sorting a table or a filter moves only its own columns, so it must take in the new ones."""
    for part in (target.auto_filter, *target.tables.values()):
        if not part.ref or not re.fullmatch(r"[A-Z]+\d+:[A-Z]+\d+", part.ref):
            continue
        area = CellRange(part.ref)
        if (area.min_row, area.max_col) != (sheet.header + 1, sheet.first_free):
            continue
        area.expand(right=len(names))
        part.ref = area.coord
        if part is not target.auto_filter:
            first = max((column.id for column in part.tableColumns), default=0) + 1
            added = [TableColumn(id=number, name=name) for number, name in enumerate(names, first)]
            part.tableColumns = [*part.tableColumns, *added]
            if part.autoFilter:
                area.shrink(bottom=part.totalsRowCount or 0)
                part.autoFilter.ref = area.coord


def _fit_widths(target: Any, columns: Iterable[Sequence[Any]], start: int) -> None:
    """Size the columns from `start` on, except those whose width the teacher has set."""
    kept = max((size.max or 0 for size in target.column_dimensions.values()), default=0)
    for column, cells in enumerate(columns, start):
        if column >= kept:
            longest = max(len(text(cell)) for cell in cells)
            target.column_dimensions[letter(column)].width = min(longest + 3, 50)


def _copied(sheet: Sheet) -> Any:
    """A new workbook's sheet with the same cells."""
    target = openpyxl.Workbook().active
    target.title = "Answers"
    target.freeze_panes = f"A{sheet.header + 2}"
    for row, cells in enumerate(sheet.rows):
        for column, value in enumerate(cells):
            put(target, row, column, value)
    for top, bottom, left, right in sheet.merges if isinstance(sheet, Worksheet) else ():
        target.merged_cells.ranges.add(CellRange(None, left + 1, top + 1, right, bottom))
    sample = map(sheet.padded, [sheet.header, *sheet.body[:WIDTH_SAMPLE]])
    _fit_widths(target, zip(*sample, strict=True), 0)
    return target


def write_workbook(sheet: Sheet, addition: Addition) -> bytes:
    """An answer is always written as text, even if its cell held a formula."""
    if isinstance(sheet, Worksheet) and sheet.source:
        target = sheet.source
        for row, column in addition.answer_cells:
            if target.cell(row + 1, column + 1).data_type == "f":
                put(target, row, column, sheet.text(row, column))
        _widen_filters(target, sheet, addition.new_names)
        for grid in sheet.workbook:
            if grid.source is not target and grid.own:
                target.parent.remove(grid.source)  # It is made anew.
        for other in target.parent:
            other.sheet_view.tabSelected = other is target
        if target.sheet_state == "visible":
            target.parent.active = target
    else:
        target = _copied(sheet)
    columns, sample = (
        addition.columns(sheet.first_free),
        islice(addition.rows.values(), WIDTH_SAMPLE),
    )
    samples = zip(addition.names, *sample, strict=True)
    _fit_widths(target, (s for s in samples if s[0] not in addition.reused), sheet.first_free)
    model = target.cell(sheet.header + 1, max(c for c, n in enumerate(sheet.names, 1) if n))
    for column, name in zip(columns, addition.names, strict=True):
        if name not in addition.reused:
            cell = put(target, sheet.header, column, name)
            for style in ("font", "fill", "border", "alignment"):
                setattr(cell, style, copy(getattr(model, style)))
    for row, cells in addition.rows.items():
        for column, value in zip(columns, cells, strict=True):
            put(target, row, column, value)
    return _saved(target.parent, addition.tables)


def write_table_alone(table: Table) -> bytes:
    """A new workbook with one sheet."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    return _saved(book, [table])


def _saved(book: Any, tables: Sequence[Table]) -> bytes:
    for table in tables:
        add_table(book, table)
    book.save(content := io.BytesIO())
    return content.getvalue()
