"""Headers of several rows, and other rows of a table that are no pupil's."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from rapidfuzz import fuzz

from answerlab.sheets.columns import Columns
from answerlab.sheets.entry import Entry
from answerlab.sheets.json_lines import JsonSheet
from answerlab.sheets.key import comparable
from answerlab.sheets.numbers import read_mark
from answerlab.sheets.pupils import Pupils
from answerlab.sheets.sheet import Sheet
from answerlab.sheets.table import plain
from answerlab.sheets.workbooks.grid import Worksheet

HEADER_ROWS = 3
QUALTRICS = '{"ImportId"'  # Every cell of its third header row starts so.
# What survey tools and teachers write under a question's heading.
LABEL = re.compile(r"(open ended )?response|(your )?answer|\d+ (points?|pts?|marks?)")
FIGURES = re.compile(
    r"((overall|class|group) )?(average|mean|totals?|sum)|points( possible)?"
    r"|maximum|max(imum)? (points|marks?)|out of"
)


def complete_headings(sheet: Sheet, columns: Columns) -> None:
    """Take in the row above the header, where it has a name over each "Answer" and "Mark"."""
    above = [sheet.text(sheet.header - 1, c) for c in range(sheet.width)] if sheet.header else []
    if sum(map(bool, above)) < 2:  # A title.
        return
    answers = columns.find_all(sheet, "answer")
    groups = {above[column] for column in answers} - {""}
    is_grouped = "answer" not in columns.chosen and len(groups) == len(answers) > 1
    counts, group = Counter(sheet.names), ""
    for column, name in enumerate(sheet.names):
        group = above[column] or group
        if not name:
            sheet.names[column] = above[column]
        elif is_grouped and counts[name] > 1:
            sheet.names[column] = f"{group}: {name}"


def find_extra_rows(
    sheet: Sheet, pupils: Pupils, entries: Sequence[Entry], is_form: bool
) -> tuple[set[int], int | None]:
    """The rows that continue the header or sum up the class, and one that may be a header's."""
    if isinstance(sheet, JsonSheet):
        return set(), None
    rows = defaultdict(list)
    for entry in entries:
        rows[entry.row].append(entry)
    extra = {row for row, own in rows.items() if _is_about_the_table(sheet, own, is_form)}
    others = [own for row, own in rows.items() if row not in extra]
    for place, own in enumerate(others[:-1][: HEADER_ROWS - 1]):
        row, name, given = own[0].row, own[0].student, [entry for entry in own if entry.answer]
        stands_out = not name and bool(others[-1][0].student)
        # One answer that repeats the task is likelier a pupil's, unless the name is missing too.
        is_enough = is_form and len(given) >= (1 if stands_out else 2)
        is_labels = is_enough and all(_is_label(sheet, entry) for entry in given)
        if _repeats_a_heading(sheet, row, pupils, own) or (is_labels and not name):
            extra.add(row)
            continue
        is_only = stands_out and all(later[0].student for later in others[place + 1 :])
        could_be = not any(map(_is_attempt, given)) if is_form else not given
        return extra, row if is_only and could_be else None
    return extra, None


def _repeats_a_heading(sheet: Sheet, row: int, pupils: Pupils, entries: list[Entry]) -> bool:
    """As a heading does that is merged down over two rows."""
    merges = sheet.merges if isinstance(sheet, Worksheet) else ()
    merged = {merge.left for merge in merges if merge.top <= sheet.header < row < merge.bottom}
    return (
        any(entry.column in merged for entry in entries)
        or any(sheet.text(row, column) == sheet.names[column] for column in pupils.columns)
        or entries[0].student.startswith(QUALTRICS)
    )


def _is_about_the_table(sheet: Sheet, entries: list[Entry], is_form: bool) -> bool:
    """Is this a row of totals or of points, or a line of text below a form?"""
    row, name = entries[0].row, entries[0].student
    if not all(not e.answer or read_mark(e.answer) or e.answer[0] in "=#" for e in entries):
        return False
    if not is_form:
        return not entries[0].question.references and bool(FIGURES.fullmatch(_label(sheet, row)))
    is_a_line = len(sheet.rows[row]) == 1 < sheet.width and not entries[0].answer
    return is_a_line or any(map(FIGURES.fullmatch, (_label(sheet, row), plain(name))))


def _label(sheet: Sheet, row: int) -> str:
    return plain(next(filter(None, (sheet.text(row, c) for c in range(sheet.width)))))


def _is_label(sheet: Sheet, entry: Entry) -> bool:
    names = sheet.names[entry.column], entry.question.name, entry.question.prompt
    answer = comparable(entry.answer)
    return bool(LABEL.fullmatch(plain(answer))) or (
        not answer.isdigit() and answer in map(comparable, names) and not _is_right(entry)
    )


def _is_right(entry: Entry) -> bool:
    return comparable(entry.answer) in map(comparable, entry.question.references)


def _is_attempt(entry: Entry) -> bool:
    return any(fuzz.ratio(entry.answer, text) >= 60 for text in entry.question.references)
