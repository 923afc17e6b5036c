"""One pupil's answer to one question."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from answerlab.sheets.key import Question, some_titles
from answerlab.sheets.sheet import ERROR, Formatted, Sheet, text

MONTHS = "January February March April May June July August September October November December"
MONTH = "|".join(name[:3] for name in MONTHS.split())
NAMES_A_MONTH = re.compile(rf"\b({MONTH}|{MONTHS.replace(' ', '|')}|sept)\b", re.IGNORECASE)
# What Excel makes of 1/2, 3-4 or 5/26, also once it is saved as CSV.
MADE_A_DATE = re.compile(rf"\d\d?-({MONTH})(-\d\d)?|({MONTH})-\d\d")
TEACHER_MARKED = "teacher_marked"
DEFAULT_POINTS = 1


@dataclass(frozen=True, slots=True)
class Entry:
    """One answer, and the cell that it came from."""

    row: int
    column: int
    student: str
    answer: str
    question: Question
    status: str
    """Either "scored", `TEACHER_MARKED`, or the reason in `FAULTS` why it cannot be scored."""
    points: float | None = None
    """What the question is worth, by the key or else by the export."""


def settle_points(sheet: Sheet, entries: Sequence[Entry]) -> tuple[list[Entry], list[str]]:
    """Points on one row of a question hold for its rows with none. Warn of gaps and clashes."""
    stated = {e.question: e for e in reversed(entries) if e.points is not None}
    settled, clashes = [], []
    unknown: dict[Question, None] = {}
    for entry in entries:
        if (first := stated.get(entry.question)) is None:
            if stated and entry.status == "scored":
                unknown[entry.question] = None
        elif entry.points is None:
            question = replace(entry.question, points=first.question.points)
            entry = replace(entry, question=question, points=first.points)
        elif entry.points != first.points:
            clashes.append(entry.row)
        settled.append(entry)
    warnings = []
    if unknown:
        warnings.append(
            f"No points were found for {some_titles(list(unknown))}: each is worth "
            f"{DEFAULT_POINTS}. Give them in the key's column 'points', or else in 'max points'."
        )
    if clashes:
        warnings.append(
            f"{sheet.places(clashes)}: a question is worth other points than on its first row."
        )
    return settled, warnings


def is_altered(cell: object, references: tuple[str, ...]) -> bool:
    """Has a spreadsheet changed this answer, so that what was typed cannot be told?"""
    answer = text(cell).strip()
    if answer in references:
        return False
    value = cell.value if isinstance(cell, Formatted) else cell
    if not isinstance(value, datetime.date) and not MADE_A_DATE.fullmatch(answer):
        return bool(ERROR.fullmatch(answer))
    if isinstance(cell, datetime.date):  # Each computer shows this one in its own way.
        return True
    # A date counts as shown only where a reference is written in the same manner.
    if NAMES_A_MONTH.search(answer):
        return not any(map(NAMES_A_MONTH.search, references))
    return _shape(answer) not in map(_shape, references)


def _shape(date: str) -> str:
    return re.sub(r"\d+", "0", date)
