"""Put a table of our own into a workbook, ready to sort, fill in and print."""

from textwrap import wrap
from typing import Any

from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.fonts import DEFAULT_FONT
from openpyxl.worksheet.datavalidation import DataValidation

from answerlab.sheets.columns import letter
from answerlab.sheets.sheet import text
from answerlab.sheets.table import OPEN, OPEN_COLOUR, Table
from answerlab.sheets.workbooks.cells import WIDTH_SAMPLE, put

HEADING, TO_DO, TO_FILL_IN = (
    PatternFill("solid", fgColor=colour) for colour in ("DDE1E7", OPEN_COLOUR, "FFFBE6")
)
BOLD = Font(DEFAULT_FONT.name, DEFAULT_FONT.size, bold=True)
TEXT, NUMBER = (
    Alignment(horizontal=side, vertical="top", wrap_text=True) for side in ("left", "center")
)
BOX = Border(*[Side("thin", color="C5CAD3")] * 4)
NARROWEST, WIDEST = 12, 36
LINE_HEIGHT, MOST_LINES = 15, 12


def add_table(book: Any, table: Table) -> None:
    """As a new sheet at the end of the workbook."""
    sheet, widths, alignments = book.create_sheet(table.title), [], []
    for column, name in enumerate(table.names):
        sample = [row[column] for row in table.rows[:WIDTH_SAMPLE]]
        is_text = any(isinstance(value, str) and value is not OPEN for value in sample)
        longest = max((len(text(value)) for value in sample), default=0)
        width = longest + 4 if longest or not is_text else WIDEST  # An empty one is for comments.
        widths.append(min(max(NARROWEST, len(name) // 3 + 4, width), WIDEST))
        alignments.append(TEXT if is_text else NUMBER)
        sheet.column_dimensions[letter(column)].width = widths[-1]
    for row, values in enumerate([table.names, *table.rows]):
        for column, value in enumerate(values):
            cell = put(sheet, row, column, value)
            cell.alignment = alignments[column]
            if row == 0:
                cell.font, cell.fill = BOLD, HEADING
            elif value is OPEN:
                cell.fill = TO_DO
        # Not every program makes a row as tall as its wrapped text.
        lines = (len(wrap(text(v)[:1000], w - 2)) for v, w in zip(values, widths, strict=True))
        sheet.row_dimensions[row + 1].height = LINE_HEIGHT * min(max(1, *lines), MOST_LINES) + 3
    last = len(table.rows) + 1
    sheet.auto_filter.ref = f"A1:{letter(len(table.names) - 1)}{last}"
    sheet.freeze_panes, sheet.print_title_rows = "B2", "1:1"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    if table.marks:
        _ask_for_marks(sheet, letter(table.marks[0]), letter(table.marks[1]), last)


def _ask_for_marks(sheet: Any, marks: str, most: str, last: int) -> None:
    for (cell,) in sheet[f"{marks}2:{marks}{last}"]:
        cell.fill, cell.border = TO_FILL_IN, BOX
    advice = "Type the points, from 0 to those under 'Out of'. Then save, and score again."
    check = DataValidation("decimal", "0", f"${most}2", operator="between", allow_blank=True)
    check.showErrorMessage, check.error = True, advice
    check.add(f"{marks}2:{marks}{last}")
    sheet.add_data_validation(check)
