"""The marks and comments that a teacher has typed into a review sheet."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from answerlab.errors import InputError
from answerlab.sheets.answers import Answers
from answerlab.sheets.entry import Entry
from answerlab.sheets.formats import read_grids
from answerlab.sheets.key import Question
from answerlab.sheets.numbers import read_number
from answerlab.sheets.sheet import text
from answerlab.sheets.table import (
    ANSWER,
    COMMENT,
    COUNTS_AS,
    MARK,
    MARK_BOOK,
    OPEN,
    OUT_OF,
    POINTS_OPEN,
    QUESTION,
    REVIEW,
    REVIEW_NAMES,
    SO_FAR,
    TOTAL,
    plain,
)
from answerlab.sheets.workbooks.grid import Grid, Worksheet

# A workbook cannot hold control characters, and reads _x000D_ as one.
UNSTORABLE = re.compile(r"[\s\x00-\x1f\ufffd-\uffff]+|_x[0-9A-Fa-f]{4}_")

Group = tuple[str, str]
"""A question's label and an answer. A mark belongs to these, not to a row."""


@dataclass(frozen=True)
class OwnMark:
    points: float | None
    out_of: float | None
    comment: str
    place: str
    is_new: bool
    """It has been typed or changed since the workbook was written."""

    def points_of(self, out_of: float) -> float | None:
        """The same share, if the question has since been given other points."""
        if self.points is None or not self.out_of:
            return self.points
        return round(self.points * out_of / self.out_of, 6)


def _spaced(written: str) -> str:
    return " ".join(UNSTORABLE.sub(" ", written).split())


def groups_of(entries: Sequence[Entry]) -> dict[Entry, Group]:
    """Each answer's group. Questions that share a title are told apart by their first reference."""
    namesakes: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for entry in entries:
        namesakes[entry.question.title].add(entry.question.references[:1])

    def label(question: Question) -> str:
        is_shared = len(namesakes[question.title] - {()}) > 1
        told_apart = f" [{question.references[0]}]" if is_shared and question.references else ""
        return _spaced(f"{question.title[:1000] or '(no question)'}{told_apart[:1000]}")

    labels = {question: label(question) for question in {entry.question for entry in entries}}
    return {entry: (labels[entry.question], _spaced(entry.answer)) for entry in entries}


def _read(path: Path, grids: Sequence[Grid]) -> tuple[dict[Group, OwnMark], set[Group]]:
    """The marks in a workbook's review sheets, and every answer that those list."""
    marks: dict[Group, OwnMark] = {}
    listed, kinds = set(), {grid.own[0] for grid in grids if grid.own}
    for grid in grids:
        where = f"{path.name}, sheet {grid.name!r}"
        kind, header = grid.own or (None, -1)
        if kind == MARK_BOOK:
            _check_mark_book(grid, header, where)
        elif kind is None and kinds == {MARK_BOOK} and grid.name == REVIEW and grid.cells:
            raise InputError(
                f"{where} has lost its headings. Put them back ({', '.join(REVIEW_NAMES)}), "
                "or rename the sheet if it is your own."
            )
        if kind != REVIEW:
            continue
        columns = _review_columns(grid, header, where)
        for row in sorted(grid.cells.keys() - {header}):
            cells = {name: grid.cells[row].get(column) for name, column in columns.items()}
            mark = _own_mark(cells, place := f"{where}, row {row + 1}")
            is_counted = cells[MARK] is None and read_number(cells.get(COUNTS_AS)) is not None
            if is_counted and grid.was_open(row, columns[COUNTS_AS]):
                raise InputError(f"{place} has a mark under {COUNTS_AS!r}. Type it under {MARK!r}.")
            listed.add(group := (_spaced(text(cells[QUESTION])), _spaced(text(cells[ANSWER]))))
            if mark and (earlier := marks.setdefault(group, mark)).points != mark.points:
                raise InputError(f"{earlier.place} and row {row + 1} give one answer two marks.")
    return marks, listed


def _review_columns(grid: Grid, header: int, where: str) -> dict[str, int]:
    """The column under each heading. A heading that was changed must not hide what is below it."""
    names, columns = {plain(name): name for name in REVIEW_NAMES}, {}
    for column, heading in grid.cells[header].items():
        if (name := names.get(plain(text(heading)))) in columns:
            raise InputError(f"{where} has two columns {name!r}. Keep one.")
        if name:
            columns[name] = column
    has_others = bool(set().union(*grid.cells.values()) - set(columns.values()))
    for name in (QUESTION, ANSWER, MARK, *((OUT_OF, COMMENT) if has_others else ())):
        if name not in columns:
            raise InputError(
                f"{where} has no column {name!r}, so your marks cannot be read. Put that heading "
                "back, or delete the sheet to start afresh."
            )
    return columns


def _check_mark_book(grid: Grid, header: int, where: str) -> None:
    """Refuse points that were typed into the mark book, which show in sums that no longer fit."""
    columns = {text(name): column for column, name in grid.cells[header].items()}
    if not columns.keys() >= {TOTAL, SO_FAR, POINTS_OPEN}:
        return
    for row, cells in grid.cells.items():
        total, so_far, left = (
            read_number(cells.get(columns[n])) for n in (TOTAL, SO_FAR, POINTS_OPEN)
        )
        if so_far is None:
            continue
        given = [cell for column, cell in cells.items() if column > columns[POINTS_OPEN]]
        adds_up = abs(sum(read_number(cell) or 0 for cell in given) - so_far) < 0.001
        if not adds_up or total != (None if left else so_far) or (left and OPEN not in given):
            raise InputError(
                f"{where}, row {row + 1} has been changed, but that sheet is made anew. Type your "
                f"marks under {MARK!r} in the review sheet, and delete the sheet {grid.name!r}."
            )


def _own_mark(cells: dict[str, object], place: str) -> OwnMark | None:
    written, comment = text(cells[MARK]).strip(), text(cells.get(COMMENT)).strip()
    if not written and not comment:
        return None
    points, out_of = read_number(cells[MARK]), read_number(cells.get(OUT_OF))
    if written and (points is None or points < 0 or (out_of is not None and points > out_of)):
        span = "" if out_of is None else f" from 0 to {out_of:g}"
        raise InputError(f"{place}: your mark {written[:30]!r} is not a number{span}. Correct it.")
    is_new = points is not None and points != read_number(cells.get(COUNTS_AS))
    return OwnMark(points, out_of, comment, place, is_new)


def read_own_marks(answers: Answers, output: Path | None = None) -> dict[Group, OwnMark]:
    """Those in the answers' workbook, or else those in the output that is about to be replaced."""
    sheet = answers.sheet
    marks, listed = _read(sheet.path, sheet.workbook if isinstance(sheet, Worksheet) else ())
    if not (output and output.suffix.lower() == ".xlsx" and output.is_file()):
        return marks
    try:
        grids = read_grids(output)
    except InputError as error:
        raise InputError(
            f"{error} It may hold marks of yours, so it is not replaced. If it has none, delete it."
        ) from error
    replaced, _ = _read(output, grids)
    if not listed:
        return replaced
    for group, mark in replaced.items():
        kept = marks.get(group, OwnMark(None, None, "", "", False))
        is_new = (mark.is_new and mark.points != kept.points) or (mark.comment and not kept.comment)
        if is_new or group not in listed:
            raise InputError(
                f"{mark.place} has a mark or comment of yours that {sheet.path.name} lacks, and it "
                "would be lost. Score that workbook instead, or choose another name after -o."
            )
    return marks
