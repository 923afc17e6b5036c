"""Read the columns `wrong`, `required` and `form`, and tell them from their namesakes.

In a British school "Form" is the pupil's class, and in an export "Wrong" and "Required" are counts
or ticks. So a heading is not enough: the cells must fit too, unless the user has named the column.
"""

import re
from collections.abc import Mapping, Sequence

from rapidfuzz.distance import OSA

from answerlab.errors import InputError
from answerlab.sheets import limits
from answerlab.sheets.columns import NO_COLUMN, RULES, Columns
from answerlab.sheets.rules import Rules, breaks, listed
from answerlab.sheets.sheet import ERROR, Sheet
from answerlab.sheets.table import plain

MEANINGS = {
    "wrong": "known wrong answers",
    "required": "words that each answer must hold",
    "form": "the form, strict or free",
}
FORMS = {"strict": Rules(form="strict"), "free": Rules(form="free"), "": Rules()}
COUNT_OR_TICK = re.compile(
    r"[\W\d]+|\d+ (of|out of) \d+|\d+ (words?|points?|marks?)|=.*|#.*|[a-z]|yes|no|true|false"
    r"|ja|nein|oui|non|ano|ne|wahr|falsch|vrai|faux|n/?a|none|abs(ent)?"
    r"|(not )?required|optional|mandatory|compulsory|wrong|right|(in)?correct|(q\d+\W*)+",
    re.IGNORECASE,
)
CLASS_NAME = re.compile(r".*\d.*|[A-Z]{1,2}|[IVX]+\W*[A-Za-z]?")


def _form_name(cell: str) -> str:
    """A dash is an empty cell, but a tick is not."""
    return plain(cell) or cell.strip("-–—")


class RuleColumns:
    """The rules on the rows of one sheet. `references` has those of each row that can be read."""

    def __init__(
        self, sheet: Sheet, columns: Columns, references: Mapping[int, Sequence[str]]
    ) -> None:
        self.sheet, self.references = sheet, references
        self.used: list[tuple[str, int]] = []
        self.doubts: list[tuple[str, str]] = []
        """For each column that was left unread: its role, and a warning."""
        for role in RULES:
            named = columns.named(sheet, role)
            for column in columns.find_all(sheet, role):
                written = ((row, sheet.text(row, column)) for row in references)
                cells = {row: cell for row, cell in written if cell.strip("-–—")}
                if not cells:
                    continue
                if column in named or not (doubt := self._doubt(role, column, cells)):
                    self.used.append((role, column))
                elif columns.is_key or not self._is_class(column, cells):
                    self.doubts.append((role, self._unread(role, column, doubt)))

    def _is_class(self, column: int, cells: Mapping[int, str]) -> bool:
        is_form = plain(self.sheet.names[column]) == "form"
        return is_form and all(map(CLASS_NAME.fullmatch, cells.values()))

    def _doubt(self, role: str, column: int, cells: Mapping[int, str]) -> str | None:
        """Why these cells seem to be about something else, if they do."""
        if role == "form":
            if any(OSA.distance(plain(cell), "strict") <= 1 for cell in cells.values()):
                return None  # It is ours, so `read` refuses a slip.
            other = next((cell for cell in cells.values() if _form_name(cell) not in FORMS), None)
            return other and f"{other[:30]!r} is neither"
        if any(isinstance(self.sheet.cell(row, column), list) for row in cells):
            return None
        if all(map(COUNT_OR_TICK.fullmatch, cells.values())):
            return f"cells such as {next(iter(cells.values()))[:30]!r} look like counts or ticks"
        if plain(self.sheet.names[column]) == "required" and all(
            breaks(reference, Rules(required=(phrase,)))
            for row in cells
            for phrase in listed(self.sheet.cell(row, column), role)
            for reference in self.references[row]
        ):
            return "no reference holds them"
        return None

    def _unread(self, role: str, column: int, doubt: str) -> str:
        name = self.sheet.names[column]
        remedy = "correct it" if role == "form" else f'add --column {role}="{name}"'
        return (
            f"{self.sheet.path.name}: the column {name!r} was not read as {MEANINGS[role]}: "
            f"{doubt}. If it should be, {remedy}. If not, --column {role}={NO_COLUMN} hides this."
        )

    @property
    def notes(self) -> list[str]:
        """Which columns are in use, so that none changes a mark unseen."""
        return [
            f"{self.sheet.path.name}: reading the column {self.sheet.names[column]!r} as "
            f"{MEANINGS[role]}."
            for role, column in self.used
        ]

    def read(self, row: int) -> Rules:
        """The rules on one row."""
        sheet, rules, place = self.sheet, Rules(), self.sheet.place(row)
        for role, column in self.used:
            sheet.check_computed(row, [column])
            written, cell = sheet.text(row, column), sheet.cell(row, column)
            if ERROR.fullmatch(written) or (role == "form" and _form_name(written) not in FORMS):
                raise InputError(
                    f"{place}: the column {sheet.names[column]!r} is for {MEANINGS[role]}, and has "
                    f"{written[:30]!r}. Correct it, or add --column {role}={NO_COLUMN} to leave "
                    "the column unread."
                )
            if role == "form":
                found = FORMS[_form_name(written)]
            else:
                values = listed(cell, role)
                found = Rules(wrong=values) if role == "wrong" else Rules(required=values)
            rules = rules.joined(found, place)
        count = len(rules.wrong) + len(rules.required)
        limits.check(place, count, limits.REFERENCES, "wrong and required values", "Keep a few.")
        return rules
