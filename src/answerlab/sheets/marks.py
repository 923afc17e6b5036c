"""Read the teacher's own marks, for a calibration or a fit."""

from dataclasses import dataclass

from answerlab.errors import InputError
from answerlab.sheets.answers import Answers
from answerlab.sheets.columns import missing
from answerlab.sheets.entry import Entry
from answerlab.sheets.key import some_titles
from answerlab.sheets.numbers import Mark, read_mark
from answerlab.sheets.sheet import text


@dataclass(frozen=True)
class Marks:
    values: dict[Entry, float]
    are_shares: bool
    """Each mark is its share of the question's points, from 0 to 1, since those differ."""
    warnings: list[str]


def _mark_cells(answers: Answers) -> dict[Entry, tuple[object, float | None]]:
    """The mark of each answer whose question has marks, and what full marks would be."""
    sheet, cells = answers.sheet, {}
    column = None if answers.is_form else answers.columns.find(sheet, "mark")
    for entry in answers.usable:
        slot = answers.slots.get(entry.column)
        own = slot.own_mark if slot and column is None else column
        if own is not None:  # On the teacher's own scale, which the export's points need not be.
            cells[entry] = sheet.cell(entry.row, own), entry.question.points
        elif slot and slot.marks:
            stated = None if slot.layout.hides_worth else slot.points(entry.row)
            cells[entry] = slot.mark_cell(entry.row), entry.points if stated is None else stated
    return cells


def has_marks(answers: Answers) -> bool:
    """Is there a mark beside any answer?"""
    marks = (read_mark(cell) for cell, _ in _mark_cells(answers).values())
    return any(mark and mark.value is not None for mark in marks)


def _no_marks(answers: Answers) -> InputError:
    sheet, review = answers.sheet, ", or fill in the review sheet of a scored workbook"
    if not answers.is_form:
        return missing(sheet, "mark", review)
    example = f"{sheet.names[answers.entries[0].column]} mark"
    return InputError(
        f"{sheet.path} has no marks. Add a column such as {example!r} for each{review}."
    )


def read_marks(answers: Answers) -> Marks:
    """The mark of each answer that has one, and warnings about the others."""
    sheet, blank, faulty = answers.sheet, [], {}
    marks: dict[Entry, tuple[float, float | None]] = {}
    forms: dict[tuple[bool, bool], str] = {}
    if not (cells := _mark_cells(answers)):
        raise _no_marks(answers)
    for entry, (cell, points) in cells.items():
        written = text(cell).strip()
        mark = read_mark(cell) if written else Mark(None, None, False)
        if mark is None:
            faulty[entry.row] = written
        elif mark.value is None:
            blank.append(entry.row)
        else:
            stated = 100 if mark.is_percentage else mark.out_of
            marks[entry] = mark.value, points if stated is None else stated
            form = mark.is_percentage, mark.out_of is None
            forms.setdefault(form, f"{written!r} ({sheet.place(entry.row)})")
    if len(forms) > 1:  # Is "1/2" half a mark, or one of two?
        first, second, *_ = forms.values()
        raise InputError(f"The marks {first} and {second} differ in form. Write plain numbers.")
    warnings = [f"No mark, so left out: {sheet.places(blank)}."] if blank else []
    found = {entry.question for entry in cells}
    if unmarked := [question for question in answers.questions if question not in found]:
        warnings.append(f"No column of marks was found for {some_titles(unmarked)}, so left out.")
    if faulty:
        example = next(iter(faulty.values()))[:20]
        warnings.append(
            f"A mark such as {example!r} is not a number, so left out: {sheet.places(faulty)}."
        )
    if not marks:
        raise InputError(" ".join(warnings))
    if len({points for _, points in marks.values()} - {None}) <= 1:
        return Marks({entry: value for entry, (value, _) in marks.items()}, False, warnings)
    return _as_shares(answers, marks, warnings)


def _as_shares(
    answers: Answers, marks: dict[Entry, tuple[float, float | None]], warnings: list[str]
) -> Marks:
    shares, worthless = {}, []
    for entry, (value, points) in marks.items():
        if points is None and value == 0:  # Nothing, out of however many.
            shares[entry] = 0.0
        elif not points:
            worthless.append(entry.row)
        elif value > points:
            raise InputError(
                f"{answers.sheet.place(entry.row)}: the mark {value:g} is more than the "
                f"{points:g} that {entry.question.title[:60]!r} is worth. Correct one of them."
            )
        else:
            shares[entry] = max(value / points, 0)
    if worthless:
        where = answers.sheet.places(worthless)
        warnings = [*warnings, f"A mark to a question with no points is left out: {where}."]
    return Marks(shares, True, warnings)
