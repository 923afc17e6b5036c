"""Read a sheet of answers, and give each its pupil and its question."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from answerlab.errors import InputError
from answerlab.sheets.cells import Cell, find_cells
from answerlab.sheets.columns import Columns
from answerlab.sheets.entry import Entry, is_altered, settle_points
from answerlab.sheets.extra_rows import complete_headings, find_extra_rows
from answerlab.sheets.formats import read_sheet
from answerlab.sheets.key import Key, Question
from answerlab.sheets.layouts import Layout, find_layout
from answerlab.sheets.pupils import Pupils
from answerlab.sheets.sheet import FAULTS, Hints, Sheet
from answerlab.sheets.slots import Slot, cell_text, find_slots


@dataclass(frozen=True)
class Answers:
    sheet: Sheet
    columns: Columns
    layout: Layout
    slots: dict[int, Slot]
    """What the layout knows of each column of answers."""
    pupils: Pupils
    entries: list[Entry]
    is_form: bool
    """One column for each question, rather than one row for each answer."""
    warnings: list[str]
    notes: list[str]
    """Which optional columns are in use, and which rows are not."""

    @property
    def usable(self) -> list[Entry]:
        """The entries that can be scored, or that the teacher has marked."""
        return [entry for entry in self.entries if entry.status not in FAULTS]

    @cached_property
    def questions(self) -> list[Question]:
        """The questions of those entries, in the sheet's order."""
        return list(dict.fromkeys(entry.question for entry in self.usable))


def read_answers(path: Path, key_path: Path | None, hints: Hints, columns: Columns) -> Answers:
    """Read a sheet of answers in any layout. It loads no model."""
    key = Key(key_path, hints, columns) if key_path else None
    sheet = read_sheet(path, hints, lambda names: _recognise(names, key, columns))
    if key and key.sheet.rows == sheet.rows:
        raise InputError(
            "The key is the same table as the answers. Give it its own file, "
            "or its own sheet named 'Key'."
        )
    if not sheet.body:
        raise InputError(f"{sheet.path} has no answers below its header.")
    columns = replace(columns, key=key.sheet if key else None)
    complete_headings(sheet, columns)
    columns.check_chosen(sheet)
    answers = _take_answers(sheet, key, columns)
    extra, doubtful = find_extra_rows(sheet, answers.pupils, answers.entries, answers.is_form)
    if extra and len(extra) < len(sheet.body):  # They may have passed for wordings or points too.
        sheet.body = [row for row in sheet.body if row not in extra]
        answers = _take_answers(sheet, key, columns)
    if left_out := (extra - set(sheet.body)) | sheet.banners:
        note = f"Read as a heading, a total or a note, not as a pupil: {sheet.places(left_out)}."
        answers.notes.append(note)
    entries = [replace(e, status="no_name") if e.row == doubtful else e for e in answers.entries]
    entries, doubts = settle_points(sheet, entries)
    faults = _describe_faults(sheet, entries)
    answers = replace(answers, entries=entries, warnings=answers.warnings + doubts + faults)
    if not answers.usable:
        raise InputError(" ".join(faults))
    return answers


def _take_answers(sheet: Sheet, key: Key | None, columns: Columns) -> Answers:
    """The answers on every row of the sheet's body."""
    layout = find_layout(sheet.names, columns.chosen)
    slots = {slot.answer: slot for slot in find_slots(sheet, layout)}
    found = find_cells(sheet, layout, list(slots.values()), key, columns)
    pupils = Pupils(sheet, columns, {cell.column for cell in found.cells})
    names, known = {row: pupils.name(row) for row in sheet.body}, set(key.questions if key else ())
    entries = []
    for cell in found.cells:
        row, column, question = cell
        answer, slot = cell_text(sheet, layout, row, column), slots.get(column)
        status = _status(sheet, cell, is_unknown=bool(key) and question not in known)
        points = slot.points(row) if slot and question.points is None else question.points
        entries.append(Entry(row, column, names[row], answer, question, status, points))
    warnings = sheet.warnings + (key.warnings if key else []) + found.warnings
    if pupils.may_be_missed(found.is_form):
        warnings.append(
            f"{sheet.path.name} has no column that plainly holds the pupils' names. "
            'Name it with --column student="NAME".'
        )
    notes = (key.notes if key else []) + found.notes
    return Answers(sheet, columns, layout, slots, pupils, entries, found.is_form, warnings, notes)


def _recognise(names: Sequence[str], key: Key | None, columns: Columns) -> int:
    """How much a row looks like the header of a sheet of answers."""
    usual = columns.recognise(names) + 2 * bool(find_layout(names, {}).signs)
    if not key:
        return usual
    if usual >= 2:  # It must beat a row whose ids and marks look like question numbers.
        return usual + len(key.questions)
    return max(usual, len({found[0] for found in map(key.matches, names) if found}))


def _status(sheet: Sheet, cell: Cell, *, is_unknown: bool) -> str:
    if cell.row in sheet.faults:
        return sheet.faults[cell.row]
    if not cell.question.references:
        return "unknown_question" if is_unknown else "no_references"
    altered = is_altered(sheet.cell(cell.row, cell.column), cell.question.references)
    return "altered" if altered else "scored"


def _describe_faults(sheet: Sheet, entries: list[Entry]) -> list[str]:
    groups = defaultdict(list)
    for entry in entries:
        if entry.status != "scored":
            is_whole_row = entry.row in sheet.faults or entry.status == "no_name"
            groups[entry.status, "" if is_whole_row else entry.question.title[:60]].append(
                entry.row
            )
    messages = [
        f"Cannot score {sheet.places(rows)}{f' ({title!r})' if title else ''}: {FAULTS[status]}"
        for (status, title), rows in groups.items()
    ]
    return messages[:5] + ["More rows have such faults."] * (len(messages) > 5)
